import pytest

import steelyard as sy
from helpers import rule_book
from steelyard.studies import checkpoints, measuring

SWEEP = {"hits": [2, 3, 4]}


class Stop(BaseException):
    pass


@pytest.fixture
def played(monkeypatch, tmp_path):
    """The parts that are really played. The third is interrupted, once."""
    monkeypatch.setattr(checkpoints, "folder", lambda: tmp_path)
    monkeypatch.setattr(checkpoints, "KEEP_AFTER", 0)
    log, real = [], measuring._sample

    def sample(*arguments):
        log.append(arguments)
        if len(log) == 3:
            raise Stop
        return real(*arguments)

    monkeypatch.setattr(measuring, "_sample", sample)
    with pytest.raises(Stop):
        run()
    return log


def run(**keys):
    variants = {"as it is": {}, "stronger": {"scenario": {"strength": 8}}}
    return sy.compare(
        sy.BoatDamage(strength=6), variants, sweep=SWEEP, method="sampled", **{"trials": 999} | keys
    )


def test_an_interrupted_study_resumes_with_the_same_figures(played, capsys):
    resumed = run()
    assert len(played) == 4
    assert "Resuming" in capsys.readouterr().err
    assert not list(checkpoints.folder().iterdir())
    assert resumed.to_json() == run().to_json()


@pytest.mark.parametrize("change", [{"set": {"hull.points": 4}}, {"seed": 2}, {"trials": 998}])
def test_a_checkpoint_is_not_reused_after_a_change(played, change):
    run(**change)
    assert len(played) == 6


def test_nor_after_the_code_has_changed(played, monkeypatch):
    monkeypatch.setattr(checkpoints, "code_digest", lambda play: "other")
    run()
    assert len(played) == 6


def test_nor_after_a_profile_or_a_book_is_edited(tmp_path):
    def filed_under(defence, bonus):
        shot = sy.Shot(shooter="Legolas", target={"model": "Orc Warrior", "defence": defence}, distance=9)
        return checkpoints._path(
            [shot.prepare(shot.game.rules([rule_book(tmp_path, f"add = {{ to_hit = {bonus} }}")]))], ()
        )

    assert len({filed_under(4, 1), filed_under(4, 1), filed_under(7, 1), filed_under(4, -1)}) == 3


def test_a_damaged_checkpoint_is_played_again(played):
    for path in checkpoints.folder().iterdir():
        path.write_text("[1,")
    run()
    assert len(played) == 6


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "not valid JSON"),
        ("[]", "not a result"),
        ('{"format": 2}', "Upgrade"),
        ('{"format": 1, "questions": [{}]}', "damaged at ask"),
    ],
)
def test_a_bad_saved_result_is_refused(text, cause, tmp_path):
    (tmp_path / "saved.json").write_text(text)
    with pytest.raises(sy.InputError, match=cause):
        sy.load(tmp_path / "saved.json")
