"""A replay as one HTML page that needs nothing else. Users' text reaches it only as JSON data."""

import json
from dataclasses import asdict
from pathlib import Path

from steelyard.engine.scenes import Film
from steelyard.figures.maps import GROUND, INKS, SCENERY, SIDES, colour_key
from steelyard.studies.replay import ReplayLog


def animation(replay: ReplayLog, film: Film) -> str:
    told, summaries = replay.told, replay.turn_summaries
    ends = [frame.lines_told for frame in film.frames[:-1]] + [len(told)]
    frames = [
        asdict(frame) | {"log": "\n".join(filter(None, told[start:end])).strip("\n"), "summary": summary}
        for frame, summary, start, end in zip(film.frames, summaries, [0, *ends], ends, strict=False)
    ]
    data = {
        "result": replay.result,
        "counts": replay.counts,
        "setting": " ".join(replay.head),
        **{key: value for key, value in vars(film).items() if key in ("size", "unit", "sides")},
        "marks": list(film.marks_shown.items()),
        "swatches": list(colour_key(film).items()),
        "patches": list(map(asdict, film.patches)),
        "frames": frames,
        "colours": {"ground": GROUND, "scenery": SCENERY, "sides": SIDES, "inks": INKS},
    }
    rounded = json.loads(json.dumps(data), parse_float=lambda number: round(float(number), 2))
    inert = json.dumps(rounded, separators=(",", ":")).replace("<", "\\u003c")
    return Path(__file__).with_name("animation.html").read_text(encoding="utf-8").replace('"DATA"', inert)
