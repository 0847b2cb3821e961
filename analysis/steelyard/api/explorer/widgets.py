"""The explorer's building blocks. ipywidgets is imported only when one is made."""

import html
from collections.abc import Callable
from typing import Any

from steelyard.errors import InputError

LABEL_WIDTH = "11em"
WRAPPED_LABELS = """<style>
.steelyard-control { height: auto; min-height: 28px; align-items: center }
.steelyard-control > label.widget-label { white-space: normal; height: auto; line-height: 1.2 }
</style>"""
"""A long label would otherwise be cut short."""
SMALL_PRINT = "padding-left: 8px; line-height: 1.25; font-size: 0.9em; opacity: 0.75"


def widget(sort: str, *children: Any, **traits: Any) -> Any:
    try:
        import ipywidgets
    except ImportError:
        raise InputError(
            'the explorer needs ipywidgets. Install it with: pip install ".[notebooks]"'
        ) from None
    return getattr(ipywidgets, sort)(*children, **traits)


def control(sort: str, label: str, then: Callable[[], None], help: str = "", **traits: Any) -> Any:
    style = {"description_width": "0" if sort == "Checkbox" else LABEL_WIDTH}
    made = widget(sort, description=label, tooltip=help, style=style, layout={"width": "97%"}, **traits)
    made.observe(lambda _: then(), "value")
    return made.add_class("steelyard-control")


def text(words: str, tag: str = "span", style: str = "") -> str:
    """Users' words stay words."""
    return f'<{tag} class="mathjax_ignore tex2jax_ignore" style="{style}">{html.escape(words)}</{tag}>'


def with_help(made: Any, indent: str = LABEL_WIDTH) -> Any:
    """Its help is written under it, since nobody hovers on a tablet."""
    style = f"display: block; margin: -4px 0 4px {indent}; {SMALL_PRINT}"
    return widget("VBox", [made, *[widget("HTML", text(made.tooltip, style=style))] * bool(made.tooltip)])


def heading(words: str) -> Any:
    return widget("HTML", text(words, "b"))
