"""The number of models, or the setting, that makes a scenario even."""

import math
from functools import partial
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from steelyard.engine.contract import Metric
from steelyard.engine.intervals import Estimate
from steelyard.errors import InputError, place
from steelyard.files.forms import Form
from steelyard.studies import wording
from steelyard.studies.analyses.context import AnalysisContext
from steelyard.studies.analyses.roots import Root, find_root
from steelyard.studies.analyses.style_ranges import HEADING, Found, StyleRange, cells_of, moves_of
from steelyard.studies.answers import Answer, Chart
from steelyard.studies.charting import axis_title, interval_note, panel
from steelyard.studies.doubts.findings import grounds_by_variant
from steelyard.studies.tables import table
from steelyard.studies.variants import BASE, Job, Variant
from steelyard.studies.verdicts import Judgement, capital, judge


def _ends(written: Any) -> Any:
    return written.replace("..", ",").split(",") if isinstance(written, str) else written


Bound = Annotated[float, Field(ge=-1e6, le=1e6)]


class FairKeys(Form):
    vary: str
    between: Annotated[tuple[Bound, Bound], BeforeValidator(_ends)]
    target: float | None = None
    variants: dict[str, Variant] = Field(default_factory=dict)


class Fair:
    def __init__(self, context: AnalysisContext, keys: FairKeys) -> None:
        self.context, self.keys, self.variants = context, keys, keys.variants or {BASE: Variant()}
        low, high = keys.between
        if low >= high:
            raise InputError("between: give the lower end first")
        if keys.target is None and not context.is_battle and context.metric.unit:
            raise InputError(
                f"target: say what {context.metric.name} should come to, since only a battle or a chance can be even"
            )
        self.target = keys.target if keys.target is not None else 0.0 if context.is_battle else 0.5
        with place("vary"):
            self.jobs = {
                name: [self._job(variant, end) for end in keys.between]
                for name, variant in self.variants.items()
            }
        takes_fractions = context.job_if_allowed(next(iter(self.variants.values())), {keys.vary: low + 0.5})
        self.whole = low.is_integer() and high.is_integer() and not takes_fractions
        self.parts = 8 * len(self.variants)

    def _job(self, variant: Variant, value: float) -> Job:
        return self.context.job(
            variant, {self.keys.vary: int(value) if value == int(value) else round(value, 6)}
        )

    def _found(self, variant: Variant) -> tuple[Found, float]:
        """The fair value, and the value to play, which is tried on fresh dice."""
        job_at = partial(self._job, variant)
        root = find_root(self.context, job_at, self.keys.between, self.whole, self.target)
        fresh = self.context.measure([job_at(value := self._usable(root))], "confirm")
        return Found(root, fresh.run(0), job_at, self.target, self.whole), value

    def answer(self) -> Answer:
        context, key, metric = self.context, self.keys.vary, self.context.metric
        amount, sentences, rows, lines, curves = Metric(key, "", unit=key), [], [], [], {}
        every = {name: self._found(variant) for name, variant in self.variants.items()}
        ranges = {
            name: StyleRange.of(found.root.at.value, moves)
            for name, (found, _) in every.items()
            if (moves := moves_of(context, found)) is not None
        }
        for name, (found, value) in every.items():
            root, fresh, by_style = found.root, found.run.mean(metric), ranges.get(name)
            said = self._verdict(root, amount, value, fresh, by_style)
            sentences.append(f'With "{name}", {said}' if len(self.variants) > 1 else capital(said))
            rows += [
                context.row(
                    name, root.at, root.trials, "fair", **{key: None}, **cells_of(by_style, bool(ranges))
                ),
                context.row(
                    name, fresh, found.run.measured.trials, **{key: value}, **cells_of(None, bool(ranges))
                ),
            ]
            ends = [wording.in_full(amount, root.at), *[str(by_style or "")] * bool(ranges)]
            lines.append([name, *ends, f"{value:g}", wording.in_full(metric, fresh)])
            curves[name] = root.curve
        mark = rows[0]["value"] if len(curves) == 1 else None
        plot = panel(
            "lines",
            curves,
            metric,
            along=axis_title(context.scenario, key),
            level=self.target,
            band=context.fair_margin,
            mark=mark,
        )
        caption = f"{metric.says} The grey band counts as even.{interval_note(sum(context.counts), 'Bands')}"
        header = [
            "variant",
            f"fair {key}",
            *[HEADING] * bool(ranges),
            "to play",
            f"{metric.name} there, on fresh dice",
        ]
        return context.answer(
            "fair",
            " ".join(sentences),
            rows,
            [table(header, lines)],
            Chart(panels=[plot], caption=caption),
            grounds_by_variant({name: [found.run] for name, (found, _) in every.items()}),
            jobs=self.jobs,
            varied=[key],
            swept=[key],
        )

    def _usable(self, root: Root) -> float:
        nearest = min(root.curve, key=lambda point: abs(point[1].value - self.target))[0]
        if math.isnan(root.at.value):
            return nearest
        low, high = self.keys.between
        return min(
            max(round(root.at.value, 0 if self.whole else 2 - math.floor(math.log10(high - low))), low), high
        )

    def _verdict(
        self, root: Root, amount: Metric, value: float, fresh: Estimate, by_style: StyleRange | None
    ) -> str:
        context, (low, high), margin = self.context, self.keys.between, self.context.fair_margin
        key, name = self.keys.vary, wording.title_of(context.metric)
        judged = judge(fresh.scaled(1, -self.target), margin)
        is_off = abs(fresh.value - self.target) - fresh.half_width > margin
        there = f"{name} of {wording.in_full(context.metric, fresh)} on fresh dice"
        there = f"{'an' if there[0] in 'aeiou' else 'a'} {there}"
        again = " It crosses more than once, and this is one of the places." * (root.crossings > 1)
        styles = f" {by_style.sentence()}" if by_style else ""
        if math.isnan(root.at.value) and judged is Judgement.UNSURE:
            return (
                f"no value of {key} from {low:g} to {high:g} was seen to bring {name} to {self.target:g}, but "
                f"{value:g} may: it gives {there}. More trials or a wider range would tell."
            )
        if math.isnan(root.at.value):
            nearly = "is within the margin, though" if judged is Judgement.SAME else "is nearest"
            return (
                f"no value of {key} from {low:g} to {high:g} brings {name} to {self.target:g}. "
                f"{value:g} {nearly}, with {there}."
            )
        if is_off:
            return (
                f"no value of {key} is fair: {name} leaps past {self.target:g} near "
                f"{wording.figure(amount, root.at)}, and {value:g} gives {there}.{again}{styles}"
            )
        sure = (
            ""
            if judged is Judgement.SAME
            else f", which more trials would be needed to place within {margin:g}"
        )
        return (
            f"the fair {key} is {wording.in_full(amount, root.at)}.{styles} "
            f"Play {value:g}: that gives {there}{sure}.{again}"
        )
