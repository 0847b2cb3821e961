"""Verdicts on comparisons: who gains from a change, by how much, and where."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from steelyard.engine.intervals import Estimate
from steelyard.english import Name, capital, first_that_fits
from steelyard.names import listed
from steelyard.studies.grid_runs import Run
from steelyard.studies.verdicts import FAIR_EDGE, Judgement, judge
from steelyard.studies.words import certainties, numbers, patterns
from steelyard.studies.words.keys import Key
from steelyard.studies.words.patterns import Cell
from steelyard.studies.words.telling import Telling
from steelyard.studies.words.voice import variant_subject, with_variant

MOST_TOLD = 3
MOST_NAMED_AT_ONCE = 5
LOPSIDED = 0.8
"""Past this edge the first question about a change is whether it changes the winner."""
NO_DIFFERENCE = "make no practical difference"


def subject_of(variants: Sequence[str]) -> Name:
    return Name(listed(map(variant_subject, variants)), len(variants) > 1)


@dataclass(frozen=True)
class Changes:
    telling: Telling
    runs: Sequence[Run]
    """Those that are compared with a base."""

    def judged(self, run: Run) -> Judgement:
        return judge(self.telling.change(run).among(len(self.runs)), self.telling.margin)

    def sentences(self) -> list[str]:
        variants = {
            run.variant: [own for own in self.runs if own.variant == run.variant] for run in self.runs
        }
        if len(self.runs) == 1:
            return self._one(self.runs[0])
        if len(variants) == len(self.runs):
            return self._several()
        alike: dict[tuple[str, ...], list[str]] = {}
        for name in sorted(
            variants, key=lambda name: -sum(abs(self.telling.change(run).value) for run in variants[name])
        ):
            alike.setdefault(tuple(self._across(Name("they", True), variants[name])), []).append(name)
        said = [
            sentence
            for names in list(alike.values())[:MOST_TOLD]
            for sentence in self._in_short_then_in_full(subject_of(names), variants[names[0]])
        ]
        return said + self._largest()

    def _in_short_then_in_full(self, subject: Name, runs: Sequence[Run]) -> list[str]:
        ways = [capital(way) for way in self._across(subject, runs)]
        short = [
            *ways,
            *map(
                capital,
                self._across(Name("the changes", True) if subject.is_plural else Name("the change"), runs),
            ),
        ]
        lead = first_that_fits(short)
        return [lead] + [
            capital(self._across(Name("they", True) if subject.is_plural else Name("it"), runs)[0])
        ] * (lead not in (ways[0], short[len(ways)]))

    def _effect(self, judged: Judgement) -> str:
        return (
            self.telling.voice.effect(self.telling.metric, judged is Judgement.DOWN)
            if judged.has_sign
            else NO_DIFFERENCE
        )

    def _one(self, run: Run) -> list[str]:
        telling, subject, judged = self.telling, subject_of([run.variant]), self.judged(run)
        change, base = telling.change(run), telling.base_of(run)
        if math.isnan(change.value):
            about = telling.voice.subject(telling.metric)
            return [f"{subject} cannot be compared: {about} has no value in one of the cases."]
        if run.job.played == base.job.played:
            return [
                f"{subject} changes nothing here, since no part of it comes into play.",
                *self._unchanged(run),
            ]
        if change.value == change.half_width == 0:
            return [
                f"{subject} leaves {telling.voice.subject(telling.metric)} just as it is.",
                *self._unchanged(run),
            ]
        if judged is Judgement.UNSURE:
            whom = "helps either side" if telling.metric.rivals else "makes a difference"
            return [
                f"It is too close to call whether {subject} {whom}.",
                self.before_and_after(run),
                "More trials would tell.",
            ]
        effect = self._effect(judged)
        lead = first_that_fits([f"{subject:{effect}}.", f"{Name('The change'):{effect}}."])
        return [self._new_winner() or lead, self.before_and_after(run), *self._why_nil([base, run])]

    def _unchanged(self, run: Run) -> list[str]:
        telling = self.telling
        if not telling.is_battle and certainties.is_certain(telling.metric, telling.level(run)):
            return certainties.certainty(telling.voice, run, telling.metric)
        return [f"{capital(telling.tell(run, telling.shown))} either way."]

    def _why_nil(self, runs: Sequence[Run]) -> list[str]:
        telling = self.telling
        nil = [run for run in runs if telling.level(run).value == 0 and not telling.is_battle]
        return [certainties.reason_in(telling.where(run), run, telling.metric) for run in nil[:1]]

    def before_and_after(self, run: Run, opening: str = "") -> str:
        """In a battle, it is the wins of the side that gains."""
        telling, base = self.telling, self.telling.base_of(run)
        metric = telling.shown
        if telling.is_battle and telling.change(run).value < 0:
            metric = run.metric("b_wins") or metric
        before, after, change = (
            telling.level(base, metric),
            telling.level(run, metric),
            telling.change(run, metric),
        )
        way = (
            "against"
            if not self.judged(run).has_sign or not change.value
            else "up from"
            if change.value > 0
            else "down from"
        )
        was = (
            "without it"
            if base.variant == run.variant.replace("with ", "without ", 1)
            else with_variant(base.variant)
        )
        told = f"{telling.tell(run, metric, beside=before)}, {way} {numbers.spoken(metric, before, beside=after)} {was}"
        return capital(f"{opening}{told}{numbers.give_or_take(metric, change, change=True)}.")

    def _largest(self) -> list[str]:
        felt = [run for run in self.runs if self.judged(run).has_sign]
        if not felt:
            telling = self.telling
            most = max(max(abs(change.low), abs(change.high)) for change in map(telling.change, self.runs))
            if not most:
                return ["No part of it comes into play."] * all(
                    run.job.played == telling.base_of(run).job.played for run in self.runs
                )
            return [
                f"Any change is under {telling.voice.amount(telling.metric, numbers.exact(most * 1.1), change=True)}."
            ]
        run = max(felt, key=lambda run: abs(self.telling.change(run).value))
        by_variant = len({own.variant for own in self.runs}) > 1
        return [self.before_and_after(run, f"The change is largest {self.telling.where(run, by_variant)}: ")]

    def _several(self) -> list[str]:
        """Several variants in one case."""
        ranked = sorted(self.runs, key=lambda run: -abs(self.telling.change(run).value))
        groups: dict[Judgement, list[str]] = {}
        for run in ranked:
            groups.setdefault(self.judged(run), []).append(run.variant)
        unsure = groups.pop(Judgement.UNSURE, [])
        doubt = [f"It is too close to call for {subject_of(unsure)}."] * bool(unsure)
        if not groups:
            return [
                "It is too close to call whether any of the changes makes a difference.",
                *self._largest(),
            ]
        named = [f"{subject_of(names):{self._effect(judged)}}" for judged, names in groups.items()]
        counts = [
            f"{Name(str(len(names)), len(names) > 1):{self._effect(judged)}}"
            for judged, names in groups.items()
        ]
        first, (judged, names) = "", next(iter(groups.items()))
        most, next_most = map(self.telling.change, ranked[:2])
        stands_out = abs(most.value) - abs(next_most.value) > math.hypot(
            most.half_width, next_most.half_width
        )
        if judged.has_sign and len(self.runs) > 2 and stands_out:
            effect = format(Name("it"), self._effect(judged))
            first = f"Of {len(self.runs)} changes, {subject_of(names[:1])} does most: {effect}."
        whole = f"{'; '.join(named)}."
        ways = [whole, first] if len(self.runs) <= MOST_NAMED_AT_ONCE else [first, whole]
        lead = self._new_winner() or first_that_fits(
            [*ways, f"Of {len(self.runs)} changes, {listed(counts)}."]
        )
        in_the_lead = [run for run in ranked if variant_subject(run.variant) in lead]
        size = [self.before_and_after(ranked[0])] if in_the_lead == ranked[:1] else self._largest()
        if len(groups) == 1 and not unsure and len(names) > MOST_TOLD:
            return [lead, *size, *[f"All {len(names)} do, to some degree."] * (lead == first)]
        return [lead, *size, *[whole] * (lead != whole), *doubt]

    def _new_winner(self) -> str:
        telling = self.telling
        before = telling.level(telling.base_of(self.runs[0]))
        if not telling.is_battle or abs(before.value) < LOPSIDED:
            return ""
        turned = [run.variant for run in self.runs if _is_turned(before, telling.level(run))]
        winner, loser = (telling.voice[side] for side in ("ab" if before.value > 0 else "ba"))
        if not turned:
            return f"None of the {len(self.runs)} changes takes the win from {winner}." * (len(self.runs) > 1)
        some = Name(f"{len(turned)} of the {len(self.runs)} changes", len(turned) > 1)
        return first_that_fits(f"{own:give} the win to {loser}." for own in (subject_of(turned), some))

    def _across(self, subject: Name, runs: Sequence[Run]) -> list[str]:
        """Ways to tell one variant's pattern, the fullest first."""
        judged = [self.judged(run) for run in runs]
        kinds = [own for own in (Judgement.UP, Judgement.DOWN) if own in judged]
        kinds.sort(key=lambda own: -judged.count(own))
        if set(judged) == {Judgement.UNSURE}:
            return [f"It is too close to call whether {subject:make} a difference in any case."]
        if not kinds:
            unsure = judged.count(Judgement.UNSURE)
            where = (
                f"in {len(runs) - unsure} of {len(runs)} cases; the rest are too close to call"
                if unsure
                else "in any case"
            )
            return [f"{subject:{NO_DIFFERENCE}} {where}."]
        cells = [
            Cell(run.swept, None if own is Judgement.UNSURE else own)
            for run, own in zip(runs, judged, strict=True)
        ]
        key, groups = patterns.explained_by(self.telling.keys, cells) or (None, {})
        if len(set(judged)) == 1:
            side = next((own for own in self.telling.keys if self._is_rival(own)), None)
            effect = self._effect(kinds[0])
            if side and effect == f"help {self.telling.voice[side.side]}":
                effect = "help every force tried"
            return [f"{subject:{effect}} in every case."]
        counts = self._clauses(
            subject, {own: f"in {judged.count(own)} of {len(runs)} cases" for own in kinds}
        )
        if not key or not all(own in groups for own in kinds):
            return [counts]
        if self._is_rival(key):
            return [self._by_troops(subject, key, {own: groups[own] for own in kinds}), counts]
        places = dict(zip(kinds, key.wheres(groups[own] for own in kinds), strict=True))
        only = len(kinds) == 1 and Judgement.SAME in groups
        return [self._clauses(subject, {own: "only " * only + at for own, at in places.items()}), counts]

    def _is_rival(self, key: Key) -> bool:
        voice, metric = self.telling.voice, self.telling.metric
        return bool(key.side) and key.side in (voice.rival_key(metric, False), voice.rival_key(metric, True))

    def _by_troops(self, subject: Name, key: Key, groups: dict[Judgement, list[object]]) -> str:
        """Where the sweep changes one side's troops, it is they who gain or lose."""
        voice, metric = self.telling.voice, self.telling.metric
        verbs = {
            own: "help" if voice.rival_key(metric, own is Judgement.DOWN) == key.side else "hurt"
            for own in groups
        }
        clauses = [
            f"{subject.verb(verbs[own])} {listed(map(key.name, values))}" for own, values in groups.items()
        ]
        return f"{subject} {', and '.join(clauses)}."

    def _clauses(self, subject: Name, places: dict[Judgement, str]) -> str:
        (first, at), *rest = places.items()
        said = f"{subject:{self._effect(first)}} {at}"
        for judged, at in rest:
            gainer = self.telling.voice.gainer(self.telling.metric, judged is Judgement.DOWN)
            said += (
                f", and {gainer or subject.verb('lower it' if judged is Judgement.DOWN else 'raise it')} {at}"
            )
        return f"{said}."


def _is_turned(before: Estimate, after: Estimate) -> bool:
    return judge(after, FAIR_EDGE).has_sign and before.value * after.value < 0
