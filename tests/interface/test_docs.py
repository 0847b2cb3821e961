"""The notebooks, and the commands and code that the README and the docs show, all run."""

import re
import runpy
import shlex
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from helpers import blocks, run_python
from steelyard.studies.armies import shipped_armies
from steelyard.studies.weighing import asking, weighing

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
MOST_TRIALS, FEW_FOR_A_WEIGHING = 100, 12


def with_few_trials(code):
    """These tests ask whether it runs, and not what it finds."""
    code = re.sub(r"(?m)^steelyard weigh \S+", rf"\g<0> --trials {FEW_FOR_A_WEIGHING}", code)
    code = re.sub(r"(sy.weigh\(.*trials=)[\d_]+", rf"\g<1>{FEW_FOR_A_WEIGHING}", code)
    return re.sub(r"(?<=trials[= ])\d[\d_]*", lambda count: str(min(int(count[0]), MOST_TRIALS)), code)


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/*.ipynb")), ids=lambda path: path.name)
def test_a_notebook_runs_and_is_stored_with_its_figures(path, tmp_path):
    notebook = nbformat.read(path, as_version=4)

    def pictures():
        return sum(
            "image/png" in output.get("data", {})
            for cell in notebook.cells
            for output in cell.get("outputs", [])
        )

    stored = pictures()
    for cell in notebook.cells:
        cell.source = with_few_trials(cell.source)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    assert pictures() == stored > 0


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    "page",
    [PAGES[0], *(pytest.param(own, marks=pytest.mark.slow) for own in PAGES[1:])],
    ids=lambda path: path.name,
)
def test_what_a_page_shows_runs(page, steelyard, monkeypatch):
    """A TOML block that begins with a file's name is saved under it, for the commands that follow."""
    monkeypatch.setattr(asking, "shipped_armies", lambda game: dict(list(shipped_armies(game).items())[-2:]))
    monkeypatch.setattr(weighing, "FEWEST_TRIALS", 10**6)  # counting dice compiles another kernel
    text, names = with_few_trials(page.read_text(encoding="utf-8")), {}
    for language, block in re.findall(r"```(\w+)\n(.*?)```", text, re.DOTALL):
        if language == "toml" and (name := re.match(r"# (\S+\.toml)", block)):
            Path(name[1]).parent.mkdir(exist_ok=True)
            Path(name[1]).write_text(block, encoding="utf-8")
        elif language == "python":
            run_python(block, names)
        elif language == "sh":
            for line in block.replace("\\\n", " ").splitlines():
                if line.startswith("steelyard ") and not line.startswith("steelyard report overview"):
                    done = steelyard(*shlex.split(line, comments=True)[1:])
                    assert done.status == 0, (line, done.err)
    for link in re.findall(r"\]\(([^)#:]+)[)#]", text):
        assert (page.parent / link).exists(), link


def test_the_readme_shows_the_rule_that_make_report_weighs():
    heading, rule = blocks("../README.md", "toml")[0].split("\n", 1)
    assert (ROOT / heading.removeprefix("# ")).read_text(encoding="utf-8") == rule
    assert heading.removeprefix("# ") in (ROOT / "Makefile").read_text(encoding="utf-8")


def test_the_pages_of_rules_match_the_books():
    for path, text in runpy.run_path(str(ROOT / "docs/generate.py"))["pages"]().items():
        assert path.read_text(encoding="utf-8") == text, "run make docs"
