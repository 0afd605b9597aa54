"""Compiles generated programs to both Promela and Java, and requires that the two agree.

SPIN must accept every model, and javac every class. Where a program can run in only one way, both
runs must end alike, and if they end well, with the same values in the globals.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import java
import promela

TARGETS = ("promela", "java")
GENERATED = Path(__file__).resolve().parents[3] / "generated" / "dvf"
# Far more than any run needs that SPIN has finished.
JAVA_SECONDS = 3
# Random programs that are drawn for each one that is kept.
DRAWS = 25
STORE = re.compile(r"^ +\S+ = ", re.MULTILINE)
# Arrays of objects that hold arrays of objects soon make a state that neither tool can build.
MOST_CELLS = 10_000
CLASS = re.compile(r"^class (\w+) \{\n(.*?)^\}", re.MULTILINE | re.DOTALL)
VARIABLE = re.compile(r"^ *(\w+) \w+(?:\[(\d+)\])?(?: = .*)?;$", re.MULTILINE)
SCALARSET = re.compile(r"^scalarset (\w+)\[(\d+)\]", re.MULTILINE)


@dataclass(frozen=True)
class Source:
    """A source language, and what is asked of its random programs.

    They hold no pattern of `concurrency`, as the suites have enough of that. They alone must reach
    `least_percent` of compared tests, since what the suites add depends on the machine's speed.
    """

    extension: str
    concurrency: tuple[str, ...]
    least_percent: int


SOURCES = {
    "cfil": Source("cfil", ("Run(_, _), Run(_, _)",), 30),
    "statechart": Source("stm", ("Fsm(1, _, _, _)", "Fsm(_, _, _, n) if n > 1"), 15),
    # Abstraction methods drive every web program, so those are only compiled.
    "web": Source("web", (), 0),
}


@dataclass(frozen=True)
class Options:
    ruleprobe: Path
    grammars: Path
    seed: int
    timeout: int
    interactions: int
    samples: int


@dataclass(frozen=True)
class Program:
    name: str
    source: str
    cfil: str
    promela: str
    java: str


class ToolError(Exception):
    """ruleprobe could not do what it was asked."""


class Language:
    """ruleprobe's work on the grammars of one source language."""

    def __init__(self, name: str, options: Options) -> None:
        self.name = name
        self.source = SOURCES[name]
        self.options = options

    def entry(self, target: str) -> Path:
        return self.options.grammars / f"{self.name}-{target}.rules"

    def tests(self, folder: Path) -> list[Path]:
        """The files of each target's rule suite, of some of its interactions, and of a sample."""
        options, found = self.options, []
        for target in TARGETS:
            found += self._rule_suite(target)
            suite = self._suite(target, "feeds,nacs", folder / f"{target}-interactions")
            random.Random(options.seed).shuffle(suite)
            found += suite[: options.interactions]
        return found + self._sample(folder / "random")

    def translate(self, file: Path) -> Program:
        source = file.read_text(encoding="utf-8")
        front_end = [f"{self.name}/syntax.rules", f"{self.name}/all.rules", "cfil/syntax.rules"]
        lowering = [self.options.grammars / part for part in front_end]
        return Program(
            name=f"{file.parent.name}/{file.name}",
            source=source,
            cfil=source if self.name == "cfil" else self._apply(lowering, "cfil", file),
            promela=self._apply([self.entry("promela")], "promela", file),
            java=self._apply([self.entry("java")], "java", file),
        )

    def _rule_suite(self, target: str) -> list[Path]:
        folder = GENERATED / f"{self.name}-{target}"
        if files := sorted(folder.glob(f"t???.{self.source.extension}")):
            return files
        raise ToolError(f"{folder} holds no test")

    def _suite(self, target: str, criteria: str, folder: Path) -> list[Path]:
        flags = ["--timeout", self.options.timeout, "--seed", self.options.seed, "--emit", "text"]
        # Status 1 may only mean that the time did not suffice for some goal.
        report = self._call(
            "generate", self.entry(target), "--cover", criteria, *flags, "-o", folder, worst=1
        )
        if refuted := re.findall(r"^.* must not happen.*$", report, re.MULTILINE):
            raise ToolError("\n".join(refuted))
        suite = json.loads((folder / "suite.json").read_text(encoding="utf-8"))
        return [folder / test["text"] for test in suite["tests"]]

    def _sample(self, folder: Path) -> list[Path]:
        """Random programs. Few store anything, so half are those of a wider draw that store most."""
        wanted = self.options.samples
        flags = ["-n", wanted * DRAWS, "--max-generate", 60, "--seed", self.options.seed]
        flags += ["--format", self.source.extension, "-o", folder]
        flags += [f"--forbid={pattern}" for pattern in self.source.concurrency]
        self._call("sample", self.entry("java"), *flags)
        files = sorted(folder.iterdir())
        plain, others = files[: wanted // 2], files[wanted // 2 :]
        others.sort(key=lambda file: -len(STORE.findall(file.read_text(encoding="utf-8"))))
        return plain + others[: wanted - len(plain)]

    def _apply(self, grammar: list[Path], target: str, file: Path) -> str:
        try:
            return self._call("apply", *grammar, "--input", file, "--print", target)
        except ToolError as error:
            raise ToolError(f"{error}\n{file.read_text(encoding='utf-8')}") from None

    def _call(self, *arguments: object, worst: int = 0) -> str:
        command = [str(word) for word in (self.options.ruleprobe, *arguments)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
        if not 0 <= done.returncode <= worst:
            raise ToolError(f"{' '.join(command)} ended with {done.returncode}:\n{done.stderr}")
        return done.stdout


def cells(cfil: str) -> int:
    """About how many values the variables of the program hold."""
    classes = dict(CLASS.findall(cfil))

    def within(text: str) -> int:
        return sum(
            int(size or 1) * (max(1, within(classes[kind])) if kind in classes else 1)
            for kind, size in VARIABLE.findall(text)
        )

    return within(CLASS.sub("", cfil))


def is_deterministic(cfil: str) -> bool:
    """Whether all runs of the program are alike, but for the order of a scalarset's elements."""
    return (
        len(re.findall(r"^run ", cfil, re.MULTILINE)) == 1
        and not re.search(r"\babstraction (?!void )", cfil)
        and not any(
            size != "1" and f"nextIndex({name})" in cfil and f"writeOne({name}." in cfil
            for name, size in SCALARSET.findall(cfil)
        )
    )


def comparable(values: dict[str, str], program: Program) -> dict[str, str]:
    """The values of the variables that the source names, with each scalarset's elements sorted."""
    words = set(re.findall(r"\w+", program.source))
    scalarsets = {name for name, _ in SCALARSET.findall(program.cfil)}
    kept: dict[str, str] = {}
    elements: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for path, value in sorted(values.items()):
        if not words.issuperset(re.findall(r"[^\W\d]\w*", path)):
            continue
        slot = re.fullmatch(r"(\w+)\.(\w+)\[(\d+)\]", path)
        if slot and slot[1] in scalarsets:
            elements[slot[1]][slot[3]].append(f"{slot[2]}={value!r}")
        else:
            kept[path] = value
    return kept | {name: str(sorted(rows.values())) for name, rows in elements.items()}


def disagreement(program: Program, spin: promela.Outcome, jvm: java.Outcome) -> str | None:
    if spin.end != jvm.end:
        return f"the run of SPIN is {spin.end!r}, and that of the JVM {jvm.end!r}"
    if spin.end != "ended":
        return None
    left, right = comparable(spin.values, program), comparable(jvm.values, program)
    differences = [
        f"{path} is {left.get(path)!r} in Promela and {right.get(path)!r} in Java"
        for path in sorted(left.keys() | right.keys())
        if left.get(path) != right.get(path)
    ]
    return "; ".join(differences) or None


def faults(
    programs: list[Program], pool: ThreadPoolExecutor, counts: Counter[str]
) -> Iterator[tuple[Program, str]]:
    """Each program that is at fault, with the reason. Counts what became of the others."""
    rejections = pool.map(promela.rejection, [program.promela for program in programs])
    with java.compiled([program.java for program in programs]) as batch:
        runnable = []
        for i, (program, by_spin) in enumerate(zip(programs, rejections, strict=True)):
            if by_spin:
                yield program, f"SPIN rejects it: {by_spin}"
            elif by_javac := batch.rejections[i]:
                yield program, f"javac rejects it: {by_javac}"
            elif is_deterministic(program.cfil):
                runnable.append(i)
            else:
                counts["not deterministic"] += 1
        simulations = pool.map(promela.simulate, [programs[i].promela for i in runnable])
        # A run that is too long for SPIN may well end in Java, so it shows nothing.
        finite = {
            i: spin for i, spin in zip(runnable, simulations, strict=True) if spin.end != "endless"
        }
        counts["endless"] += len(runnable) - len(finite)
        runs = batch.run(list(finite), JAVA_SECONDS)
    for (i, spin), jvm in zip(finite.items(), runs, strict=True):
        if reason := disagreement(programs[i], spin, jvm):
            yield programs[i], reason
        else:
            counts["compared" if spin.end == "ended" else f"alike ({spin.end})"] += 1


def check(language: Language) -> bool:
    counts: Counter[str] = Counter(compared=0)
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        programs = list(pool.map(language.translate, language.tests(Path(folder))))
        small = [program for program in programs if cells(program.cfil) <= MOST_CELLS]
        counts.update("too large" for _ in range(len(programs) - len(small)))
        found = sorted(faults(small, pool, counts), key=lambda fault: len(fault[0].source))
    for program, reason in found:
        print(f"{language.name} {program.name}: {reason}")
    if found:
        print(f"The smallest of these:\n{found[0][0].source}")
    tally = ", ".join(f"{count} {what}" for what, count in counts.most_common())
    print(f"{language.name}: {len(programs)} tests, {tally}, {len(found)} at fault", flush=True)
    least = language.source.least_percent * language.options.samples // 100
    if counts["compared"] < least:
        print(f"{language.name}: too few tests were compared, as {least} are needed")
    return not found and counts["compared"] >= least


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("ruleprobe", type=Path, help="the binary")
    add("--only", choices=SOURCES, help="one source language")
    add(
        "--grammars", type=Path, default=Path(__file__).resolve().parent.parent, help="their folder"
    )
    add("--seed", type=int, default=1)
    add("--timeout", type=int, default=3, help="seconds for each suite")
    add("--interactions", type=int, default=20, help="tests from each interaction suite")
    add("--samples", type=int, default=80, help="random programs")
    arguments = vars(parser.parse_args())
    only = arguments.pop("only")
    options = Options(**arguments)
    languages = [Language(name, options) for name in SOURCES if only in (None, name)]
    try:
        verdicts = [check(language) for language in languages]
    except ToolError as error:
        print(error, file=sys.stderr)
        return 1
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
