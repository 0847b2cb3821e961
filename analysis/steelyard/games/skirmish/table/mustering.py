"""From two forces and a battlefield to a battle that is ready to play."""

import math
from array import array
from collections.abc import Sequence
from dataclasses import dataclass

from steelyard.engine.forces import Entry
from steelyard.engine.headcount import Headcount, headcount_of, tag_of
from steelyard.errors import InputError, place
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish import weather
from steelyard.games.skirmish.law import read_law
from steelyard.games.skirmish.profiles import Fitted, fit
from steelyard.games.skirmish.rolling import Test
from steelyard.games.skirmish.rowing import read_current
from steelyard.games.skirmish.shooting import blank_arrow, farthest_reach
from steelyard.games.skirmish.table import battlefield as kinds
from steelyard.games.skirmish.table import state, terrain
from steelyard.games.skirmish.table.battlefield import Battlefield, Zone
from steelyard.games.skirmish.table.boats.launching import Fleet, launch, moor, read_waterway
from steelyard.games.skirmish.table.customs import read_customs
from steelyard.games.skirmish.table.deployment import Front, draw_up
from steelyard.games.skirmish.table.pictures import blank_film
from steelyard.games.skirmish.table.state import (
    AWAY,
    COMPANY,
    Battle,
    Boat,
    Boxes,
    Fight,
    Model,
    Pile,
    Places,
    Side,
    Spot,
    Unit,
)
from steelyard.games.skirmish.table.survey import Survey, route_chart, survey
from steelyard.games.skirmish.troops import Missile, Roster, check_size
from steelyard.games.skirmish.wounding import Blow
from steelyard.rulebook.rules import Rules


@dataclass(frozen=True)
class Orders:
    """What the scenario says of one side."""

    force: Sequence[Entry]
    tactics: str
    goal: str
    zone: Zone
    fleet: Fleet


