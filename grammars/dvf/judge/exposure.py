"""Decides whether a faulty compiler's output is wrong, given the correct compiler's.

A difference in the text never counts. The tool must reject the faulty output alone, or that must
behave as the correct one cannot. What cannot be proved does not count either.
"""

import json
import re
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import agree
import java
import promela

SEEDS = range(1, 5)
STOPS = ("ended", "blocked")

# Many slips meet the same correct model.
rejection = cache(promela.rejection)
simulate = cache(promela.simulate)


@dataclass(frozen=True)
class Case:
    """A test, and its two outputs in one target language."""

    program: agree.Program
    correct: str
    faulty: str


def in_promela(case: Case) -> str | None:
    """How SPIN tells the faulty model from the correct one, if it does."""
    try:
        if rejection(case.correct):
            return None
        if reason := rejection(case.faulty):
            return f"SPIN rejects it: {reason}"
        if agree.is_deterministic(case.program.cfil):
            return _only_run(case)
        return _some_run(case)
    except subprocess.TimeoutExpired:
        return None


def in_java(cases: Sequence[Case]) -> Iterator[str | None]:
    """For each case, how javac or the JVM tells the faulty class from the correct one."""
    with java.compiled([text for case in cases for text in (case.correct, case.faulty)]) as batch:
        for i, case in enumerate(cases):
            if batch.rejections[2 * i]:
                yield None
            elif reason := batch.rejections[2 * i + 1]:
                yield f"javac rejects it: {reason}"
            elif agree.is_deterministic(case.program.cfil):
                correct, faulty = batch.run([2 * i, 2 * i + 1])
                # The JVM's "endless" is only a time limit.
                limited = "endless" in (correct.end, faulty.end)
                yield None if limited else _difference(case, correct, faulty)
            else:
                yield None


def _difference(
    case: Case, correct: promela.Outcome | java.Outcome, faulty: promela.Outcome | java.Outcome
) -> str | None:
    # An error may be the tool's own, such as a lack of memory.
    if "error" in (correct.end, faulty.end):
        return None
    if correct.end != faulty.end:
        return f"its run is {faulty.end!r}, not {correct.end!r}"
    if correct.end not in STOPS:
        return None
    right, wrong = (agree.comparable(run.values, case.program) for run in (correct, faulty))
    for path in sorted(right.keys() & wrong.keys()):
        if right[path] != wrong[path]:
            return f"it leaves {path} at {wrong[path]}, not {right[path]}"
    return None


def _only_run(case: Case) -> str | None:
    correct, faulty = simulate(case.correct, 1), simulate(case.faulty, 1)
    if (correct.end == "endless") == (faulty.end == "endless"):
        return _difference(case, correct, faulty)
    # A simulation is cut off, so only the verifier can say that a run has no end.
    longer = case.correct if correct.end == "endless" else case.faulty
    return _difference(case, correct, faulty) if _never_stops_with(longer, "true") else None


def _some_run(case: Case) -> str | None:
    """Looks for a run of the faulty model, and has the verifier exclude it from the correct one."""
    for seed in SEEDS:
        faulty = simulate(case.faulty, seed)
        if faulty.end == "endless":
            break
        if any(not _difference(case, simulate(case.correct, other), faulty) for other in SEEDS):
            continue
        if faulty.end == "assertion" and _never_stops_with(case.correct, "false"):
            return "it fails an assertion, and the correct model cannot"
        if faulty.end in STOPS and _never_stops_with(case.correct, _state(case, faulty)):
            return f"its run is {faulty.end!r} in a state in which the correct model cannot be"
    return None


@cache
def _never_stops_with(model: str, condition: str) -> bool:
    """Whether a full search finds no error, and no standstill at which the condition holds."""
    watcher = f"\nactive proctype watcher() {{ do :: timeout -> assert(!({condition})) od }}\n"
    return promela.verify(model + watcher) is None


def _state(case: Case, outcome: promela.Outcome) -> str:
    """A condition on the correct model that holds at least wherever it stops with this outcome."""
    # Once all threads have ended, only init, the watcher and the dummies are left.
    left = 2 + case.correct.count("run dummy();")
    terms = [f"_nr_pr {'==' if outcome.end == 'ended' else '>'} {left}"]
    mtypes = promela.MTYPE.findall(case.correct)
    known = simulate(case.correct, 1).values
    for path, value in agree.comparable(outcome.values, case.program).items():
        # Arrays of bools are packed, and a scalarset is no variable, so these are left out.
        if path in known and not (path.endswith("]") and value in ("true", "false")):
            spellings = [name for name, source in mtypes if json.loads(source) == value]
            spellings += re.findall(r"^(?:-?\d+|true|false)$", value)
            if spellings:
                terms.append("(" + " || ".join(f"{path} == {one}" for one in spellings) + ")")
    return " && ".join(terms)
