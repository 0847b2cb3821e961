"""A weighing as one HTML page that needs nothing else. Every piece of text is escaped on its way in."""

from collections.abc import Iterable
from html import escape
from pathlib import Path
from string import Template

from steelyard.english import capital, words_of
from steelyard.studies.answers import Answer, Cell, Panel, Table


def web_page(answer: Answer, version: str, title: str, replay: str) -> str:
    """`replay` is the page of the game to replay, if there is one."""
    (panel,), (armies, *further) = answer.chart.panels, answer.key_tables
    figures = [_heat_map(panel), _tag("p", answer.chart.caption, "small"), _scrolling(armies)]
    findings = [_tag("h2", topic.title) + _tag("p", topic.text) for topic in answer.findings]
    cautions = [_tag("p", f"Beware: {own}") for own in filter(None, [*answer.warnings, answer.left_out])]
    frame = f'<iframe title="A game to replay" sandbox="allow-scripts" srcdoc="{escape(replay)}"></iframe>'
    folded = {
        "The game to replay": frame * bool(replay) + _tag("pre", answer.replay_command),
        "The figures in full": "".join(map(_scrolling, further)),
        "The rule, as its file has it": _tag("pre", answer.rule_text),
        "The armies": _items(map(str, answer.forces)),
        "What was assumed": _items(capital(answer.in_words(own)) for own in answer.assumed),
        "To reproduce this": _tag("p", f"Steelyard {version}. Books: {answer.books}.")
        + _tag("pre", answer.command),
    }
    credits = (f"{capital(words_of(book.name))}: {book.credit}" for book in answer.credits if book.credit)
    return Template(Path(__file__).with_name("web_page.html").read_text(encoding="utf-8")).substitute(
        title=escape(title),
        says=_tag("p", answer.says),
        lead=escape(answer.lead),
        after_lead=escape(" ".join([answer.after_lead, *answer.hints])),
        body="".join([*figures * bool(findings), *findings, *cautions]),
        played=escape(" ".join([answer.how_set_up, answer.method, *answer.notes])),
        folded="".join(
            f"<details>{_tag('summary', name)}{own}</details>" for name, own in folded.items() if own
        ),
        credits=escape(" ".join(credits)),
    )


def html_table(table: Table) -> str:
    def row(cells: list[str], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    body = "".join(row(cells, "td") for cells in table.rows)
    return f"<table><caption>{escape(table.title)}</caption><thead>{row(table.header, 'th')}</thead>{body}</table>"


def _tag(name: str, text: str, sort: str = "") -> str:
    opening = f'{name} class="{sort}"' if sort else name
    return f"<{opening}>{escape(text)}</{name}>" * bool(text)


def _items(texts: Iterable[str]) -> str:
    items = "".join(_tag("li", text) for text in texts)
    return f"<ul>{items}</ul>" * bool(items)


def _scrolling(table: Table) -> str:
    return f'<div class="figures labels-{table.labels}">{html_table(table)}</div>'


def _heat_map(panel: Panel) -> str:
    """A table, and not a picture, so that its figures stay legible on a narrow screen."""
    from steelyard.figures.heat_cells import HeatCells

    cells = HeatCells(panel)

    def cell(point: list[Cell]) -> str:
        if point[1] is None:
            return "<td></td>"
        value, low, high = (float(own or 0) for own in point[1:])
        style = f"background: {cells.fill(value)}; color: {cells.ink(value)}"
        return f'<td style="{style}">{cells.written(value, low, high)}</td>'

    foes = "".join(f"<th>{_tag('span', str(point[0]))}</th>" for point in next(iter(panel.series.values())))
    rows = "".join(
        f"<tr>{_tag('th', name)}{''.join(map(cell, own))}</tr>" for name, own in panel.series.items()
    )
    head = f"{_tag('caption', panel.measure)}<thead><tr>{_tag('td', panel.along)}{foes}</tr></thead>"
    return f'<div class="heat"><table>{head}<tbody>{rows}</tbody></table></div>'
