"""What the weather does to a table at the start of a turn."""

from steelyard.dice import Dice, Purpose, large_rule, nth, roll, rule, tell
from steelyard.games.skirmish import weather
from steelyard.games.skirmish.table import customs, space, state
from steelyard.games.skirmish.table.actors import count_use
from steelyard.games.skirmish.table.casualties import plain_hit
from steelyard.games.skirmish.table.nerve import keeps_nerve
from steelyard.games.skirmish.table.state import NOBODY, Battle, Model
from steelyard.games.skirmish.weather import Climate

WHOM = Purpose("whom the lightning strikes")
QUAKE, BOLT, CLOUD = range(3)
MOST_GAS_CHOICES = 32


@large_rule
def weather_strikes(dice: Dice, battle: Battle) -> None:
    climate = battle.forecast.climates[battle.sky.weather]
    weather.turn_sky(dice, battle.sky, battle.forecast, battle.book, battle.turn)
    count_use(battle, customs.HEAT, climate.sandstorm_on <= 6 and battle.sky.bewilders)
    if weather.ground_shakes(dice, climate):
        _tremor(nth(dice, QUAKE), battle)
    if weather.lightning_strikes(dice, climate):
        _lightning(nth(dice, BOLT), battle, climate)
    if weather.gas_erupts(dice, climate):
        _gas(nth(dice, CLOUD), battle, climate)


@rule
def _tremor(dice: Dice, battle: Battle) -> None:
    tell(dice, "The ground shakes.")
    count_use(battle, customs.EARTHQUAKE)
    for index in range(battle.sides[1].end):
        model = battle.models[index]
        if model.alive:
            model.rooted = not keeps_nerve(nth(dice, model.tag), battle, model)
            tell(dice, f"{model.name} {'can neither move nor shoot' if model.rooted else 'keeps its feet'}.")


@rule
def _lightning(dice: Dice, battle: Battle, climate: Climate) -> None:
    """It strikes the highest model or, with none on raised ground, the one nearest the centre."""
    tied, best = battle.crowd, -state.FAR
    tied.count = 0
    for index in range(battle.sides[1].end):
        model = battle.models[index]
        score = model.floor if model.floor > 0 else -space.length_of(model.x, model.y)
        if model.alive and score >= best - 1e-9:
            tied.count = 0 if score > best + 1e-9 else tied.count
            tied.models[tied.count], best = index, score
            tied.count += 1
    victim = battle.models[tied.models[roll(dice, WHOM, tied.count) - 1]]
    tell(dice, f"Lightning strikes {victim.name}.")
    count_use(battle, customs.STORM)
    plain_hit(dice, battle, victim, climate.lightning_strength, state.LIGHTNING)


@rule
def _gas(dice: Dice, battle: Battle, climate: Climate) -> None:
    """The side with priority puts the cloud where it catches most foes and fewest friends."""
    foes, centre, most = battle.sides[1 - battle.priority], NOBODY, -1_000_000
    stride, seen = 1 + foes.alive // MOST_GAS_CHOICES, 0
    for index in range(foes.first, foes.end):
        if battle.models[index].alive:
            gain = _caught(battle, battle.models[index], climate.gas_radius) if seen % stride == 0 else most
            centre, most, seen = index if gain > most else centre, max(gain, most), seen + 1
    if centre == NOBODY:
        return
    tell(dice, f"Gas erupts under {battle.models[centre].name}.")
    count_use(battle, customs.GAS)
    _caught(battle, battle.models[centre], climate.gas_radius)
    for at in range(battle.crowd.count):
        victim = battle.models[battle.crowd.models[at]]
        plain_hit(nth(dice, victim.tag), battle, victim, climate.gas_strength, state.GAS)


@large_rule
def _caught(battle: Battle, centre: Model, radius: float) -> int:
    """List the models in the cloud, and return how many more are of the centre's side than of the other."""
    crowd, count, gain = battle.crowd, 0, 0
    space.gather_round(battle, crowd, space.BOTH, centre, radius)
    for at in range(crowd.count):
        other = battle.models[crowd.models[at]]
        if space.gap_between(centre, other) <= radius:
            crowd.models[count] = other.index
            count, gain = count + 1, gain + (1 if other.side == centre.side else -1)
    crowd.count = count
    return gain
