from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import steelyard as sy
from steelyard.engine.forces import Entry, parse_force


def test_a_force_in_words():
    assert parse_force(" 8 High Elf+elf bow,  300 points of Orc Warrior + shield, “Bill, the Pony”,") == (
        Entry("High Elf", ("elf bow",), count=8),
        Entry("Orc Warrior", ("shield",), budget=300),
        Entry("Bill, the Pony"),
    )


def test_paths_reach_entries_by_label_name_or_number():
    force = [{"model": "Orc Warrior", "count": 12, "label": "guard", "defence": 7}, "3 Warg Rider", "Lurtz"]
    changes = {"attackers.Guard.count": 14, "attackers.warg_rider.count": 1, "attackers.3.might": 0}
    changed = sy.Approach(archers="Legolas", attackers=force, distance=9).changed(changes)
    assert [str(entry) for entry in changed.attackers] == [
        "14 Orc Warrior (defence 7)",
        "1 Warg Rider",
        "Lurtz (might 0)",
    ]
    with pytest.raises(sy.InputError, match="say which"):
        changed.changed({"attackers.count": 3})


@pytest.mark.parametrize(
    "written", ["", "-3 Orc", "2.5 Orc", "Orc +", '"Orc', "0 points of Orc", 7, {"count": 2}]
)
def test_what_is_no_force(written):
    with pytest.raises(sy.InputError):
        parse_force(written)


@given(
    st.lists(st.sampled_from([*'+,."“ x-', "8", "1e9", "points of ", "Orc", "٣", "\n", ".."])).map("".join)
    | st.text()
)
def test_any_text_is_read_or_refused(text):
    with suppress(sy.InputError):
        force = parse_force(text)
        assert all(entry.name for entry in force)
