"""Requires that NuSMV accepts each model, and finds it stopping exactly where the reference does.

NUSMV_PYTHON names a Python that has PyNuSMV, whose wheels need version 3.6.
"""

import argparse
import json
import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import reference
import suites

LEAST_OF_EACH_VERDICT = 20
# Prints the truth of each specification of each file. NuSMV's own errors end it.
DRIVER = """
import json, sys
from pynusmv import glob, init, mc
for path in sys.argv[1:]:
    with init.init_nusmv():
        glob.load_from_file(path)
        glob.compute_model()
        specs = glob.prop_database()
        truths = [mc.check_ctl_spec(specs.master.bddFsm, spec.expr) for spec in specs]
        print(json.dumps(truths), flush=True)
"""


def formula(design: reference.Design, now: reference.Situation, declared: set[str]) -> str:
    """Each machine's state, whether it is awake and whether it is busy."""
    ((_, environment, _),) = design.every("Design")
    terms = ["stopped"]
    for name, local, first in zip(
        [*design.machines, environment], now, design.start(), strict=True
    ):
        # A variable that the model lacks can only have the value that is left of it.
        for variable, test, is_unchanged in [
            (f"state_{name}", f"= in_{local.state}", local.state == first.state),
            (f"awake_{name}", f"= {str(local.is_awake).upper()}", local.is_awake),
            (f"pc_{name}", "!= idle" if local.agenda else "= idle", not local.agenda),
        ]:
            if variable in declared:
                terms.append(f"{variable} {test}")
            elif not is_unchanged:
                terms.append("FALSE")
    return " & ".join(terms)


def probes(case: suites.Case) -> list[str]:
    """Specifications that all hold if the model stops in the situations that the reference finds."""
    if case.behaviour is None:
        return []
    design = reference.Design(case.graph)
    declared = set(re.findall(r"^VAR (\w+)", case.output, re.MULTILINE))
    stops = case.behaviour.deadlocks | case.behaviour.ends
    formulas = sorted({formula(design, now, declared) for now in stops})
    return [f"AG ({' | '.join(['!stopped', *formulas])})", *(f"EF ({f})" for f in formulas)]


def check(python: str, cases: list[suites.Case], asked: list[list[str]]) -> list[list[bool]]:
    with TemporaryDirectory() as folder:
        files = [Path(folder, f"{i}.smv") for i in range(len(cases))]
        for file, case, specs in zip(files, cases, asked, strict=True):
            file.write_text(case.output + "".join(f"SPEC {spec}\n" for spec in specs), "utf-8")
        command: list[str | Path] = [python, "-c", DRIVER, *files]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    answers = [json.loads(line) for line in done.stdout.splitlines() if line.startswith("[")]
    if len(answers) < len(cases):
        raise SystemExit(f"{cases[len(answers)].name}: NuSMV gives no answer\n{done.stderr}")
    return answers


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ruleprobe", type=Path, help="the binary")
    parser.add_argument("samples", type=int, nargs="?", default=60, help="random designs")
    args = parser.parse_args()
    python = os.environ.get("NUSMV_PYTHON") or parser.error("NUSMV_PYTHON is not set")
    cases = suites.cases(args.ruleprobe, "smv.rules", "smv", args.samples, keep_names=True)
    asked = [probes(case) for case in cases]

    faults = []
    agreed: Counter[bool] = Counter()
    stops = 0
    for case, specs, (is_free, *truths) in zip(
        cases, asked, check(python, cases, asked), strict=True
    ):
        if case.deadlocks is None:
            continue
        if is_free == case.deadlocks:
            faults.append(f"{case.name}: the specification is {is_free}, against the reference")
        elif wrong := [spec for spec, holds in zip(specs, truths, strict=True) if not holds]:
            faults.append(f"{case.name}: NuSMV refutes {wrong[0]}")
        else:
            agreed[case.deadlocks] += 1
            stops += len(specs) - 1
    if min(agreed[True], agreed[False]) < LEAST_OF_EACH_VERDICT:
        faults.append("too few designs were compared")
    print(
        f"NuSMV accepts {len(cases)} designs, and agrees with the reference on {agreed[True]} that "
        f"deadlock and {agreed[False]} that do not, and on the {stops} situations where they stop"
    )
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
