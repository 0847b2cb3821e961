"""Small catalogues of our own, with the habits of the real ones."""

import zipfile
from pathlib import Path

import pytest

from steelyard.api.kinds import GAMES
from steelyard.files.battlescribe import Library

NAMES = [
    "Movement",
    "Fight",
    "Strength",
    "Defense",
    "Attack",
    "Wounds",
    "Courage",
    "Keywords",
    "Might",
    "Will",
    "Fate",
]
MAN = ['6"', "3/4+", "3", "5", "1", "1", "3", "Man Gondor Infantry Warrior"]
MUST = '<constraints><constraint type="min" value="1.0" scope="parent"/></constraints>'


def profile(name, values=MAN, sort="Warrior", old=False):
    one = '<characteristic name="{}" value="{}"/>' if old else '<characteristic name="{}">{}</characteristic>'
    figures = "".join(
        one.format(key, value.replace('"', "&quot;")) for key, value in zip(NAMES, values, strict=False)
    )
    return (
        f'<profile id="{name}-{sort}" name="{name}" '
        f'{"profileTypeName" if old else "typeName"}="{sort}"><characteristics>'
        f"{figures}</characteristics></profile>"
    )


def entry(name, points=0, inside="", sort="upgrade", hidden="false"):
    cost = f'<costs><cost name=" Points" typeId="pts" value="{points}"/></costs>'
    return f'<selectionEntry id="{name}" name="{name}" type="{sort}" hidden="{hidden}">{inside}{cost}</selectionEntry>'


def within(group, *items):
    return f"<{group}>{''.join(items)}</{group}>"


def file(root, name, body):
    return f'<{root} xmlns="http://www.battlescribe.net/schema/x" name="{name}">{body}</{root}>'


def warband(name, points, own, hidden="false"):
    return entry(
        name, 0, own + within("selectionEntries", entry("One", points, MUST, "model")), hidden=hidden
    )


GUARD = (
    '<infoLinks><infoLink name="Guard" type="profile" targetId="Guard-Warrior"/><infoLink '
    'name="Shieldwall (Active)" type="rule"/></infoLinks>'
)
GEAR = within(
    "entryLinks",
    *(f'<entryLink name="{item}" type="selectionEntry"/>' for item in ("Sword", "Heavy Armour", "War Horn")),
)
SYSTEM = file(
    "gameSystem",
    "Game",
    within("sharedProfiles", profile("Guard"), profile("Riddle", ["?"] * 8))
    + within(
        "sharedSelectionEntries",
        entry("Warrior", 7, MUST, "model"),
        entry(
            "=King",
            90,
            within(
                "profiles",
                profile("=King", [*MAN, "3*", "2", "-"], "Hero"),
                profile("=King", ["OOO"], "Trackers"),
            ),
            "model",
        ),
        entry(
            "Roc",
            80,
            within("profiles", profile("Roc", ['3"', *MAN[1:]]))
            + '<infoLinks><infoLink name="Fly" type="rule"/></infoLinks>',
            "model",
        ),
    ),
)
DEARER = (
    '<entryLinks><entryLink name="Warrior" targetId="Warrior"><modifiers><modifier type="set" '
    'field="pts" value="8"/></modifiers></entryLink></entryLinks>'
)
ARMY = file(
    "catalogue",
    "Army",
    within(
        "selectionEntries",
        warband("Guard", 12, GUARD, hidden="true"),
        warband(
            "Guard",
            9,
            GUARD
            + within(
                "selectionEntryGroups", f'<selectionEntryGroup name="Wargear">{GEAR}</selectionEntryGroup>'
            ),
        ),
        entry("Scout", 0, within("profiles", profile("Scout")) + DEARER),
    ),
)
OLD = file(
    "catalogue",
    "Old",
    within("selectionEntries", warband("Rider", 14, within("profiles", profile("Rider", old=True)))),
)


@pytest.fixture
def imported(steelyard):
    Path("game.gst").write_text(SYSTEM)
    Path("army.cat").write_text(ARMY)
    with zipfile.ZipFile("old.catz", "w") as archive:
        archive.writestr("old.cat", OLD)
    done = steelyard("import", "game.gst", "army.cat", "old.catz", "--out", "troops.csv")
    assert done.status == 0, done.err
    return done.err, GAMES["skirmish"].rules(profiles=[Path("troops.csv")])


def test_statistics_points_and_wargear(imported):
    _, rules = imported
    guard = rules.profile("Guard")
    assert (guard.defence, guard.shoot, guard.side, guard.wargear, guard.keywords) == (
        5,
        4,
        "good",
        ["heavy armour"],
        ["gondor"],
    )
    assert [rules.profile(name).points for name in ("Guard", "Scout", "Rider", "=King")] == [9, 8, 14, 90]
    assert (rules.profile("=King").might, rules.profile("Roc").move) == (3, 12)
    assert not rules.warnings


def test_nothing_is_guessed_silently(imported):
    account, _ = imported
    for said in (
        'Riddle (Game): Movement is "?"',
        "Might 3* is taken as 3",
        "also costs 12 in Army",
        "is its walk",
        "Shieldwall, War Horn",
    ):
        assert said in account
    assert "'=King" in Path("troops.csv").read_text(encoding="utf-8")


def test_a_catalogue_without_its_game_system(imported, steelyard):
    assert "Add the game's .gst" in steelyard("import", "army.cat").err
    Path("army.csv").write_text(ARMY)
    assert "one of the inputs" in steelyard("import", "army.csv", "--out", "army.csv").err


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('<!DOCTYPE a [<!ENTITY b "c">]><catalogue>&b;</catalogue>', "defines entities"),
        ("<catalogue>" + "<a>" * 500 + "</a>" * 500 + "</catalogue>", "nested 400 deep"),
        ("<catalogue>", "not valid XML"),
        ("<roster/>", "not a BattleScribe catalogue"),
        ("PK\x03\x04", "cannot be unpacked"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_files(text, cause, steelyard):
    Path("bad.cat").write_text(text)
    done = steelyard("import", "bad.cat")
    assert (done.status, cause in done.err) == (2, True)


def test_special_rules_in_a_group_are_read(tmp_path):
    (tmp_path / "own.cat").write_text(
        """<catalogue name="Own"><selectionEntries><selectionEntry name="Drake">
        <profiles><profile name="Drake" typeName="Warrior"/></profiles>
        <infoGroups><infoGroup name="Special Rules">
        <infoLinks><infoLink name="Fly" type="rule"/><infoLink name="Terror" type="rule" hidden="true"/></infoLinks>
        </infoGroup></infoGroups></selectionEntry></selectionEntries></catalogue>"""
    )
    assert [offer.rules for offer in Library([tmp_path / "own.cat"]).offers()] == [["Fly"]]
