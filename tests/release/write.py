#!/usr/bin/env python3
"""Usage: write.py SUBJECT

Has a release's build of subject.c write its files, in a new folder here that is named for it."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
SHARDS = 3


def run(*arguments, status=0):
    settings = {key: value for key, value in os.environ.items() if not key.startswith("QUENCH_")}
    done = subprocess.run(["./subject", *map(str, arguments)], stdout=subprocess.PIPE, env=settings)
    if status is not None and done.returncode != status:
        sys.exit(f"{arguments} ended with {done.returncode}, not {status}")
    return done.stdout


def filters(*patterns):
    return [word for pattern in patterns for word in ("--filter", pattern)]


def replayed(case):
    """What a replay gives, without what depends on the build or on the wording of messages."""
    if case.name.startswith(("family-", "pattern-")):
        return {"path": str(case), "member": run("expand", case, "--size", 40).decode()}
    output = run("replay", case, "--isolation", "worker", "--no-store", "--json", "-", status=None)
    result = json.loads(output)["properties"][0]
    keys = ["name", "status", "cause", "counterexample", "found"]
    record = {"path": str(case), **{key: result[key] for key in keys}}
    if not result["name"].startswith("blocks_"):
        record["notes"] = result["notes"]
        record["targets"] = [
            {key: target[key] for key in ("label", "goal", "best")} for target in result["targets"]
        ]
    return record


def record_replays(folder, to):
    lines = [json.dumps(replayed(case)) for case in sorted(Path(folder).rglob("*.yaml"))]
    Path(to).write_text("[\n" + ",\n".join(lines) + "\n]\n")


def write_cases():
    # Shrunk values are mostly those that a replay fills in for what it cannot read.
    run("--seed", 1, "--max-shrinks", "none", "--out", "cases/as-found", status=1)
    shrunk = filters("texts_*", "structures_fails", "combinators_fails", "functions_*", "machine_*")
    run("--seed", 2, *shrunk, "--out", "cases/shrunk", status=1)
    run("growth", "--seed", 1, *filters("inversions"), "--max-size", 32, "--out", "cases/growth")
    run("growth", "--seed", 1, *filters("brackets"), "--max-size", 4096, "--out", "cases/growth")
    for store in Path("cases/growth").iterdir():
        for pattern in sorted(store.glob("pattern-*"))[4:]:
            pattern.unlink()
    record_replays("cases", "cases.json")


def record_settings(config, *properties):
    folder = Path(config).with_suffix("")
    folder.mkdir()
    for name in properties:
        (folder / f"{name}.yaml").write_bytes(run("config", "--config", config, *filters(name)))


def write_configs():
    Path("configs").mkdir()
    shutil.copy(HERE / "every_key.yaml", "configs")
    Path("configs/samples").mkdir()
    Path("configs/samples/sum.txt").write_text("1+(2+3)")
    Path("configs/words.dict").write_text('plus="+"\n')
    Path("configs/sums.abnf").write_text('sum = DIGIT *( "+" DIGIT )\n')
    used = ["scalars_best", "names_best", "texts_best"]
    record_settings("configs/every_key.yaml", "inversions", *used)
    run("--config", "configs/every_key.yaml", *filters(*used), "--no-store",
        "--json", "configs/every_key.json")

    run("tune", "--seed", 1, *filters("queens"), "--no-store", "--write", "configs/tuned.yaml")
    record_settings("configs/tuned.yaml", "queens")


def write_baseline():
    run("bench", "--seed", 1, *filters("inversions", "texts_best"), "--tests", 10,
        "--max-size", 20, "--no-store", "--json", "baseline.json")


def write_shards():
    Path("shards").mkdir()
    shared = filters("labels_best", "late_restart_fails", "texts_*", "crash_fails", "root_is_found",
                     "described_fails/negative=true", "blocks_hot_spots")
    parts = []
    for index in range(1, SHARDS + 1):
        store, results = f"shards/store{index}", f"shards/shard{index}.json"
        run("--seed", 3, *shared, "--max-shrinks", 20, "--shard", f"{index}/{SHARDS}",
            "--out", store, "--json", results, status=None)
        parts += [store, results]
    run("merge", *parts, "--out", "merged", "--json", "merged.json", status=1)
    record_replays("merged", "merged-cases.json")
    shutil.rmtree("merged")


def main():
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    subject = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        shutil.copy(subject, "subject")
        folder = HERE / run("--version").decode().split()[-1]
        if folder.exists():
            sys.exit(f"{folder} exists, and a release's files are never written again")
        write_cases()
        write_configs()
        write_baseline()
        write_shards()
        shutil.copytree(".", folder, ignore=shutil.ignore_patterns("subject", ".quench", "core*"))


main()
