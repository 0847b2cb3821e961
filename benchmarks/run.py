"""Print each benchmark as a row of a Markdown table. Name some, such as `shots`, to run only those."""

import importlib
import sys

BENCHMARKS = ("shots", "crossings", "melees", "encounters", "skirmishes")

if __name__ == "__main__":
    print("| Work, on one thread | Baseline | Rates | Ratio |\n|---|---|---|---|")
    for name in sys.argv[1:] or BENCHMARKS:
        for race in importlib.import_module(name).RACES:
            print(race.run(), flush=True)
