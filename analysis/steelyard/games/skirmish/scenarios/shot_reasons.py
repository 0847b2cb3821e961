"""Why a shot cannot hit, wound or kill."""

from bisect import bisect_left
from typing import TYPE_CHECKING, Any

from steelyard.english import counted
from steelyard.errors import InputError
from steelyard.games.skirmish.profiles import fit
from steelyard.games.skirmish.rules.rolling import Test
from steelyard.games.skirmish.scenarios.shot_play import ShotSetup
from steelyard.rulebook.rules import Rules

if TYPE_CHECKING:
    from steelyard.games.skirmish.scenarios.shot import Shot


def why_never(shot: "Shot", metric: str, rules: Rules) -> str:
    setup: ShotSetup = shot.prepare(rules.fresh()).setup
    arrows = [arrow for salvo in setup.salvos for arrow in salvo.arrows]
    if not arrows:
        return "there is no arrow left" if shot.arrows == 0 else _why_no_shot(shot, rules)
    if not any(_can_pass(arrow.to_hit, shot.might) for arrow in arrows):
        return "it would take more than a 6 to hit"
    if metric == "hits":
        return ""
    if not any(_can_pass(arrow.on_rider.to_wound, shot.might) for arrow in arrows):
        return f"the shot is too weak to wound Defence {setup.target.defence}"
    most = max(salvo.count for salvo in setup.salvos)
    if metric == "slain" and most < setup.target.wounds:
        return f"that takes {setup.target.wounds} wounds, and one turn brings only {counted(most, 'arrows')}"
    if metric == "knocked_down":
        return (
            "a wound kills it outright"
            if setup.target.wounds == 1 and not setup.target.fate
            else "no rule in force makes it fall"
        )
    return ""


def _can_pass(test: Test, might: int) -> bool:
    return max(test.need, test.then) <= 6 + might


def _why_no_shot(shot: "Shot", rules: Rules) -> str:
    weapons = fit(shot.shooter, rules).weapons
    weapon = shot.weapon or max(weapons, key=lambda name: weapons[name].range)
    reach, usual = _reach(shot, rules), _reach(shot, rules, weather="clear", time="day")
    cause = "the dark" if shot.weather == "clear" else f"the {shot.weather}"
    if not reach:
        return f"{cause} allows no shot" if usual else "the rules allow no shot at so near a target"
    if reach < usual:
        return f"{cause} cuts the {weapon}’s reach to {counted(reach, 'inches')}"
    return f"the {weapon} reaches only {counted(reach, 'inches')}"


def _reach(shot: "Shot", rules: Rules, **changes: Any) -> int:
    """The most whole inches, up to the shot's own distance, at which it has an arrow to loose."""

    def is_out_of_reach(distance: int) -> bool:
        try:
            setup = shot.model_copy(update={"distance": distance, **changes}).prepare(rules.fresh()).setup
        except InputError:
            return True
        return not any(salvo.count for salvo in setup.salvos)

    return bisect_left(range(1, int(shot.distance) + 2), True, key=is_out_of_reach)
