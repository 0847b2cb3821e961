"""From two forces and a battlefield to a battle that is ready to play."""

import math
from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from steelyard.engine.forces import Entry
from steelyard.engine.headcount import Headcount, headcount_of, tag_of
from steelyard.engine.styles import Style
from steelyard.errors import InputError, place
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.battle import state
from steelyard.games.skirmish.battle.boats.launching import Fleet, launch, moor, read_waterway
from steelyard.games.skirmish.battle.pictures import blank_film
from steelyard.games.skirmish.battle.rules_met import rules_met
from steelyard.games.skirmish.battle.state import (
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
from steelyard.games.skirmish.battle.table_settings import read_table_settings
from steelyard.games.skirmish.geometry import battlefield as kinds
from steelyard.games.skirmish.geometry import terrain
from steelyard.games.skirmish.geometry.battlefield import Battlefield, Zone
from steelyard.games.skirmish.geometry.pathfinding import Survey, route_chart, survey
from steelyard.games.skirmish.play.deployment import Front, draw_up
from steelyard.games.skirmish.play.oars import crew_for
from steelyard.games.skirmish.play.style import SkirmishStyle, roles_of
from steelyard.games.skirmish.profiles import Fitted, fit
from steelyard.games.skirmish.rules import weather
from steelyard.games.skirmish.rules.rowing import read_current
from steelyard.games.skirmish.rules.settings import read_settings
from steelyard.games.skirmish.rules.shooting import farthest_reach
from steelyard.games.skirmish.troops import MOST_MODELS, Missile, Roster, Troop, check_size
from steelyard.games.skirmish.weather_setup import read_weather
from steelyard.rulebook.rules import Rules


@dataclass(frozen=True)
class Orders:
    """What the scenario says of one side."""

    force: Sequence[Entry]
    style: Style
    goal: str
    zone: Zone
    fleet: Fleet


class BattleSetup:
    def __init__(
        self, rules: Rules, field: Battlefield, orders: Sequence[Orders], weather_name: str, night: bool
    ) -> None:
        self.rules, self.field, self.orders = rules, field, orders
        with place("battlefield"):
            self.survey = survey(field)
        self.ground = self.survey.terrain()
        self.weather = read_weather(
            rules, weather_name, night, wet=self.survey.has(kinds.SHALLOWS, kinds.FORD, kinds.DEEP)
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
        present, drifts = (
            rules_met(
                self.units,
                self.survey,
                self.weather.weather_chart.weathers,
                bool(self.boats),
                {orders.goal for orders in self.orders},
                games,
            )
            | {"drift": current.fastest > 0},
            current.fastest > 0,
        )
        waterway = read_waterway(
            self.roster, self.units, self.weather.weather_chart, bool(self.boats), drifts
        )
        things = {
            **self.weather.things,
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
        for weapon in (
            own for unit in self.units for own in (unit.troop.weapon, unit.volley, unit.throwing_weapon)
        ):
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
        route_starts, routes = _routes(self.survey, self.weather.weather_chart, self.sides, self.units)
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
            table=read_table_settings(rules, book, present),
            settings=read_settings(
                rules, fate=present["fate"], riders=present["thrown-rider"], siege=present["siege"]
            ),
            weather_chart=self.weather.weather_chart,
            sides=self.sides,
            objectives=[Spot(x=x, y=y, radius=radius) for x, y, radius in spots],
            objective_count=len(spots),
            widest=max(side.widest for side in self.sides),
            max_turns=max_turns,
            games=games,
            quiver=-1 if quiver is None else quiver,
            move_costs=[going for water in range(4) for going in (terrain.move_costs(water) + [0] * 16)[:16]],
            boat_count=len(self.boats),
            boats=self.boats,
            waterway=waterway,
            current=current,
            flow_x=self.field.flow[0],
            flow_y=self.field.flow[1],
            route_starts=route_starts,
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
            crew=crew_for(max(side.count for side in self.sides) if self.boats else 0),
            book=book,
            terrain=self.ground,
            routes=routes,
        )

    def _side(self, number: int, front: Front) -> Side:
        orders, key, first_unit, first = self.orders[number], "ab"[number], len(self.units), len(self.models)
        with place(key):
            fitted = [fit(entry, self.rules) for entry in orders.force]
            headcounts = [
                headcount_of(entry, model.profile.points)
                for entry, model in zip(orders.force, fitted, strict=True)
            ]
            check_size(headcounts)
            if not any(own.certain for own in headcounts):
                raise InputError("the budget does not buy one whole model")
            bowmen = sum(own.most for own, model in zip(headcounts, fitted, strict=True) if model.has("bow"))
            volleys = self.rules.in_force("volley") and bowmen >= self.rules.peek("volley.bowmen")
            seats = orders.fleet.boats and (orders.fleet.aboard or MOST_MODELS)
            for at, (entry, model, own) in enumerate(zip(orders.force, fitted, headcounts, strict=True)):
                style = partial(_style_of, orders.style, entry, goes_by_boat=seats > 0)
                self.units.append(self._unit(model, own, tag_of(number, at, 0), volleys, style))
                seats -= own.most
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
        certain = [model for model in ranked if model.ordinal < self.units[model.unit].headcount.certain]
        order = sorted(ranked, key=lambda model: not self.units[model.unit].troop.hero)
        shooters = [model.index for model in order if self.units[model.unit].troop.weapon.range]
        companies = math.ceil(len(ranked) / COMPANY)
        return Side(
            name=f"Side {key}",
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
            points=sum(unit.points * unit.headcount.most for unit in units),
            has_spears=any(unit.reach for unit in units) and self.rules.in_force("spears"),
            has_banners=any(unit.troop.banner for unit in units) and self.rules.in_force("banners"),
            companies=companies,
            boxes=Boxes(),
            rowers=-1 if orders.fleet.rowers is None else orders.fleet.rowers,
        )

    def _unit(
        self,
        model: Fitted,
        count: Headcount,
        tag: int,
        volleys: bool,
        style: Callable[[Troop, bool, bool], SkirmishStyle],
    ) -> Unit:
        troop = self.roster.enlist(model)
        thrown = [
            self.roster.missile(name, own) for name, own in model.weapons.items() if own.type == "thrown"
        ]
        make = model.weapons[troop.weapon.name].arrows if troop.weapon.range else ""
        self._makes += [make] * (make not in self._makes)
        size = model.mount.size if model.mount else model.profile.size
        on_foot = not troop.mounted and not troop.flies
        reach = on_foot * (2 if model.has("pike") else int(model.has("spear")))
        is_archer = troop.weapon.range > 0 and not (troop.weapon.thrown or troop.weapon.siege)
        return Unit(
            troop=troop,
            headcount=count,
            volley=self.roster.volley(model, troop.weapon) if volleys else Missile(),
            throwing_weapon=thrown[0] if thrown else Missile(),
            radius=self.rules[f"bases.{size}"] / 2,
            foot_radius=self.rules[f"bases.{model.profile.size}"] / 2,
            points=float(max(1, model.profile.points)),
            reach=reach,
            make=self._makes.index(make),
            archer=is_archer,
            man_sized=size == "man-sized",
            evil=model.has("evil"),
            terror=model.has("terror"),
            caster=model.has("transfix"),
            mighty=model.has("mighty hero"),
            deadly=model.has("deadly shot") and self.rules.in_force("deadly-shot"),
            tag=tag,
            style=style(troop, is_archer, reach > 0),
        )

    def _recruits(self, number: int, first_unit: int) -> list[Model]:
        """Models are named by side and number, as in "High Elf a7"."""
        recruits: list[Model] = []
        for index, unit in enumerate(self.units[first_unit:], first_unit):
            for ordinal in range(unit.headcount.most):
                name = f"{unit.troop.fielded.name} {'ab'[number]}{len(recruits) + 1}"
                recruits.append(
                    Model(side=number, unit=index, ordinal=ordinal, tag=unit.tag + ordinal, name=name)
                )
        return recruits

    def _check_bow_limit(self, key: str, units: Sequence[Unit]) -> None:
        warriors = [unit for unit in units if not unit.troop.hero]
        bows, count = (
            sum(u.headcount.most for u in warriors if u.archer),
            sum(u.headcount.most for u in warriors),
        )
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
    return unit.archer * unit.headcount.most * (7 - unit.troop.fielded.shoot) * weapon.strength * weapon.range


def _style_of(
    style: Style, entry: Entry, troop: Troop, is_archer: bool, has_spear: bool, goes_by_boat: bool
) -> SkirmishStyle:
    roles = roles_of(troop, is_archer, has_spear, goes_by_boat)
    return style.packed(SkirmishStyle, *roles, entry.name, *filter(None, [entry.label]))


def _routes(
    found: Survey, weather_chart: weather.WeatherChart, sides: Sequence[Side], units: Sequence[Unit]
) -> tuple[list[int], Sequence[int]]:
    """The charts that are needed, each stored once."""
    starts, stored = [0] * 16, dict[bytes, int]()
    has_towers, riders = found.has(kinds.TOWER), any(unit.troop.mounted for unit in units)
    for water in {events.water for events in weather_chart.weathers} if found.kinds.any() else ():
        for mounted in range(1 + riders):
            for number, side in enumerate(sides):
                chart = route_chart(found, water, not (mounted and has_towers), side.turned)
                starts[4 * water + 2 * mounted + number] = stored.setdefault(
                    chart, sum(map(len, stored)) // 4
                )
    return starts, array("i", b"".join(stored))
