"""The kind `duel`."""

from dataclasses import replace
from typing import Annotated, ClassVar

from pydantic import Field

from steelyard.engine.contract import Metric, Plan, Program, up_to
from steelyard.engine.forces import Model
from steelyard.engine.scenario import TwoSided
from steelyard.errors import InputError, place
from steelyard.files.forms import one_of
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.game import SKIRMISH
from steelyard.games.skirmish.profiles import Fitted, fit
from steelyard.games.skirmish.rules.courage import reckon_courage
from steelyard.games.skirmish.rules.fighting import Stance, flies_banner, take_stance
from steelyard.games.skirmish.rules.figures import state_of
from steelyard.games.skirmish.rules.rolling import Test
from steelyard.games.skirmish.rules.settings import Settings, read_settings
from steelyard.games.skirmish.rules.weather import observe_weather
from steelyard.games.skirmish.rules.wounding import Blow, reckon_blow
from steelyard.games.skirmish.scenarios.duel_play import (
    DuelPlan,
    DuelSetup,
    DuelTrial,
    RoundPlan,
    choose_duel_plan,
    play_duel,
)
from steelyard.games.skirmish.troops import APART, Roster, Troop
from steelyard.games.skirmish.weather_setup import read_weather
from steelyard.rulebook import queries
from steelyard.rulebook.bitsets import note_story
from steelyard.rulebook.queries import observe_lasting
from steelyard.rulebook.rules import Rules

PROGRAM = Program(DuelSetup, DuelTrial, play_duel, choose_duel_plan)
SIDES = ("side a", "side b")
Who = Annotated[str, one_of("neither", "a", "b", "both")]


