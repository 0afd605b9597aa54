"""Plants each slip in a copy of the rules, and prints which suites expose it, as a table.

The suites come from the correct rules. Each has a random twin, with as many tests of like size.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import agree
import exposure

# The flags of each suite. In a small test, less code lies behind a statement that stops the run.
SUITES = {name: ["--cover", name] for name in ("rules", "feeds", "nacs", "pairs", "nesting")}
SUITES["nesting-30"] = [*SUITES["nesting"], "--test-size", "30"]
# The folder that a patch changes, and the source and target of the compiler that then has the slip.
COMPILERS = {
    "promela": ("cfil", "promela"),
    "java": ("cfil", "java"),
    "statechart": ("statechart", "promela"),
}
# A twin is chosen from so many random programs for each test, under each of these bounds on steps.
DRAWS = 3
BOUNDS = (15, 30, 45, 60, 90)
JAVA_BATCH = 25


@dataclass(frozen=True)
class Compiler:
    grammars: Path
    source: str
    target: str

    @property
    def name(self) -> str:
        return f"{self.source}-{self.target}"

    @property
    def entry(self) -> Path:
        return self.grammars / f"{self.name}.rules"


class Study:
    """The suites and the faulty compilers, which are each made once, in a folder."""

    def __init__(self, options: agree.Options, flags: list[str], folder: Path) -> None:
        self.options = options
        self.flags = flags
        self.folder = folder
        self.suite = cache(self._suite)
        self.outputs = cache(self._outputs)

    def correct(self, patch: Path) -> Compiler:
        changed = patch.read_text(encoding="utf-8").split("\n+++ b/")[1].split("/")[0]
        return Compiler(self.options.grammars, *COMPILERS[changed])

    def plant(self, patch: Path) -> Compiler:
        correct, copy = self.correct(patch), self.folder / patch.stem
        shutil.copytree(correct.grammars, copy, dirs_exist_ok=True)
        subprocess.run(["patch", "-s", "-p1", "-d", copy, "-i", patch], check=True)
        return Compiler(copy, correct.source, correct.target)

    def cases(self, suite: Path, correct: Compiler, faulty: Compiler) -> list[exposure.Case]:
        """The tests in their order, but for those whose state is too large for the tools."""
        right, wrong = self.outputs(suite, correct), self.outputs(suite, faulty)
        lowered = self.outputs(suite, Compiler(correct.grammars, correct.source, "cfil"))
        return [
            exposure.Case(
                agree.Program(name, source, lowered[source], "", ""), right[source], wrong[source]
            )
            for name, source in texts(suite).items()
            if agree.cells(lowered[source]) <= agree.MOST_CELLS
        ]

    def _suite(self, compiler: Compiler, kind: str, random: bool) -> Path:
        suite = self.folder / f"{compiler.name}-{kind}{'-random' * random}"
        if (suite / "suite.json").exists():
            return suite
        if random:
            self._twin(compiler, self.suite(compiler, kind, False), suite)
            return suite
        flags = [*SUITES[kind], "--timeout", self.options.timeout, *self.flags]
        flags += ["--seed", self.options.seed, "--emit", "text", "-o", suite]
        # Status 1 may only mean that the time did not suffice for some goal.
        report = self._call("generate", compiler.entry, *flags, worst=1)
        print(report.splitlines()[-1], file=sys.stderr)
        return suite

    def _twin(self, compiler: Compiler, model: Path, suite: Path) -> None:
        """For each test of the model, takes the random program that is nearest in words."""
        wanted, extension = texts(model), agree.SOURCES[compiler.source].extension
        drawn: dict[str, int] = {}
        for bound in BOUNDS:
            with tempfile.TemporaryDirectory() as folder:
                flags = ["-n", DRAWS * len(wanted), "--max-generate", bound, "--format", extension]
                flags += ["--seed", self.options.seed, "-o", folder]
                self._call("sample", compiler.entry, *flags, worst=1)
                for file in sorted(Path(folder).iterdir()):
                    text = file.read_text(encoding="utf-8")
                    drawn[text] = len(text.split())
        suite.mkdir(exist_ok=True)
        for name, text in wanted.items():
            size = len(text.split())
            nearest = min(drawn, key=lambda other: abs(drawn[other] - size))
            (suite / name).write_text(nearest, encoding="utf-8")
            del drawn[nearest]
        # `sample` writes no suite.json, and `run` needs one.
        tests = [{"name": n, "text": n, "input": [], "derivation": [], "run": []} for n in wanted]
        listing = {"format": 1, "goals": [], "files": [], "tests": tests}
        (suite / "suite.json").write_text(json.dumps(listing), encoding="utf-8")

    def _outputs(self, suite: Path, compiler: Compiler) -> dict[str, str]:
        """What the compiler prints for each text. The tools judge later, since javac needs batches."""
        if compiler.source == compiler.target:
            return {text: text for text in texts(suite).values()}
        grammar = [compiler.entry]
        if compiler.target == "cfil":
            parts = [f"{compiler.source}/syntax", f"{compiler.source}/all", "cfil/syntax"]
            grammar = [compiler.grammars / f"{part}.rules" for part in parts]
        command = [self.options.ruleprobe, "apply", *grammar, "--print", compiler.target]
        with tempfile.TemporaryDirectory() as folder:
            self._call(
                "run", suite, "--bless", "--records", folder, "--", *command, "--input", "{}"
            )
            records = [json.loads(file.read_bytes()) for file in Path(folder).glob("*.record")]
        for record in records:
            if record["status"] != {"exit": 0}:
                raise agree.ToolError("".join(record["stderr"] + record["input"]))
        return {"".join(record["input"]): "".join(record["stdout"]) for record in records}

    def _call(self, *arguments: object, worst: int = 0) -> str:
        command = [str(word) for word in (self.options.ruleprobe, *arguments)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
        if not 0 <= done.returncode <= worst:
            raise agree.ToolError(f"{' '.join(command)} failed:\n{done.stdout}{done.stderr}")
        return done.stdout


def texts(suite: Path) -> dict[str, str]:
    tests = json.loads((suite / "suite.json").read_bytes())["tests"]
    return {test["text"]: (suite / test["text"]).read_text(encoding="utf-8") for test in tests}


def verdicts(cases: list[exposure.Case], target: str) -> Iterator[str | None]:
    """Judges a few cases at a time, so that the caller can stop at the first exposure."""
    if target == "java":
        for i in range(0, len(cases), JAVA_BATCH):
            yield from exposure.in_java(cases[i : i + JAVA_BATCH])
        return
    width = os.cpu_count() or 1
    with ThreadPoolExecutor(width) as pool:
        for i in range(0, len(cases), width):
            yield from pool.map(exposure.in_promela, cases[i : i + width])


def first_exposure(cases: list[exposure.Case], target: str) -> str | None:
    judged = zip(cases, verdicts(cases, target), strict=True)
    return next((f"{case.program.name}: {reason}" for case, reason in judged if reason), None)


def exposes(study: Study, suite: Path, patch: Path, faulty: Compiler) -> bool:
    cases = study.cases(suite, study.correct(patch), faulty)
    changed = [case for case in cases if case.correct != case.faulty]
    found = first_exposure(changed, faulty.target)
    verdict = found or f"missed, with {len(changed)} of {len(cases)} outputs changed"
    print(f"{patch.stem} {suite.name}: {verdict}", file=sys.stderr)
    return found is not None


def control(study: Study, compiler: Compiler, kind: str) -> None:
    """Requires that the tools find nothing wrong with the correct compiler."""
    for random in (False, True):
        suite = study.suite(compiler, kind, random)
        if found := first_exposure(study.cases(suite, compiler, compiler), compiler.target):
            raise agree.ToolError(f"with no slip, {suite.name} exposes {found}")


def table(study: Study, patches: list[Path], kinds: list[str]) -> Iterator[list[str]]:
    """Each cell speaks of a suite, and then of its random twin."""
    found: dict[tuple[Path, str, bool], bool] = {}
    for patch in patches:
        faulty = study.plant(patch)
        for kind in kinds:
            for random in (False, True):
                suite = study.suite(study.correct(patch), kind, random)
                found[patch, kind, random] = exposes(study, suite, patch, faulty)

    columns = {f"`{kind}`": [kind] for kind in kinds}
    if len(interactions := [kind for kind in kinds if kind != "rules"]) > 1:
        columns["all but `rules`"] = interactions

    def hit(patch: Path, column: list[str], random: bool) -> bool:
        return any(found[patch, kind, random] for kind in column)

    def total(column: list[str], random: bool) -> int:
        """A slip with two patches counts only if both are exposed."""
        return len(slips - {patch.name[:2] for patch in patches if not hit(patch, column, random)})

    slips = {patch.name[:2] for patch in patches}
    yield ["slip", *columns]
    yield ["---"] * (1 + len(columns))
    for patch in patches:
        marks = [[hit(patch, one, random) for random in (False, True)] for one in columns.values()]
        yield [patch.stem, *(" / ".join("yes" if m else "no" for m in pair) for pair in marks)]
    totals = [f"**{total(one, False)} / {total(one, True)}**" for one in columns.values()]
    yield [f"**exposed, of {len(slips)}**", *totals]
    for compiler in dict.fromkeys(map(study.correct, patches)):
        sizes = {one: len(texts(study.suite(compiler, one, False))) for one in kinds}
        counts = [sum(sizes[kind] for kind in one) for one in columns.values()]
        yield [f"tests of {compiler.name}", *map(str, counts)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("ruleprobe", type=Path, help="the binary")
    add("--grammars", type=Path, default=Path(__file__).parent.parent, help="their folder")
    add("--suites", default=",".join(SUITES), help="some of %(default)s")
    add("--control", default="rules", help="suites that are also judged with no slip")
    add("--only", default="*", help="a pattern for the names of the patches, such as '05*'")
    add("--seed", type=int, default=1)
    add("--timeout", type=int, default=20, help="seconds for each suite")
    add("--flags", default="", help="more flags for `generate`, as in --flags='--per-goal 2'")
    add("--keep", type=Path, help="a folder for the suites; those that it holds are used again")
    given = parser.parse_args()
    grammars, kinds = given.grammars.resolve(), given.suites.split(",")
    controls = given.control.replace(",", " ").split()
    options = agree.Options(given.ruleprobe.absolute(), grammars, given.seed, given.timeout, 0, 0)
    patches = sorted((grammars / "slips").glob(f"{given.only}.patch"))
    if not patches:
        parser.error(f"no patch in {grammars / 'slips'} is named {given.only}")
    if unknown := {*kinds, *controls} - SUITES.keys():
        parser.error(f"no suite is named {min(unknown)}")
    with tempfile.TemporaryDirectory() as scratch:
        study = Study(options, given.flags.split(), given.keep or Path(scratch))
        study.folder.mkdir(parents=True, exist_ok=True)
        try:
            for compiler in dict.fromkeys(map(study.correct, patches)):
                for kind in controls:
                    control(study, compiler, kind)
            for row in table(study, patches, kinds):
                print("|", " | ".join(row), "|")
        except agree.ToolError as error:
            print(error, file=sys.stderr)
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
