"""Calls one Python function for Quench, by the protocol of docs/protocol.md.

Usage: speaker.py FOLDER FILE_OR_MODULE FUNCTION bytes|text
"""

from __future__ import annotations

import collections
import functools
import gc
import importlib.util
import os
import signal
import sys
import time
import traceback
import types
from typing import Any, Callable, Optional

Tracer = Callable[[types.FrameType, str, Any], Any]
NS_PER_LINE = 250

requests, answers = open(3, "rb", closefd=False), open(3, "wb", closefd=False)
lines: list[str] = []  # of the answer
numbers: dict[tuple[int, int], int] = {}  # by a code's id, and a line
tracers: dict[int, tuple[Tracer, types.CodeType, dict[int, int]]] = {}  # by a code's id
running: dict[int, tuple[Tracer, types.CodeType, dict[int, int]]] = {}  # those of this input
stack: list[tuple[types.CodeType, int]] = []  # whose callers are wanted


def say(*fields: object) -> None:
    lines.append("\t".join(" ".join(str(field).split()) for field in fields))


def place(code: types.CodeType, line: int) -> int:
    key = (id(code), line)
    if key not in numbers:
        numbers[key] = len(numbers)
        name = getattr(code, "co_qualname", code.co_name).replace("<locals>.", "")
        say("place", numbers[key], ".".join(name.split(".")[-2:]), code.co_filename, line or 0)
    return numbers[key]


def stack_at(frame: Optional[types.FrameType]) -> list[tuple[types.CodeType, int]]:
    return [(f.f_code, line) for f, line in traceback.walk_stack(frame) if f.f_globals is not globals()]


def tracer_of(code: types.CodeType, traced_line: int = -1) -> tuple[Tracer, types.CodeType, dict[int, int]]:
    counts: dict[int, int] = collections.defaultdict(int)
    latest: list[tuple[types.CodeType, int]] = []

    def count(frame: types.FrameType, event: str, _: Any) -> Tracer:
        if event == "line":
            counts[frame.f_lineno] += 1
        return count

    def trace(frame: types.FrameType, event: str, _: Any) -> Tracer:
        count(frame, event, None)
        runs = counts.get(traced_line, 0)
        if event == "line" and frame.f_lineno == traced_line and runs & (runs - 1) == 0:
            now = stack_at(frame)  # the first and the last runs often have other callers than most
            stack[:], latest[:] = latest or now, now
        return trace

    return count if traced_line < 0 else trace, code, counts


def on_call(frame: types.FrameType, _event: str, _: Any) -> Tracer:
    key = id(frame.f_code)
    if key not in running:
        running[key] = tracers[key] = tracers.get(key) or tracer_of(frame.f_code)
    return running[key][0]


def sample(call: Callable[[], None]) -> None:
    """A signal waits until a call into C has returned, so each stands for the time since the last."""
    spent: collections.Counter[tuple[tuple[types.CodeType, int], ...]] = collections.Counter()
    last = [time.process_time_ns()]

    def on_tick(_: int, frame: Optional[types.FrameType]) -> None:
        now = time.process_time_ns()
        spent[tuple(stack_at(frame))] += now - last[0]
        last[0] = now

    signal.signal(signal.SIGPROF, on_tick)
    signal.setitimer(signal.ITIMER_PROF, 0.001, 0.001)
    call()
    signal.setitimer(signal.ITIMER_PROF, 0)
    for frames, ns in reversed(spent.most_common()):
        if frames:
            say("sample", place(*frames[0]), ns / 1e6)
            stack[:] = frames


def verdict_of(error: BaseException) -> list[object]:
    frames = [(f.f_code, line) for f, line in traceback.walk_tb(error.__traceback__)]
    names = [f"{code.co_name} at {os.path.basename(code.co_filename)}" for code, _ in frames]
    message = traceback.format_exception_only(type(error), error)[-1][:500]
    if isinstance(error, RecursionError):  # which of its functions ran out is chance
        runs = collections.Counter(names)
        return ["failed", "stack", min(name for name in runs if 4 * runs[name] > max(runs.values())), message]
    if isinstance(error, MemoryError):
        return ["failed", "memory", names[-1], message]
    kinds = " ".join(kind.__name__ for kind in type(error).__mro__[:-1])
    return ["rejected", kinds, f"{names[-1]}:{frames[-1][1]}", message]


def load(folder: str, source: str, name: str) -> Callable[[Any], Any]:
    sys.path.insert(0, folder)
    if source.endswith(".py"):
        path = os.path.join(folder, source)
        sys.path.insert(0, os.path.dirname(path))
        spec = importlib.util.spec_from_file_location(os.path.basename(path)[:-3], path)
        assert spec is not None and spec.loader is not None
        module = importlib.util.module_from_spec(spec)
        sys.modules.setdefault(spec.name, module)
        spec.loader.exec_module(module)
    else:
        module = importlib.import_module(source)
    function: Any = functools.reduce(getattr, name.split("."), module)
    if not callable(function):
        sys.exit(f"TypeError: {name} is not callable")
    return function  # type: ignore[no-any-return]


def main(folder: str, source: str, name: str, form: str) -> None:
    counts = requests.readline().split()[2] == b"count"
    try:
        function = load(folder, source, name)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if frame.filename[0] != "<" and "importlib" not in frame.filename]
        sys.exit("".join(traceback.format_list(own) + traceback.format_exception_only(type(error), error)).rstrip())
    gc.freeze()
    verdict: list[object] = []

    def run(argument: object, tracer: Optional[Tracer]) -> None:
        verdict[:] = ["accepted"]
        gc.disable()  # its passes over all that is alive are no cost of this input's
        start = time.process_time_ns()
        try:
            sys.settrace(tracer)
            result = function(argument)
            if isinstance(result, types.CoroutineType):
                importlib.import_module("asyncio").run(result)
            elif isinstance(result, types.GeneratorType):
                collections.deque(result, 0)
        except BaseException as error:
            sys.settrace(None)
            verdict[:] = verdict_of(error)
        sys.settrace(None)
        lines.append(f"cost\ttime\t{time.process_time_ns() - start}")
        gc.enable()

    say("quench", 1, NS_PER_LINE)
    while True:
        answers.write("\n".join(lines).encode(errors="replace") + b"\n")
        answers.flush()
        lines.clear()
        stack.clear()
        running.clear()
        request = requests.readline().split()
        if not request:
            return
        data = requests.read(int(request[1]))
        argument = data.decode(errors="replace") if form == "text" else data
        if request[0] == b"trace":
            key, line = list(numbers)[int(request[2])]
            running.update({key: tracer_of(tracers[key][1], line)} if key in tracers else {})
        if request[0] == b"sample":
            sample(lambda: run(argument, None))
        else:
            run(argument, on_call if counts and request[0] != b"time" else None)
        for _, code, runs in running.values():
            lines.append("\t".join(["counts", *[f"{place(code, at)}\t{runs[at]}" for at in runs]]))
            runs.clear()
        for code, line in stack[1:]:
            say("caller", place(code, line))
        say(*verdict)


main(*sys.argv[-4:])
