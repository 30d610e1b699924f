"""A subject with the design in the file design.json: see design.h. A step takes about a nanosecond."""

import json
import math
import re
from typing import Any, Callable, Iterator

NS_PER_TURN = 30
Part = dict[str, Any]

with open("design.json", encoding="utf-8") as file:
    DESIGN = json.load(file)


def last_step(k: float, ratio: float) -> float:
    return 0 if k < 4 else 4 * ratio ** math.floor(math.log(k / 4) / math.log(ratio))


def curve(part: Part, k: float, size: int) -> float:
    """As in steps.c, by the number of its shape."""
    ratio, limit, exponent = (float(part[name]) for name in ("ratio", "limit", "exponent"))
    levels = math.ceil(math.log2(k))
    shapes: list[Callable[[], float]] = [
        lambda: 0,
        lambda: k,
        lambda: k * levels - (1 << levels) + 1,
        lambda: min(k, limit) * (k - min(k, limit) / 2),
        lambda: last_step(k, ratio) * ratio / (ratio - 1),
        lambda: 2 * k - bin(int(k)).count("1"),
        lambda: k * k / 2 if size <= limit else 0,
        lambda: math.pow(k, exponent),
        lambda: math.pow(last_step(k, ratio), exponent),
        lambda: min(math.pow(ratio, min(k, 200)), limit or math.inf),
    ]
    return shapes[part["shape"]]()


def turns(part: Part, data: bytes) -> Iterator[int]:
    """The turns of a loop that a part is to make. It does its other work out of the tracer's sight."""
    trigger = bytes(part["trigger"])
    runs = [data.count(trigger) if trigger else len(data)]
    if trigger and part["needs_a_run"]:
        runs = [len(run) // len(trigger) for run in re.findall(b"(?:%s)+" % re.escape(trigger), data)]
    for hits in runs:
        if hits > part["threshold"]:
            steps = part["factor"] * curve(part, hits - (0 if part["jumps"] else part["threshold"]), len(data))
            yield int(min(steps, 1e13))


def scan(steps: int) -> str:
    """A text on which a*b takes so many steps."""
    return "a" * math.isqrt(2 * steps)


def shared_helper(steps: int) -> None:
    for _ in range(steps // NS_PER_TURN):
        pass


# Each part is a function with a loop of its own, and so a cause of its own.
PART = """
def part_{0}(part, data):
    for steps in turns(part, data):
        if part["site"] == 0:
            for _ in range(steps // NS_PER_TURN):
                pass
        elif part["site"] == 1:
            shared_helper(steps)
        else:
            re.search("a*b", scan(steps))
"""
for number in range(len(DESIGN["parts"])):
    exec(compile(PART.format(number), "parts.py", "exec"))


def parse(data: bytes) -> None:
    shared_helper(int(DESIGN["base"]) * len(data))
    for number, part in enumerate(DESIGN["parts"]):
        globals()[f"part_{number}"](part, data)
