"""Everything that users may rely on, a line each. Run at a release, it prints what later versions must keep."""

import inspect

import typer

import steelyard as sy
from steelyard import dice
from steelyard.api.kinds import GAMES, KINDS
from steelyard.api.replay import Replay
from steelyard.api.result import Results
from steelyard.cli.main import app
from steelyard.files.shipped import shipped
from steelyard.rulebook import book


def parameters(name, function):
    """Each argument with its place, and with whether it can be left out."""
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        is_positional = parameter.kind == parameter.POSITIONAL_OR_KEYWORD
        yield f"argument {name} {parameter.name}" + f" at {place}" * is_positional
        if parameter.default is not parameter.empty:
            yield f"optional {name} {parameter.name}"


def python_names():
    for name in sy.__all__:
        yield f"name {name}"
        if inspect.isfunction(function := getattr(sy, name)):
            yield from parameters(name, function)
    for name in ("Purpose", "roll", "passes", "nth", "fork", "tell"):
        yield from parameters(f"dice.{name}", getattr(dice, name))
    for owner in (sy.Result, Results, Replay):
        for name, member in inspect.getmembers(owner):
            if not (name.startswith("_") or hasattr(list, name)):
                yield f"member {owner.__name__}.{name}"
                if inspect.isfunction(member):
                    yield from parameters(f"{owner.__name__}.{name}", member)


def flags():
    for name, command in typer.main.get_command(app).commands.items():
        yield f"command {name}"
        yield from (f"flag {name} {flag}" for one in command.params for flag in one.opts if flag[0] == "-")


def kinds():
    for name, kind in KINDS.items():
        for key, about in kind.model_fields.items():
            yield f"key {name} {key}"
            if not about.is_required():
                yield f"optional key {name} {key}"
        yield from (f"metric {name} {metric.name}" for metric in kind.metrics)
        yield from (f"curve {name} {curve.name}" for curve in kind.curves)


def file_keys():
    for form in (book.Book, book.Rule, book.Part, book.SettingForm):
        yield from (f"book key {form.__name__} {key}" for key in form.model_fields)
    for folder in ("rules", "studies", "battlefields"):
        yield from (f"shipped {folder} {name}" for name in shipped(folder))
    for name, game in GAMES.items():
        books = [path for path in shipped("rules").values() if book.read_book(path).game == name]
        rules, vocabulary = game.rules(books), game.vocabulary
        yield from (f"profile key {name} {key}" for key in game.profile.model_fields)
        yield from (f"profile {name} {profile}" for profile in rules.profiles)
        yield from (f"rule {name} {rule}" for rule in rules.stack.rules | rules.stack.left_out)
        yield from (f"setting {name} {setting.key}" for setting in rules.stack.settings.values())
        yield from (f"fact {name} {fact}" for fact in [*vocabulary.facts, *vocabulary.aliases])
        yield from (f"quantity {name} {quantity}" for quantity in vocabulary.quantities)
        for sort, form in vocabulary.definitions.items():
            yield from (f"definition {name} {sort} {key}" for key in form.model_fields)


def surface():
    return [*python_names(), *flags(), *kinds(), *file_keys()]


if __name__ == "__main__":
    print("\n".join(surface()))
