"""Results as JSON: what `--format json` prints, and what is saved and loaded."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from pydantic import ValidationError

from steelyard.api.export import joined, titles_of
from steelyard.errors import InputError, place
from steelyard.files.forms import FORMAT, readable_format
from steelyard.files.text import read_text
from steelyard.studies.answers import Answer, PlainData, Row
from steelyard.version import VERSION

MOST_BYTES = 500_000_000


@dataclass(frozen=True)
class Saved:
    answers: Sequence[Answer]
    title: str = ""
    says: str = ""
    version: str = VERSION

    def as_json(self) -> str:
        data: dict[str, Any] = {
            "format": FORMAT,
            "version": self.version,
            "seed": self.answers[0].seed,
            "title": self.title,
            "says": self.says,
        }
        data["rows"] = joined(self.answers, [answer.rows for answer in self.answers])
        if any(answer.ask == "compare" for answer in self.answers):
            data["differences"] = joined(self.answers, [answer.differences for answer in self.answers])
        data["questions"] = [
            answer.model_dump(mode="json", exclude={"rows", "differences"}) for answer in self.answers
        ]
        return _written(data, 0) + "\n"


def _written(value: Any, depth: int) -> str:
    """A line for each row, and for each part of a question."""
    if isinstance(value, dict) and (depth == 0 or ("verdict" in value and "ask" in value)):
        return (
            "{\n"
            + ",\n".join(
                f"{' ' * (depth + 1)}{json.dumps(key)}: {_written(own, depth + 1)}"
                for key, own in value.items()
            )
            + "}"
        )
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return "[\n" + ",\n".join(" " * (depth + 1) + _written(own, depth + 1) for own in value) + "]"
    return json.dumps(value, ensure_ascii=False, allow_nan=False)


class _Figure(PlainData):
    """The fields that end every row."""

    metric: str
    value: float | None
    low: float | None
    high: float | None
    method: Literal["exact", "sampled"]
    trials: int


def _row(written: dict[str, Any], answer: Answer, where: str) -> Row:
    """A row with its keys put back in their usual order, which a program that rewrites JSON need not keep."""
    try:
        figure = _Figure.model_validate(written).model_dump()
    except ValidationError as error:
        raise _damaged(error, f"{where}: ") from None
    names = dict.fromkeys(["variant", *answer.swept, *written])
    return {name: written[name] for name in names if name in written.keys() - {"question", *figure}} | figure


def _damaged(error: ValidationError, where: str = "") -> InputError:
    fault = error.errors()[0]
    return InputError(
        f"this saved result is damaged at {where}{'.'.join(map(str, fault['loc']))}: {fault['msg']}"
    )


def read_saved(path: Path) -> Saved:
    text = read_text(path, MOST_BYTES)
    with place(path):
        try:
            data = json.loads(text)
            readable_format(data["format"])
            answers = [Answer.model_validate(question) for question in data["questions"]]
            for title, answer in zip(titles_of(answers), answers, strict=True):
                for part in ("rows", "differences"):
                    own = (row for row in data.get(part, []) if len(answers) == 1 or row["question"] == title)
                    setattr(
                        answer, part, [_row(row, answer, f"{part}, row {n}") for n, row in enumerate(own, 1)]
                    )
            return Saved(
                [answers[0], *answers[1:]], str(data["title"]), str(data["says"]), str(data["version"])
            )
        except InputError:
            raise
        except ValidationError as error:
            raise _damaged(error) from None
        except json.JSONDecodeError as error:
            raise InputError(f"not valid JSON: {error}") from None
        except (LookupError, TypeError, AttributeError, RecursionError, ValueError):
            raise InputError("this is not a result that Steelyard saved") from None
