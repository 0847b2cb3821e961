"""A finished weighing as an `Answer`, put together from the files beside this one."""

from typing import Any

from steelyard.english import capital
from steelyard.files.text import read_text
from steelyard.studies.answers import Answer, ForceShown
from steelyard.studies.armies import points_of
from steelyard.studies.doubts.checking import Finding
from steelyard.studies.provenance import provenance
from steelyard.studies.variants import Job
from steelyard.studies.weighing import figures, never, rows, set_up_words
from steelyard.studies.weighing.arena import Arena
from steelyard.studies.weighing.checks import Reading
from steelyard.studies.weighing.findings import findings
from steelyard.studies.weighing.subject import VERSIONS, WITH, WITHOUT
from steelyard.studies.weighing.weighing import Weighing
from steelyard.studies.weighing.words import Words
from steelyard.studies.what_matters import NO, PERHAPS, YES
from steelyard.studies.words.sides import troops_in_words
from steelyard.studies.words.voice import Voice


def answer_of(found: Weighing, arena: Arena) -> Answer:
    words, standings, options = Words(found), found.standings, arena.options
    tables = figures.tables(words)
    each = f"{found.trials:,} {words.games} for each pairing on average, without it and with it, seed {options.seed}"
    method = f"{each}. A give or take (±) holds 19 times in 20."
    notes = [
        "A draw counts as half a game for each army.",
        f"{sum(arena.played):,} games were played in all.",
    ]
    example = found.example
    answer = Answer.model_construct(
        **_inputs(found, arena),
        ask="weigh",
        title=f"Who gains from {words.rule}?",
        says=set_up_words.the_rule(words),
        setting=found.subject.name,
        conditions=list(set_up_words.how_set_up(words, options.play)) if found.bouts else [],
        verdict=" ".join(words.verdict() if standings else never.verdict(words)),
        findings=findings(words, standings) if standings else [],
        hints=[] if standings else [never.what_to_pass(found)],
        rule_text=read_text(found.subject.path),
        replay_command=example.command if example else "",
        seed=options.seed,
        play=options.play,
        trials=sum(arena.played),
        method=method if standings else "There is nothing to measure.",
        notes=notes if standings else [],
        swept=list(rows.KEYS),
        rows=list(rows.rows(words)),
        tables=tables,
        key_tables=tables,
        chart=figures.heat_map(words),
        matters=_what_matters(found),
    )
    answer._example = (example.job, example.seed, example.trial) if example else None
    return answer


def _inputs(found: Weighing, arena: Arena) -> dict[str, Any]:
    subject, names = found.subject, ("without", "with")
    jobs: dict[str, list[Job]] = {
        f"{names[at]} {subject.name}": [bout.matches[at].job for bout in found.bouts]
        or [found.any_job(at, arena.builder)]
        for at in VERSIONS
    }
    every = [job for own in jobs.values() for job in own]
    fields = provenance(Voice.of(every[-1:]), jobs, to_play=every[-1:])
    del fields["conditions"]
    forces = []
    for own in found.entrants:
        lists = {"": WITHOUT} | ({", with it": WITH} if own.lists[WITH] != own.lists[WITHOUT] else {})
        for name, at in lists.items():
            troops = troops_in_words(subject.game, subject.rules[at], own.lists[at], as_numbers=True)
            points = round(points_of(subject.game, subject.rules[at], own.lists[at]), 1)
            forces.append(
                ForceShown(
                    key=own.name.bare, name=capital(own.name.bare) + name, troops=troops, points=points
                )
            )
    for at, inputs in zip(VERSIONS, fields["variants"].values(), strict=True):
        inputs["armies"] = {
            own.name.bare: [entry.plain() for entry in own.lists[at]] for own in found.entrants
        }
    warnings = dict.fromkeys(warning for job in every for warning in job.rules.warnings)
    return fields | {"forces": forces, "warnings": [*warnings, *found.warnings]}


def _what_matters(found: Weighing) -> dict[str, str]:
    """A reading matters here if it overturns the answer."""
    matters: dict[str, str] = {}
    for check in found.readings:
        assert isinstance(check.case, Reading)
        told = {Finding.HOLDS: NO, Finding.OPEN: PERHAPS}.get(check.finding, YES)
        matters[check.case.key] = max(matters.get(check.case.key, NO), told)
    return matters
