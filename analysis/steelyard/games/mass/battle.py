"""The kind `mass-battle`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated, Any, ClassVar

import pydantic

from steelyard.engine import battles
from steelyard.engine.contract import Curve, Label, Metric, Plan, Program, up_to
from steelyard.engine.forces import Entry, Force
from steelyard.engine.scenario import Scenario
from steelyard.engine.scenes import View
from steelyard.engine.weather_charts import effects_of, pack_chart
from steelyard.errors import InputError, place
from steelyard.files.forms import one_of
from steelyard.games.mass import game as words
from steelyard.games.mass import state
from steelyard.games.mass.armies import NEVER, Recruiting
from steelyard.games.mass.game import MASS
from steelyard.games.mass.pictures import blank_film, size_for
from steelyard.games.mass.placing import place_armies
from steelyard.games.mass.stages import MassTrial, play_mass_battle
from steelyard.games.mass.state import POINT, Blows, Field, Fighter, Law, Pending, Unit
from steelyard.rulebook.bitsets import pack_book
from steelyard.rulebook.queries import PackedBook
from steelyard.rulebook.rules import Rules
from steelyard.rulebook.vocabulary import Thing

PROGRAM = Program(Field, MassTrial, play_mass_battle)
STAGES = ("muster", "move", "clash", "magic")
HEROES = "Heroes' survival"
MARCHING_TURNS = 100
OMEN_PATIENCE = 40
MOST_CURVE_POINTS = 1_000_000
MOST_EXACT_WARRIORS = 300


class MassBattle(Scenario):
    """Two armies on a field, through the four stages of each turn, until one has no unit left on it."""

    kind = "mass-battle"
    game = MASS
    headline = "edge"
    choices: ClassVar = {"a.formation": (words.FORMATIONS, 1), "b.formation": (words.FORMATIONS, -1)}
    metrics: ClassVar = [
        *battles.battle_metrics("warriors"),
        Metric("rounds", "Rounds of melee fought.", "rounds"),
        Metric("turns", "Turns begun, of four stages each.", "turns"),
        Metric(
            "a_hp_lost", "Hit points that side a loses.", "hit points", scale=POINT, field="armies.0.hp_lost"
        ),
        Metric(
            "b_hp_lost", "Hit points that side b loses.", "hit points", scale=POINT, field="armies.1.hp_lost"
        ),
        Metric(
            "a_lost_to_CAUSE",
            f"Losses to {', '.join(state.CAUSES)}. The same for b.",
            "warriors",
            group=battles.BY_CAUSE,
        ),
        Metric(
            "a_lost_UNIT",
            "Losses from one unit, by its label or name. The same for b.",
            "warriors",
            group=battles.BY_ENTRY,
        ),
        Metric("a_HERO_survives", "A hero is alive at the end. The same for b.", group=HEROES),
    ]
    curves: ClassVar = [
        *battles.battle_curves("warriors"),
        Curve("a_UNIT_alive", "The same for each of several units.", "warriors"),
    ]

    a: Force = pydantic.Field(
        description='One army, such as "Dwarf Warriors + Dwarf Thane, 12 Dwarf Crossbowmen".'
    )
    b: Force = pydantic.Field(description='The other, such as "22..34 Night Goblins".')
    distance: float = pydantic.Field(
        0, ge=0, le=10_000, description="Feet between the lines. At 0 they start in contact."
    )
    weather: str = pydantic.Field(
        "clear", description="A weather, or random or unusual to roll one in each trial."
    )
    stage: Annotated[str, one_of(*STAGES)] = pydantic.Field(
        "muster", description="Where play begins: muster, move, clash or magic."
    )
    max_rounds: int = pydantic.Field(1000, ge=1, le=10_000, description="The limit on rounds of melee.")
    max_turns: int | None = pydantic.Field(
        None, ge=1, le=10_000, description="The turn limit. By default, 100 more than those rounds take."
    )

    def prepare(self, rules: Rules) -> Plan:
        hosts, armies = Recruiting(rules), []
        for side, (key, entries, others) in enumerate([("a", self.a, self.b), ("b", self.b, self.a)]):
            with place(key):
                armies.append(hosts.enlist(side, entries, others))
        place_armies(hosts, [*self.a, *self.b], self.distance)
        field, curves = self._field(hosts, armies), self._curves(hosts, armies)
        if len(curves) * field.max_stages > MOST_CURVE_POINTS:
            raise InputError(
                f"max_turns: with so many units it may be at most {MOST_CURVE_POINTS // len(curves) // 4:,}"
            )
        a, b = (hosts.units[army.first : army.end] for army in armies)
        metrics = up_to(
            [metric for metric in self.metrics if not metric.group],
            a_left=curves[0].high,
            b_left=curves[1].high,
            rounds=self.max_rounds,
            turns=field.max_stages // 4 + 1,
            a_hp_lost=sum(map(hosts.hit_points_of, a)),
            b_hp_lost=sum(map(hosts.hit_points_of, b)),
        )
        warriors = curves[0].high + curves[1].high
        has_dice = (
            any(f.shot_damage or f.spells for f in hosts.fighters) or field.book.slots[words.OMEN].tested
        )
        has_dice |= field.law.allocation in (state.BY_D6, state.RANDOM) and (
            warriors > 4 or self.max_rounds > 1
        )
        has_dice |= field.law.roll_part_hits and self.max_rounds > 3
        ranges = sum(f.low != f.high for f in hosts.fighters) + sum(u.muster.spread > 0 for u in hosts.units)
        return Plan(
            PROGRAM,
            field,
            [*metrics, *self._details(hosts, armies, curves)],
            curves,
            steps=field.max_stages,
            step_name="stage",
            trials=max(200, min(100_000, 10_000_000 // warriors // 100 * 100)),
            try_exact=not has_dice and ranges <= 1 and warriors <= MOST_EXACT_WARRIORS,
            labels=[Label("weather", field.packed_chart.names)],
        )

    def _field(self, hosts: Recruiting, armies: list[state.Army]) -> Field:
        rules, units = hosts.rules, hosts.units
        packed_chart = pack_chart(rules, self.weather)
        weapons = {
            "melee": True,
            "missile": any(f.shot_damage and not f.stones.most for f in hosts.fighters),
            "engine": any(f.shot_damage and f.stones.most for f in hosts.fighters),
            "spell": any(fighter.spells for fighter in hosts.fighters),
        }
        withdraws = any(unit.order == state.WITHDRAW or unit.withdraws_at < NEVER for unit in units)
        marches = len(units) > 2 or withdraws or not units[0].starts_against
        things = {
            words.UNIT: hosts.things,
            words.TARGET: hosts.things,
            words.WEAPON: [Thing(frozenset([name if weapons[name] else "melee"])) for name in words.WEAPONS],
            words.WEATHER: [Thing(effects_of(rules, name)) for name in packed_chart.names],
        }
        idle = [words.MOVE] * (not marches) + [words.SIGHT, words.RANGE, words.TO_HIT] * (
            sum(weapons.values()) == 1
        )
        asked = [quantity for quantity in words.VOCABULARY.quantities.values() if quantity not in idle]
        book, law = (
            pack_book(rules, asked, things, actors=len(hosts.fighters)),
            _read_law(hosts, weapons, marches, withdraws),
        )
        turns = self.max_turns or MARCHING_TURNS + self.max_rounds // (4 if law.each_stage else 1)
        most_blows = sum((1 + unit.heroes) * min(state.MOST_FOES, len(units) - 1) for unit in units)
        largest = max(unit.muster.most + unit.heroes for unit in units)
        return Field(
            law=law,
            packed_chart=packed_chart,
            armies=armies,
            max_rounds=self.max_rounds,
            max_stages=4 * turns - STAGES.index(self.stage),
            first_stage=STAGES.index(self.stage),
            patience=_patience(book, turns),
            has_ranges=any(f.low != f.high for f in hosts.fighters)
            or any(unit.muster.spread for unit in units),
            has_mages=weapons["spell"],
            film=blank_film(units, (_legend(self.a), _legend(self.b))),
            units=units,
            fighters=hosts.fighters,
            strikes=Pending(blows=[Blows() for _ in range(most_blows)]),
            arrows=Pending(blows=[Blows() for _ in units]),
            spells=Pending(blows=[Blows() for _ in hosts.fighters]),
            book=book,
            health=[0] * len(hosts.start_health),
            faces=[0] * largest,
            group=[0] * (largest + 1),
            start_health=hosts.start_health,
        )

    def _curves(self, hosts: Recruiting, armies: list[state.Army]) -> list[Curve]:
        sizes = [unit.muster.most + unit.heroes for unit in hosts.units]
        curves = battles.sized(self.curves[:2], *(sum(sizes[army.first : army.end]) for army in armies))
        for key, army in zip("ab", armies, strict=True):
            names = battles.entry_names(getattr(self, key))
            for index, slug in enumerate(battles.slugs(names) if len(names) > 1 else (), army.first):
                hosts.units[index].curve = len(curves)
                curves.append(Curve(f"{key}_{slug}_alive", hosts.units[index].name, "warriors", sizes[index]))
        return curves

    def _details(self, hosts: Recruiting, armies: list[state.Army], curves: list[Curve]) -> Iterator[Metric]:
        for side, (key, army) in enumerate(zip("ab", armies, strict=True)):
            units = hosts.units[army.first : army.end]
            yield from battles.losses_by_cause(
                key, state.CAUSES, f"armies.{side}.lost", curves[side].high, "warriors"
            )
            yield from _unit_metrics(key, getattr(self, key), units, hosts.fighters)

    def view(self, plan: Plan, played: Field, side: int) -> View:
        """A unit that stays hidden counts for nothing. The legend, which heads every turn, names no ambusher."""
        key, army = "ab"[1 - side], played.armies[1 - side]
        entries, units = getattr(self, key), played.units[army.first : army.end]
        hidden, seen = [unit for unit in units if unit.hidden], [unit for unit in units if not unit.hidden]
        of_all = set(_unit_metrics(key, entries, units, played.fighters))
        of_seen = _unit_metrics(key, [entries[unit.number] for unit in seen], seen, played.fighters)
        ambushers = {token.key for token in played.film.frames[0].tokens if token.secret}
        names = list(played.film.sides)
        names[1 - side] = _legend([entries[unit.number] for unit in units if unit.index not in ambushers])
        return View(
            size_for([unit for unit in played.units if unit.side == side or not unit.hidden]),
            (names[0], names[1]),
            [*(metric for metric in plan.metrics if metric not in of_all), *of_seen],
            _share_of(hidden, 1 - side),
        )


def _legend(entries: Sequence[Entry]) -> str:
    return ", ".join(dict.fromkeys(battles.entry_names(entries))) or "none in sight at first"


def _unit_metrics(
    key: str, entries: Sequence[Entry], units: Sequence[Unit], fighters: Sequence[Fighter]
) -> Iterator[Metric]:
    sizes = [unit.muster.most + unit.heroes for unit in units]
    for unit, losses in zip(units, battles.losses_by_entry(key, entries, 0, sizes, "warriors"), strict=True):
        yield replace(losses, field=f"lost.{unit.index}")
    heroes = [unit.fighter + 1 + hero for unit in units for hero in range(unit.heroes)]
    names = [fighters[hero].name for hero in heroes]
    for hero, name, slug in zip(heroes, names, battles.slugs(names), strict=True):
        yield Metric(
            f"{key}_{slug}_survives", f"{name} is alive at the end.", field=f"survives.{hero}", group=HEROES
        )


def _share_of(hidden: Sequence[Unit], side: int) -> dict[str, int]:
    """What units that are still hidden add to their army's figures. Only the weather can have struck them."""
    living = sum(unit.alive + unit.heroes_alive for unit in hidden)
    fled = sum(unit.alive + unit.heroes_alive for unit in hidden if unit.fled)
    return {
        f"{'ab'[side]}_left": living - fled,
        f"armies.{side}.hp_lost": sum(unit.hp_lost_to_weather for unit in hidden),
        f"armies.{side}.lost.{state.WEATHER}": sum(unit.fielded for unit in hidden) - living,
        f"armies.{side}.lost.{state.FLIGHT}": fled,
    }


