"""Requires that gcc accepts the C of each diagram, and that it computes what the unoptimised diagram does."""

import argparse
import json
import random
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from diagram import Diagram, parse, simulate

BLOCKS = Path(__file__).resolve().parent.parent
GCC = ["gcc", "-std=c99", "-pedantic", "-Wall", "-Wextra", "-Wconversion", "-Werror"]
SANITIZE = ["-fsanitize=undefined", "-fno-sanitize-recover=all"]
PORTS, TICKS, SAMPLES = 3, 32, 60
LEAST_CASES, LEAST_VARYING = 150, 60
# Both sides of each threshold, and the ends of the range.
EDGE_VALUES = [-32768, -32767, -1, 0, 1, 2, 3, 32767]

# Each model gets names of its own, so that all fit into one program.
RUNNER = """
#define model model{n}
#define model_init init{n}
#define model_step step{n}
#define wrap wrap{n}
{code}
static void run{n}(void) {{
  struct model m;
  int16_t out[{outputs}];
  poison(&m, sizeof m);
  model_init(&m);
  for (int t = 0; t < {ticks}; t++) {{
    poison(out, sizeof out);
    model_step(&m, inputs[t], out);
    show(out, {outputs});
  }}
}}
#undef model
#undef model_init
#undef model_step
#undef wrap
"""
PRELUDE = """
#include <stdint.h>
#include <stdio.h>
#include <string.h>
static void poison(void *p, size_t size) { memset(p, 0x5A, size); }
static void show(const int16_t *out, int n) { for (int i = 0; i < n; i++) printf("%d ", out[i]); }
"""


@dataclass(frozen=True)
class Case:
    name: str
    text: str
    diagram: Diagram
    code: str


class Translator:
    def __init__(self, ruleprobe: Path, folder: Path) -> None:
        self.ruleprobe, self.folder = ruleprobe, folder

    def run(self, command: str, *flags: str | Path, may_leave_open: bool = False) -> str:
        line = [self.ruleprobe, command, BLOCKS / "c.rules", *flags]
        done = subprocess.run(line, capture_output=True, encoding="utf-8", check=False)
        if done.returncode not in ((0, 1) if may_leave_open else (0,)):
            sys.exit(f"{command} ended with {done.returncode}:\n{done.stdout}{done.stderr}")
        return done.stdout

    def suite(self, cover: str, seconds: int, *, may_leave_open: bool) -> list[Case]:
        suite = self.folder / cover
        flags = ["--cover", cover, "--timeout", str(seconds), "--emit", "text"]
        self.run("generate", *flags, "-o", suite, may_leave_open=may_leave_open)
        cases = []
        for test in json.loads((suite / "suite.json").read_text("utf-8"))["tests"]:
            text, code = ((suite / test[key]).read_text("utf-8") for key in ("text", "expected"))
            cases.append(Case(f"{cover}/{test['name']}", text, parse(text), code))
        return cases

    def translate(self, name: str, text: str) -> Case:
        path = self.folder / "input.blocks"
        path.write_text(text, "utf-8")
        return Case(name, text, parse(text), self.run("apply", "--input", path, "--print", "c"))

    def samples(self) -> list[Case]:
        folder = self.folder / "samples"
        self.run("sample", "-n", str(SAMPLES), "--seed", "1", "--format", "blocks", "-o", folder)
        return [
            self.translate(path.stem, path.read_text("utf-8")) for path in sorted(folder.iterdir())
        ]

    def with_signs(self, case: Case, left: str, right: str) -> Case:
        """Gives all sums these signs. A suite covers a rule with whichever it finds first."""
        text = re.sub(r"sum\([+-](\w+), [+-]", rf"sum({left}\1, {right}", case.text)
        return self.translate(f"{case.name}, with {left}{right}", text)

    def tapped(self, case: Case) -> Case:
        """Puts an output on every signal, as a wrong value may not show in those that there are."""
        taps = "".join(f"output {name};\n" for name in case.diagram.blocks)
        return self.translate(f"{case.name}, tapped", case.text + taps)


def call(line: list[str], folder: Path) -> str:
    done = subprocess.run(line, cwd=folder, capture_output=True, encoding="utf-8", check=False)
    if done.returncode:
        sys.exit(f"{line[0]} ended with {done.returncode}:\n{done.stderr[:4000]}")
    return done.stdout


def compile_alone(cases: list[Case], folder: Path) -> None:
    names = [f"alone{n}.c" for n in range(len(cases))]
    for name, case in zip(names, cases, strict=True):
        (folder / name).write_text(case.code, "utf-8")
    call([*GCC, "-fsyntax-only", *names], folder)


def execute(cases: list[Case], ticks: list[list[int]], folder: Path) -> list[list[int]]:
    rows = ", ".join("{" + ", ".join(map(str, row)) + "}" for row in ticks)
    parts = [PRELUDE, f"static const int16_t inputs[][{PORTS}] = {{{rows}}};"]
    for n, case in enumerate(cases):
        parts.append(
            RUNNER.format(n=n, code=case.code, outputs=len(case.diagram.outputs), ticks=len(ticks))
        )
    parts += ["int main(void) {", *(f'run{n}(); puts("");' for n in range(len(cases))), "}\n"]
    (folder / "all.c").write_text("\n".join(parts), "utf-8")
    call([*GCC, *SANITIZE, "all.c", "-o", "all"], folder)
    return [[int(word) for word in line.split()] for line in call(["./all"], folder).splitlines()]


def input_ticks() -> list[list[int]]:
    draw = random.Random(1)
    return [
        [
            draw.choice(EDGE_VALUES) if draw.random() < 0.6 else draw.randint(-32768, 32767)
            for _ in range(PORTS)
        ]
        for _ in range(TICKS)
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ruleprobe", type=Path, help="the binary")
    ruleprobe = parser.parse_args().ruleprobe
    ticks = input_ticks()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        translator = Translator(ruleprobe, folder)
        cases = translator.suite("rules", 30, may_leave_open=False)
        cases.append(
            translator.translate("controller", (BLOCKS / "controller.blocks").read_text("utf-8"))
        )
        compile_alone(cases, folder)
        with_sums = [case for case in cases if "sum(" in case.text]
        cases += [translator.with_signs(*choice) for choice in product(with_sums, "+-", "+-")]
        cases += translator.suite("feeds,nacs", 2, may_leave_open=True) + translator.samples()
        cases += [translator.tapped(case) for case in cases]
        results = execute(cases, ticks, folder)

    wrong = varying = 0
    for case, found in zip(cases, results, strict=True):
        wanted = simulate(case.diagram, ticks)
        varying += wanted != wanted[: len(case.diagram.outputs)] * TICKS
        if found != wanted:
            if not wrong:
                print(
                    f"{case.name}:\n{case.text}\n{case.code}\nwanted {wanted}\nfound  {found}",
                    file=sys.stderr,
                )
            wrong += 1
    print(
        f"{len(cases)} diagrams over {TICKS} ticks, {varying} with outputs that vary: {wrong} disagree"
    )
    if len(cases) < LEAST_CASES or varying < LEAST_VARYING:
        print(f"too few: it takes {LEAST_CASES} diagrams, and {LEAST_VARYING} that vary")
        return 1
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
