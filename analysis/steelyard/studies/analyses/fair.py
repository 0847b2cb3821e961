"""The number of models, or the setting, that makes a scenario even."""

import math
from functools import partial
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from steelyard.errors import InputError, place
from steelyard.files.forms import Form
from steelyard.studies.analyses.context import AnalysisContext
from steelyard.studies.analyses.fair_words import AMOUNT, FairWords
from steelyard.studies.analyses.roots import Root, find_root
from steelyard.studies.analyses.style_ranges import HEADING, Found, StyleRange, cells_of, moves_of
from steelyard.studies.answers import Answer, Chart
from steelyard.studies.charting import interval_note, panel
from steelyard.studies.doubts.findings import grounds_by_variant
from steelyard.studies.tables import table
from steelyard.studies.variants import BASE, Job, Variant
from steelyard.studies.words import numbers
from steelyard.studies.words.keys import Key
from steelyard.studies.words.voice import Voice, variant_name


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
        every = {name: self._found(variant) for name, variant in self.variants.items()}
        ranges = {
            name: StyleRange.of(found.root.at.value, moves)
            for name, (found, _) in every.items()
            if (moves := moves_of(context, found)) is not None
        }
        context.voice = Voice.of([found.run.job for found, _ in every.values()])
        varied, rows, lines = Key(context.voice, key, self.keys.between), [], []
        for name, (found, value) in every.items():
            root, fresh, by_style = found.root, found.run.mean(metric), ranges.get(name)
            rows += [
                context.row(
                    name, root.at, root.trials, "fair", **{key: None}, **cells_of(by_style, bool(ranges))
                ),
                context.row(
                    name, fresh, found.run.measured.trials, **{key: value}, **cells_of(None, bool(ranges))
                ),
            ]
            ends = [numbers.brief(AMOUNT, root.at), *[str(by_style or "")] * bool(ranges)]
            lines.append(
                [*[variant_name(name)] * (len(every) > 1), *ends, f"{value:g}", numbers.brief(metric, fresh)]
            )
        header = [
            *["Case"] * (len(every) > 1),
            varied.heading,
            *[HEADING] * bool(ranges),
            "To play",
            f"Then: {context.voice.heading(metric)}",
        ]
        curves = {
            variant_name(name) * (len(every) > 1): found.root.curve for name, (found, _) in every.items()
        }
        mark = rows[0]["value"] if len(every) == 1 else None
        plot = panel(
            context.voice,
            "lines",
            curves,
            metric,
            along=varied.heading,
            level=self.target,
            band=context.fair_margin,
            mark=mark,
        )
        aim = "even" if context.is_battle else "on target"
        caption = f"The grey band counts as {aim}. {interval_note(sum(context.counts), 'Coloured bands')}"
        return context.answer(
            "fair",
            FairWords(context, varied, self.target, every, ranges).sentences(),
            rows,
            [table(header, lines, labels=int(len(every) > 1))],
            Chart(panels=[plot], caption=caption),
            grounds_by_variant({name: [found.run] for name, (found, _) in every.items()}),
            jobs=self.jobs,
            to_play=[next(iter(every.values()))[0].run.job],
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
