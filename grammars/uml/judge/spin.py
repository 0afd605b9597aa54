"""SPIN must accept the Promela of each design, and find a deadlock just where the reference does.

Usage: spin.py RULEPROBE [SAMPLES]. Needs `spin` and `gcc`.
"""

import os
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import suites

DEADLOCK, NO_ERROR = "invalid end state", "no error"
MODELS = {"models/crossed": DEADLOCK, "models/crossed-fixed": NO_ERROR, "models/mutex": NO_ERROR}
SAMPLES = 30
LEAST_OF_EACH_VERDICT = 10
# SPIN numbers proctypes and channels with a byte.
MOST_PROCTYPES = 200
CHOOSER = 'short design;\ninit {\nc_code { now.design = atoi(getenv("DESIGN")); };\nif\n'

MTYPE = re.compile(r"^mtype = .*\n", re.MULTILINE)
GLOBAL = re.compile(r"\b(?:to|do|machine)_\w+")
PROCTYPE = re.compile(r"^active proctype (\w+)", re.MULTILINE)


def run(folder: Path, *command: str, design: int = 0) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command,
        cwd=folder,
        env={**os.environ, "DESIGN": str(design)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=120,
        check=False,
    )


def rejection(folder: Path, model: str) -> str:
    """What SPIN has against the model. If nothing, the verifier's source is in the folder."""
    (folder / "model.pml").write_text(model, "utf-8")
    # No model uses a macro, so the preprocessor only copies.
    done = run(folder, "spin", "-Pcat", "-a", "model.pml")
    return done.stdout.strip() or (f"status {done.returncode}" if done.returncode else "")


def build(folder: Path, model: str) -> None:
    if reason := rejection(folder, model):
        raise SystemExit(f"SPIN rejects a model: {reason}")
    flags = ["-O0", "-w", "-DSAFETY", "-DVECTORSZ=4096"]
    suites.call("gcc", *flags, "-o", folder / "pan", folder / "pan.c")


def verdict(folder: Path, design: int = 0) -> str:
    report = run(folder, "./pan", "-n", "-m100000", "-w16", design=design).stdout
    if found := re.search(r"^pan:\d+: (.*?)(?: \(at depth \d+\))?$", report, re.MULTILINE):
        return found[1]
    is_whole = not re.search("Search not completed|depth too small", report)
    return NO_ERROR if is_whole and "errors: 0" in report else report.strip().partition("\n")[0]


def joined(models: list[str]) -> str:
    """One model that behaves like the one that $DESIGN names, since compiling takes longest."""
    mtypes = sorted({line for model in models for line in MTYPE.findall(model)})
    parts, options = [], []
    for i, model in enumerate(models):
        text = GLOBAL.sub(rf"\g<0>_of_{i}", MTYPE.sub("", model))
        runs = "; ".join(f"run {name}()" for name in PROCTYPE.findall(text))
        options.append(f":: design == {i} -> atomic {{ {runs} }}\n")
        parts.append(PROCTYPE.sub(r"proctype \1", text))
    return "".join([*mtypes, *parts, CHOOSER, *options, "fi\n}\n"])


def batches(cases: list[suites.Case]) -> Iterator[list[suites.Case]]:
    batch: list[suites.Case] = []
    for case in cases:
        if sum(len(PROCTYPE.findall(c.output)) for c in [*batch, case]) > MOST_PROCTYPES:
            yield batch
            batch = []
        batch.append(case)
    if batch:
        yield batch


def judge(folder: Path, cases: list[suites.Case]) -> list[str]:
    faults = [f"{c.name}: {reason}" for c in cases if (reason := rejection(folder, c.output))]
    if faults:
        return faults

    # The models have known answers, and are verified just as they were printed.
    outputs = {case.name: case.output for case in cases}
    for name, known in MODELS.items():
        build(folder, outputs[name])
        if (found := verdict(folder)) != known:
            faults.append(f"{name}: SPIN says {found}, and should say {known}")

    agreed: Counter[str] = Counter()
    for batch in batches([case for case in cases if case.deadlocks is not None]):
        build(folder, joined([case.output for case in batch]))
        for i, case in enumerate(batch):
            expected = DEADLOCK if case.deadlocks else NO_ERROR
            if (found := verdict(folder, i)) == expected:
                agreed[found] += 1
            else:
                faults.append(f"{case.name}: SPIN says {found}, and the reference {expected}")
    if min(agreed[DEADLOCK], agreed[NO_ERROR]) < LEAST_OF_EACH_VERDICT:
        faults.append("too few designs were compared")
    print(
        f"SPIN accepts {len(cases)} designs, and agrees with the reference on "
        f"{agreed[DEADLOCK]} that deadlock and {agreed[NO_ERROR]} that do not"
    )
    return faults


def main() -> int:
    samples = int(sys.argv[2]) if len(sys.argv) > 2 else SAMPLES
    cases = suites.cases(Path(sys.argv[1]), "promela.rules", "promela", samples)
    with TemporaryDirectory() as folder:
        faults = judge(Path(folder), cases)
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
