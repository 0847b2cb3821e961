"""How often each weather is rolled."""

from fractions import Fraction

from steelyard.dice.exact import odds
from steelyard.engine.weather_charts import pack_chart, roll_weather
from steelyard.rulebook.rules import Rules


def chances_on(rules: Rules, chart: str) -> dict[str, Fraction]:
    packed = pack_chart(rules, chart)
    return {packed.names[at]: chance for at, chance in odds(lambda dice: roll_weather(dice, packed)).items()}