class Mustering:
    def __init__(
        self, rules: Rules, field: Battlefield, orders: Sequence[Orders], sky: str, night: bool
    ) -> None:
        self.rules, self.field, self.orders = rules, field, orders
        with place("battlefield"):
            self.survey = survey(field)
        self.ground = self.survey.terrain()
        self.outlook = weather.outlook(
            rules, sky, night, wet=self.survey.has(kinds.SHALLOWS, kinds.FORD, kinds.DEEP)
        )
        self.roster = Roster(rules, states=2 * words.PRONE, fighting=True)
        self.units: list[Unit] = []
        self.models: list[Model] = []
        self.boats: list[Boat] = []
        self.warnings: list[str] = []
        self._makes: list[str] = []
        zones = [own.zone.rectangle for own in orders]
        fronts = [Front.facing(zones[number], zones[1 - number], field.size) for number in range(2)]
        self.sides = [self._side(number, front) for number, front in enumerate(fronts)]
        moor(self.boats, fronts, self.ground)

    def battle(self, max_turns: int, games: int, quiver: int | None, drift: float | str) -> Battle:
        rules, current = self.rules, read_current(self.rules, drift if self.survey.has(kinds.DEEP) else 0)
        present, drifts = self._present(games) | {"drift": current.fastest > 0}, current.fastest > 0
        waterway = read_waterway(self.roster, self.units, self.outlook.forecast, bool(self.boats), drifts)
        things = {
            **self.outlook.things,
            words.GROUND: self.roster.grounds()[: 1 if self.ground.bare else None],
        }
        asked = (
            {*words.VOCABULARY.quantities.values()}
            - {words.HULL_DEFENCE, words.HULL_POINTS}
            - (set() if self.boats else {words.ROWING})
            - (set() if present["swimming"] else {words.SWIM})
        )
        fixed = {words.HEIGHT: 0} if not (self.survey.floors.any() or any(b.deck for b in self.boats)) else {}
        book = self.roster.pack(asked, things, fixed, actors=len(self.models))
        for weapon in (own for unit in self.units for own in (unit.troop.weapon, unit.volley, unit.sidearm)):
            weapon.farthest = farthest_reach(book, weapon, self.roster.weapons[weapon.thing])
        for rule_id in ("priority", "victory", "line-of-sight"):
            rules.use(rule_id)
        holds = any(orders.goal == "hold" for orders in self.orders)
        width, depth = self.field.size
        spots = sorted(
            (one.at[0] - width / 2, one.at[1] - depth / 2, one.radius)
            for one in self.field.objective
            if holds
        )
        route_starts, routes = _routes(self.survey, self.outlook.forecast, self.sides, self.units)
        piles = (
            min(state.MOST_PILES, 32 * len(self.models))
            if present["recovering-arrows"] and rules.in_force("recovering-arrows")
            else 0
        )
        names = [
            ", ".join(dict.fromkeys(entry.label or entry.name for entry in orders.force))
            for orders in self.orders
        ]
        return Battle(
            customs=read_customs(rules, book, present),
            law=read_law(rules, fate=present["fate"], riders=present["thrown-rider"], siege=present["siege"]),
            forecast=self.outlook.forecast,
            sides=self.sides,
            objectives=[Spot(x=x, y=y, radius=radius) for x, y, radius in spots],
            objective_count=len(spots),
            widest=max(side.widest for side in self.sides),
            max_turns=max_turns,
            games=games,
            quiver=-1 if quiver is None else quiver,
            all_goings=[going for water in range(4) for going in (terrain.goings(water) + [0] * 16)[:16]],
            boat_count=len(self.boats),
            boats=self.boats,
            waterway=waterway,
            current=current,
            flow_x=self.field.flow[0],
            flow_y=self.field.flow[1],
            route_starts=route_starts,
            arrow=blank_arrow(),
            blow=Blow(to_wound=Test()),
            scratch=Blow(to_wound=Test()),
            film=blank_film(self.field, (names[0], names[1]), holds),
            units=self.units,
            models=self.models,
            places=Places(
                x=[AWAY] * (len(self.models) + COMPANY),
                y=[0] * (len(self.models) + COMPANY),
                free_x=[AWAY] * len(self.models),
            ),
            fights=[Fight() for _ in self.models],
            piles=[Pile() for _ in range(piles)],
            most_piles=piles,
            book=book,
            terrain=self.ground,
            routes=routes,
        )

    def _present(self, games: int) -> dict[str, bool]:
        """Which rules and settings these forces can meet on this table, in this weather."""
        units, climates, goals = (
            self.units,
            self.outlook.forecast.climates,
            {orders.goal for orders in self.orders},
        )
        bows = any(unit.archer for unit in units)
        shots = any(unit.troop.weapon.range for unit in units)
        swum = [
            kind
            for c in climates
            for kind, going in enumerate(terrain.goings(c.water))
            if going == terrain.SWUM
        ]
        return {
            **dict.fromkeys(
                ["arrow-in-melee", "recovering-arrows", "matching-arrows", "counting-arrows", "evasion"], bows
            ),
            **dict.fromkeys(["counting-arrows.recovered", "counting-arrows.next_game"], games > 1),
            **dict.fromkeys(["in-the-way", "line-of-sight.most_in_the_way"], shots),
            "aim": any(unit.archer and unit.troop.hero for unit in units),
            "fate": any(unit.troop.fielded.fate for unit in units),
            "might": any(unit.troop.hero for unit in units),
            "thrown-rider": any(unit.troop.mounted for unit in units),
            "shielding": any(unit.troop.shield for unit in units),
            "spears": any(unit.reach for unit in units),
            "banners": any(unit.banner for unit in units),
            "terror": any(unit.terror for unit in units),
            "transfix": any(unit.caster for unit in units),
            "siege": any(unit.troop.weapon.siege for unit in units),
            "shooting-into-fights": any(unit.evil and unit.troop.weapon.range for unit in units),
            "volley": any(unit.volley.range for unit in units),
            "line-of-sight.through_woods": self.survey.has(kinds.WOODS),
            "difficult-ground": self.survey.has(kinds.WOODS, kinds.ROUGH, kinds.SHALLOWS, kinds.FORD),
            "swimming": self.survey.has(*swum) or bool(self.boats),
            **dict.fromkeys(
                ["boat-control", "rowing", "collision", "boarding", "boat-attack", "sinking"],
                bool(self.boats),
            ),
            "fog": any(climate.bewilders for climate in climates),
            "snow": any(climate.water == weather.FROZEN for climate in climates),
            "storm": any(climate.lightning_on for climate in climates),
            "heat": any(climate.sandstorm_on <= 6 for climate in climates),
            "earthquake": any(climate.tremor_on for climate in climates),
            "gas": any(climate.gas_on for climate in climates),
            "victory.hold_turns": "hold" in goals,
            "victory.escape_share": "escape" in goals,
        }

    def _side(self, number: int, front: Front) -> Side:
        orders, key, first_unit, first = self.orders[number], "ab"[number], len(self.units), len(self.models)
        with place(key):
            fitted = [fit(entry, self.rules) for entry in orders.force]
            musters = [
                headcount_of(entry, model.profile.points)
                for entry, model in zip(orders.force, fitted, strict=True)
            ]
            check_size(musters)
            if not any(own.certain for own in musters):
                raise InputError("the budget does not buy one whole model")
            bowmen = sum(own.most for own, model in zip(musters, fitted, strict=True) if model.has("bow"))
            volleys = self.rules.in_force("volley") and bowmen >= self.rules.peek("volley.bowmen")
            for entry, (model, own) in enumerate(zip(fitted, musters, strict=True)):
                self.units.append(self._unit(model, own, tag_of(number, entry, 0), volleys))
            units = self.units[first_unit:]
            recruits = self._recruits(number, first_unit)
        with place(f"{key}_boats"):
            ranked = (
                launch(orders.fleet, recruits, self.units, front, self.ground, self.boats)
                if orders.fleet.boats
                else []
            )
        if ashore := recruits[len(ranked) :]:
            with place(key):
                ranked += draw_up(ashore, self.units, front, self.ground, orders.zone.name)
        self.models += sorted(ranked, key=front.right_of)
        self.models += [Model(side=number, unit=first_unit) for _ in range(-len(ranked) % COMPANY)]
        for index in range(first, len(self.models)):
            self.models[index].index = index
        self._check_bow_limit(key, units)
        certain = [model for model in ranked if model.ordinal < self.units[model.unit].muster.certain]
        order = sorted(ranked, key=lambda model: not self.units[model.unit].troop.hero)
        shooters = [model.index for model in order if self.units[model.unit].troop.weapon.range]
        companies = math.ceil(len(ranked) / COMPANY)
        return Side(
            name=f"Side {key}",
            tactics=state.TACTICS.index(orders.tactics),
            goal=state.GOALS.index(orders.goal),
            first=first,
            end=len(self.models),
            first_unit=first_unit,
            end_unit=len(self.units),
            order=[model.index for model in order],
            shooters=shooters,
            shooter_count=len(shooters),
            count=len(ranked),
            forward_x=front.forward[0],
            forward_y=front.forward[1],
            turned=sum(front.forward) < 0,
            leader=max(
                certain, key=lambda model: (self.units[model.unit].troop.hero, self.units[model.unit].points)
            ).index,
            fire_on_paper=sum(map(_fire_on_paper, units)),
            cheapest=min(unit.points for unit in units),
            dearest=max(unit.points for unit in units),
            widest=max(unit.radius for unit in units),
            points=sum(unit.points * unit.muster.most for unit in units),
            has_spears=any(unit.reach for unit in units) and self.rules.in_force("spears"),
            has_banners=any(unit.banner for unit in units) and self.rules.in_force("banners"),
            companies=companies,
            boxes=Boxes(),
            rowers=-1 if orders.fleet.rowers is None else orders.fleet.rowers,
        )

    def _unit(self, model: Fitted, count: Headcount, tag: int, volleys: bool) -> Unit:
        troop = self.roster.enlist(model)
        thrown = [
            self.roster.missile(name, own) for name, own in model.weapons.items() if own.type == "thrown"
        ]
        make = model.weapons[troop.weapon.name].arrows if troop.weapon.range else ""
        self._makes += [make] * (make not in self._makes)
        size = model.mount.size if model.mount else model.profile.size
        on_foot = not troop.mounted and not troop.flies
        return Unit(
            troop=troop,
            muster=count,
            volley=self.roster.volley(model, troop.weapon) if volleys else Missile(),
            sidearm=thrown[0] if thrown else Missile(),
            radius=self.rules[f"bases.{size}"] / 2,
            foot_radius=self.rules[f"bases.{model.profile.size}"] / 2,
            points=float(max(1, model.profile.points)),
            reach=on_foot * (2 if model.has("pike") else int(model.has("spear"))),
            make=self._makes.index(make),
            archer=troop.weapon.range > 0 and not (troop.weapon.thrown or troop.weapon.siege),
            man_sized=size == "man-sized",
            evil=model.has("evil"),
            terror=model.has("terror"),
            banner=model.has("banner"),
            caster=model.has("transfix"),
            mighty=model.has("mighty hero"),
            deadly=model.has("deadly shot") and self.rules.in_force("deadly-shot"),
            tag=tag,
        )

    def _recruits(self, number: int, first_unit: int) -> list[Model]:
        """Models are named by side and number, as in "High Elf a7"."""
        recruits: list[Model] = []
        for index, unit in enumerate(self.units[first_unit:], first_unit):
            for ordinal in range(unit.muster.most):
                name = f"{unit.troop.fielded.name} {'ab'[number]}{len(recruits) + 1}"
                recruits.append(
                    Model(side=number, unit=index, ordinal=ordinal, tag=unit.tag + ordinal, name=name)
                )
        return recruits

    def _check_bow_limit(self, key: str, units: Sequence[Unit]) -> None:
        warriors = [unit for unit in units if not unit.troop.hero]
        bows, count = sum(u.muster.most for u in warriors if u.archer), sum(u.muster.most for u in warriors)
        if (
            bows
            and self.rules.in_force("bow-limit")
            and bows > (most := math.ceil(count / self.rules["bow-limit.one_in"]))
        ):
            self.warnings.append(
                f"Side {key} is past the bow limit: {bows} of its {count} warriors have bows, and {most} may."
            )


def _fire_on_paper(unit: Unit) -> float:
    weapon = unit.troop.weapon
    return unit.archer * unit.muster.most * (7 - unit.troop.fielded.shoot) * weapon.strength * weapon.range


def _routes(
    found: Survey, forecast: weather.Forecast, sides: Sequence[Side], units: Sequence[Unit]
) -> tuple[list[int], Sequence[int]]:
    """The charts that are needed, each stored once."""
    starts, stored = [0] * 16, dict[bytes, int]()
    has_towers, riders = found.has(kinds.TOWER), any(unit.troop.mounted for unit in units)
    for water in {climate.water for climate in forecast.climates} if found.kinds.any() else ():
        for mounted in range(1 + riders):
            for number, side in enumerate(sides):
                chart = route_chart(found, water, not (mounted and has_towers), side.turned)
                starts[4 * water + 2 * mounted + number] = stored.setdefault(
                    chart, sum(map(len, stored)) // 4
                )
    return starts, array("i", b"".join(stored))