class Duel(TwoSided):
    """Two models fight. Nobody charges, shields or spends Might unless a key says so."""

    kind = "duel"
    game = SKIRMISH
    headline = "a_wins_roll"
    metrics: ClassVar = [
        Metric(
            "a_wins_roll",
            "Model a wins the first duel roll.",
            rivals=SIDES,
            label="Chance that {a:win} the roll",
            tells="{a:win} the duel roll {times}",
        ),
        Metric(
            "a_slain",
            "Model a is slain.",
            rivals=SIDES[::-1],
            label="Chance that {a:are} slain",
            tells="{a:are} slain {times}",
        ),
        Metric(
            "b_slain",
            "Model b is slain.",
            rivals=SIDES,
            label="Chance that {b:are} slain",
            tells="{b:are} slain {times}",
        ),
        Metric(
            "edge",
            "b_slain less a_slain.",
            "wins",
            rivals=SIDES,
            low=-1,
            label="Share of the duels for {a}",
            tells="{a:take} {games}",
        ),
        Metric(
            "rounds", "Rounds fought.", "rounds", label="Rounds fought", tells="the duel lasts {n} rounds"
        ),
        Metric(
            "timed_out",
            "Both are still fighting after the last round.",
            label="Chance that both still stand",
            tells="both still stand at the end {times}",
        ),
    ]

    a: Model = Field(
        description='One model, such as "High Elf + shield". It uses a two-handed weapon if it has one.',
        title="First side",
    )
    b: Model = Field(description="The other model.", title="Second side")
    max_rounds: int = Field(1, ge=1, le=1000, description="The most rounds to fight.", title="Round limit")
    charging: Annotated[str, one_of("neither", "a", "b")] = Field(
        "neither",
        description="Who charges into the first round, testing Courage against terror: a or b.",
        title="Who charges",
    )
    prone: Who = Field(
        "neither", description="Who is prone in the first round: a, b or both.", title="Who is prone"
    )
    shielding: Who = Field(
        "neither", description="Who shields in every round: a, b or both.", title="Who shields"
    )
    trapped: Who = Field("neither", description="Who cannot back away: a, b or both.", title="Who is trapped")
    a_might: int = Field(
        0, ge=0, description="Might that a spends to win rolls and to wound.", title="Might spent by {a}"
    )
    b_might: int = Field(0, ge=0, description="Might that b spends.", title="Might spent by {b}")
    weather: str = Field(
        "clear",
        description="A weather, for rules that depend on it. Its events play no part.",
        title="Weather",
    )

    def prepare(self, rules: Rules) -> Plan:
        roster, weather_setup = (
            Roster(rules, states=2 * words.PRONE, fighting=True),
            read_weather(rules, self.weather),
        )
        models = [self._model(side, rules) for side in "ab"]
        troops = [roster.enlist(model) for model in models]
        charger = "ab".find(self.charging)
        terror = charger >= 0 and models[1 - charger].has("terror") and rules.use("terror")
        fate, riders = any(troop.fielded.fate for troop in troops), any(troop.mounted for troop in troops)
        settings = read_settings(rules, fate=fate, riders=False, siege=False, cover=False, courage=terror)
        settings.fall_strength = (
            rules["thrown-rider.strength"] if riders and rules.in_force("thrown-rider") else 0
        )
        quantities, fixed = (
            (*words.FIGHTING_QUANTITIES, words.COURAGE),
            dict.fromkeys(words.OF_A_SHOT, 0) | APART,
        )
        book = roster.pack(quantities, weather_setup.things, fixed, actors=2, for_kernel=False)
        observe_lasting(book, words.MOTION, words.STILL)
        duel_plans = []
        for weather, events in enumerate(weather_setup.weather_chart.weathers):
            observe_weather(book, weather, sandstorm=False, dark=events.eclipse)
            queries.begin_trial(book)
            rounds = range(1, 1 + min(2, self.max_rounds))
            plans = [
                self._round_plan(rules, book, settings, troops, side, n) for n in rounds for side in (0, 1)
            ]
            courage = _against_terror(rules, book, settings, troops, charger) if terror else Test(need=0)
            duel_plans.append(DuelPlan(plans=plans, courage=courage))
        setup = DuelSetup(
            settings=settings,
            weather_chart=weather_setup.weather_chart,
            duel_plans=duel_plans,
            fighters=[
                replace(t.fielded, might=might)
                for t, might in zip(troops, (self.a_might, self.b_might), strict=True)
            ],
            mounted=[troop.mounted for troop in troops],
            max_rounds=self.max_rounds,
        )
        metrics = up_to(self.metrics, rounds=self.max_rounds)
        small = self.max_rounds <= 10
        return Plan(
            PROGRAM,
            setup,
            metrics,
            cases=len(duel_plans),
            trials=1_000_000,
            try_exact=small,
            labels=[weather_setup.label],
        )

    def _model(self, side: str, rules: Rules) -> Fitted:
        with place(side):
            model = fit(getattr(self, side), rules)
        if getattr(self, f"{side}_might") > model.profile.might:
            raise InputError(f"{side}_might: {model.title} has only {model.profile.might} Might")
        if self.shielding in (side, "both") and not (model.has("shield") and rules.use("shielding")):
            raise InputError(f'shielding: {model.title} needs a shield, and the rule "shielding"')
        return model

    def _round_plan(
        self,
        rules: Rules,
        book: queries.PackedBook,
        settings: Settings,
        troops: list[Troop],
        side: int,
        number: int,
    ) -> RoundPlan:
        def is_so(key: str, of: int) -> bool:
            return getattr(self, key) in ("ab"[of], "both") and (
                number == 1 or key in ("shielding", "trapped")
            )

        def thing(of: int) -> int:
            return troops[of].fielded.thing + state_of(
                is_so("charging", of), is_so("charging", of), is_so("prone", of)
            )

        me, foe, stance, blow = troops[side], troops[1 - side].fielded, Stance(), Blow()
        queries.begin_action(book, side)
        queries.measure(book, words.TURN, number)
        queries.observe(book, words.MODEL, thing(side))
        queries.observe(book, words.TARGET, thing(1 - side))
        queries.observe(book, words.WEAPON, words.HAND_WEAPON if is_so("shielding", side) else me.hand_weapon)
        take_stance(stance, book, me.fielded, me.fielded.attacks, is_so("shielding", side))
        reckon_blow(blow, book, settings, stance.strength, foe)
        note_story(rules, book)
        queries.commit_action(book)
        trapped = is_so("trapped", side) and rules.use("trapping")
        banner = flies_banner(me, is_so("prone", side)) and rules.use("banners")
        return RoundPlan(stance=stance, blow=blow, prone=is_so("prone", side), trapped=trapped, banner=banner)


def _against_terror(
    rules: Rules, book: queries.PackedBook, settings: Settings, troops: list[Troop], charger: int
) -> Test:
    queries.begin_action(book, charger)
    queries.measure(book, words.TURN, 1)
    queries.observe(book, words.MODEL, troops[charger].fielded.thing)
    needs = reckon_courage(book, settings, troops[charger].fielded)
    note_story(rules, book)
    return needs
