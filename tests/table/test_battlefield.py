"""A battlefield or a force that cannot be played is refused, in words that say why."""

import pytest

import steelyard as sy
from helpers import plan_of
from stage import MAN, ORC

SOUTH = '{ name = "south", rectangle = [0, 0, 48, 12] }'


def prepare(a=MAN, b=ORC, **keys):
    return plan_of(sy.Skirmish(a=a, b=b, **keys))


def written(folder, body):
    path = folder / "field.toml"
    path.write_text(f"format = 1\n{body}\n")
    return path


def feature(keys):
    return f"terrain = [{{ {keys} }}]"


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("terrain = [", "field.toml"),
        ("terain = []", "terain.*terrain"),
        ("size = [48, 0]", "size"),
        ("size = [48, nan]", "size"),
        ('time = "dusk"', "time.*dusk"),
        (feature('kind = "wods", circle = [9, 9, 3]'), "wods.*woods"),
        (feature("circle = [9, 9, 3]"), "kind"),
        (feature('kind = "woods"'), "one shape"),
        (feature('kind = "woods", circle = [9, 9, 3], rectangle = [0, 0, 4, 4]'), "one shape"),
        (feature('kind = "woods", rectangle = [9, 9, 3, 3]'), "west, south, east, north"),
        (feature('kind = "woods", circle = [9, 9, -3]'), "circle"),
        (feature('kind = "woods", polygon = [[0, 0], [9, 9]]'), "polygon"),
        (feature('kind = "wall", line = [[0, 0]]'), "line"),
        (feature('kind = "ford", circle = [9, 9, 3], height = 2'), "height: ford has none"),
        (feature('kind = "wall", circle = [9, 9, 3], width = 2'), "width: only a line"),
        (feature('kind = "woods", circle = [90, 90, 3]'), r"terrain 1 \(woods\) is off the table"),
        (feature('kind = "rock", rectangle = [0, 0, 48, 12]'), 'not fit in the zone "south"'),
        ("objective = [{ at = [49, 9] }]", "objective is off the table, which is 48 by 48"),
        (f"zone = [{SOUTH}]", "two or more"),
        (f"zone = [{SOUTH}, {SOUTH}]", "different names"),
        (f'zone = [{SOUTH}, {{ name = "hill", rectangle = [0, 40, 48, 50] }}]', '"hill" is off the table'),
        (f'zone = [{SOUTH}, {{ name = "hill", rectangle = [0, 11, 48, 20] }}]', '"south" and "hill" overlap'),
    ],
)
def test_a_bad_file_is_refused(tmp_path, body, message):
    with pytest.raises(sy.InputError, match=f"(?s){message}"):
        prepare(battlefield=written(tmp_path, body))


@pytest.mark.parametrize(
    ("body", "key"), [("size = [48]", "size"), (feature('kind = "woods", circle = [9, 9]'), "circle")]
)
def test_a_list_that_is_too_short_is_refused(tmp_path, body, key):
    with pytest.raises(sy.InputError, match=key):
        prepare(battlefield=written(tmp_path, body))


@pytest.mark.parametrize("content", [b"", b"format = 2", b"\xff\xfe\x00\x01", b"format = 1\nsize = 3"])
def test_the_error_names_the_file(tmp_path, content):
    path = tmp_path / "field.toml"
    path.write_bytes(content)
    with pytest.raises(sy.InputError, match=r"field\.toml"):
        prepare(battlefield=path)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"battlefield": "rivr"}, "rivr.*river"),
        ({"battlefield": "missing.toml"}, "missing.toml"),
        ({"size": "wide"}, "size.*72x48"),
        ({"size": "2x2"}, "size"),
        ({"a_zone": "east"}, "a_zone.*east"),
        ({"a_zone": "north", "b_zone": "north"}, "b_zone.*north"),
        ({"a_tactics": "evade"}, "a_tactics.*evasion"),
        ({"a": f"1001 {MAN}", "size": "300x48"}, "1,?000"),
        ({"b": f"600 {ORC}, 401 Moria Goblin", "size": "300x48"}, "b: .*1,000 models, and this has 1,001"),
        ({"a": f"500 {MAN}"}, 'a: 500 models do not fit in the zone "south", which is 48 by 12'),
        ({"b": "Mûmak", "size": "12x12"}, 'b: .*not fit in the zone "north"'),
    ],
    ids=str,
)
def test_a_scenario_that_does_not_suit_its_table_is_refused(keys, message):
    with pytest.raises(sy.InputError, match=f"(?s){message}"):
        prepare(**keys)


def test_there_is_no_holding_without_an_objective(tmp_path):
    with pytest.raises(sy.InputError, match=r"b_goal: .*no objective"):
        prepare(battlefield=written(tmp_path, ""), b_goal="hold")


def test_a_thousand_models_deploy_on_a_table_with_room():
    assert prepare(f"1000 {MAN}", size="300x48").setup.sides[0].count == 1000