def _patience(book: PackedBook, turns: int) -> int:
    """One quiet turn is a stalemate, unless a rule may yet begin or cease to apply."""
    clocks = [book.slots[fact] for fact in (words.ROUND, words.TURN)]
    if any(effect.clause.per in (words.ROUND, words.TURN) for effect in book.effects):
        return turns + 1
    last = [edge for slot in clocks for edge in book.edges[slot.first_edge : slot.end_edge]]
    last += [effect.limit for effect in book.effects] + [OMEN_PATIENCE] * book.slots[words.OMEN].tested
    return 1 + int(max([0, *last]))


def _read_law(hosts: Recruiting, weapons: dict[str, bool], marches: bool, withdraws: bool) -> Law:
    rules, ambushes = hosts.rules, any(unit.order == state.AMBUSH for unit in hosts.units)

    def setting(key: str, matters: bool, otherwise: Any) -> Any:
        return type(otherwise)(rules[key]) if matters else otherwise

    if ambushes and not rules.use("ambush"):
        raise InputError('the order ambush takes the rule "ambush"')
    for rule_id, matters in {
        "heroes": any(u.heroes for u in hosts.units),
        "several-foes": len(hosts.units) > 2,
    }.items():
        if matters and not rules.use(rule_id):
            raise InputError(f'these armies cannot be played without the rule "{rule_id}"')
    return Law(
        allocation=state.ALLOCATIONS.index(rules["melee.allocation"]),
        fixed_defence=rules["melee.defence"] == "fixed",
        proportional=rules["melee.frontage"] == "proportional",
        roll_part_hits=rules["melee.part_hits"] == "rolled",
        each_stage=rules["melee.frequency"] == "each-stage",
        move=setting("movement.move", marches or weapons["spell"], 0.0),
        charges=marches and rules.use("charge"),
        field_depth=setting("withdrawal.field_depth", withdraws, 0.0),
        archers_hit_on=setting("missiles.hits_on", weapons["missile"], 7),
        bands=setting("missiles.bands", weapons["missile"], 1),
        aim_first=setting("missiles.unled", weapons["missile"], "") == "aim-first",
        engines_hit_on=setting("engines.hits_on", weapons["engine"], 7),
        casting_on=setting("spells.passes_on", weapons["spell"], 0),
        backlash=setting("spells.backlash", weapons["spell"], 0.0),
        holds_each_stage=setting("spells.holding", weapons["spell"], "") == "each-stage",
    )
