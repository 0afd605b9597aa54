"""Measures generated and random SQL predicates on two versions of sqlglot.

Prints the figures of README.md, and exits with 1 if one of its claims does not hold.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from statistics import median
from typing import Any

HERE = Path(__file__).resolve().parent
GRAMMAR = HERE / "sqlglot.rules"
PYTHON = (sys.executable, "-B")

# The flags of each suite, and its number of seeds. The first two searches end by themselves, so
# their tests do not depend on the speed of the machine.
SUITES = {
    "focused": ("--cover rules,nacs --test-size 1 --per-goal 4 --timeout 900", 5),
    "packed": ("--cover rules,nacs --timeout 900", 5),
    "pairs": ("--cover pairs --timeout 30", 3),
    "feeds": ("--cover feeds --timeout 30", 3),
}
CLAIMED = "focused"
POOL = 20_000
MANY = 2_000


@dataclass
class Inputs:
    """A folder of predicates, and what measure.py and `ruleprobe coverage` say of it."""

    folder: Path
    current: Any
    old: Any
    coverage: Any

    def covered(self, *, pairs: bool) -> int:
        return sum(
            goal["standing"] in ("must", "may")
            for goal in self.coverage["goals"]
            if (" and " in goal["goal"]) == pairs
        )

    def undecided_percent(self) -> float:
        summary = self.coverage["summary"]
        return round(100 * float(summary["undecided_answers"] / summary["answers"]), 1)

    def text(self, test: str) -> str:
        return (self.folder / f"{test}.sql").read_text().strip()


@dataclass
class Shrunk:
    fault: str
    text: str
    result: str
    fault_now: str


def faults(measured: Any) -> Counter[str]:
    return Counter(test["fault"] for test in measured["tests"].values() if test["fault"])


def run(*command: str | Path, path: Path | None = None, statuses: Sequence[int] = (0,)) -> str:
    env = {**os.environ, "PYTHONHASHSEED": "0", "PYTHONPATH": str(path or "")}
    done = subprocess.run(command, env=env, capture_output=True, text=True, check=False)
    if done.returncode not in statuses:
        sys.exit(f"{' '.join(map(str, command))}: status {done.returncode}\n{done.stderr}")
    return done.stdout


@dataclass
class Study:
    binary: Path
    old: Path
    work: Path

    def ruleprobe(self, command: str, *args: str | Path) -> str:
        return run(self.binary, command, GRAMMAR, *args, statuses=(0, 1))

    def check(self, folder: Path, *, old: bool) -> Any:
        return json.loads(run(*PYTHON, HERE / "measure.py", folder, path=self.old if old else None))

    def measure(self, folder: Path) -> Inputs:
        with ThreadPoolExecutor() as threads:
            current, old = threads.map(lambda old: self.check(folder, old=old), (False, True))
        report = self.ruleprobe("coverage", "--cover", "rules,pairs", "--json", "--input", folder)
        return Inputs(folder, current, old, json.loads(report))

    def generate(self, name: str, seed: int) -> Inputs:
        folder = self.work / f"{name}-{seed}"
        flags = f"{SUITES[name][0]} --seed {seed} --emit text".split()
        self.ruleprobe("generate", *flags, "-o", folder)
        return self.measure(folder)

    def sample(self, like: Inputs, seed: int) -> Inputs:
        """One random input for each test, with just as many nodes."""
        sizes = [size(like.text(test)) for test in like.current["tests"]]
        flags = f"-n {POOL} --max-generate {max(sizes)} --seed {seed}".split()
        pool = defaultdict(list)
        for text in re.findall(r"// input \d+\n(.+)", self.ruleprobe("sample", *flags)):
            pool[size(text)].append(text)
        folder = like.folder.with_name(f"{like.folder.name}-random")
        folder.mkdir()
        for number, wanted in enumerate(sizes):
            (folder / f"r{number:03}.sql").write_text(pool[wanted].pop(0))
        return self.measure(folder)

    def sample_many(self) -> Inputs:
        self.ruleprobe("sample", "-n", str(MANY), "--seed", "1", "-o", self.work / "many")
        return self.measure(self.work / "many")

    def shrink(self, sets: Iterable[Inputs], *, old: bool) -> Iterator[Shrunk]:
        """For each fault, shrinks the first test that shows it."""
        seen = {""}
        for inputs in sets:
            for test, outcome in (inputs.old if old else inputs.current)["tests"].items():
                if outcome["fault"] in seen:
                    continue
                seen.add(outcome["fault"])
                kept = inputs.folder / ".shrunk"
                shutil.rmtree(kept, ignore_errors=True)
                run(
                    *(self.binary, "run", inputs.folder, "--only", test, "--timeout", "300"),
                    *("--shrink", GRAMMAR, "--", *PYTHON, HERE / "adapter.py", "{}"),
                    path=self.old if old else None,
                    statuses=(1,),
                )
                [(name, shrunk)] = self.check(kept, old=old)["tests"].items()
                text = (kept / f"{name}.sql").read_text().strip()
                yield Shrunk(outcome["fault"], text, shrunk["result"], shrunk["fault"])


def suite(inputs: Inputs) -> Any:
    return json.loads((inputs.folder / "suite.json").read_text())


def size(predicate: str) -> int:
    """The number of nodes. Each has one token, once the others that it needs are left out."""
    tokens = re.findall(r"IS NULL|'\w*'|\w+|[<>=|]+|[-+*]", predicate)
    others = sum(token in ("WHEN", "THEN", "ELSE", "END", "AS", "INT") for token in tokens)
    return len(tokens) - others - tokens.count("BETWEEN")


def aim(inputs: Inputs) -> tuple[list[bool], list[bool]]:
    """Whether all the functions aimed at changed the tree: by forced test, and by forced goal."""
    hits = defaultdict(list)
    for goal in suite(inputs)["goals"]:
        if goal.get("forced") == "yes" and " blocked " not in goal["goal"]:
            changed = inputs.current["tests"][goal["test"]]["changed"]
            hits[goal["test"]].append(set(re.findall(r"(\w+)__", goal["goal"])) <= set(changed))
    return [all(goals) for goals in hits.values()], [hit for each in hits.values() for hit in each]


def share(hits: Sequence[bool]) -> str:
    return f"{sum(hits)} of {len(hits)} ({sum(hits) / len(hits):.0%})"


def spread(values: Iterable[float]) -> str:
    ordered = sorted(values)
    low, high = ordered[0], ordered[-1]
    return f"{low:g}" if low == high else f"{median(ordered):g} ({low:g}-{high:g})"


def table(title: str, head: str, rows: Iterable[Iterable[object]]) -> None:
    print(f"\n{title}\n\n| {head} |\n{'|---' * (head.count('|') + 1)}|")
    for row in rows:
        print("| " + " | ".join(str(cell).replace("|", "\\|") for cell in row) + " |", flush=True)


def comparison(name: str, sets: Sequence[Inputs]) -> list[str]:
    columns = [
        (
            len(each.current["tests"]),
            each.covered(pairs=False),
            each.covered(pairs=True),
            each.undecided_percent(),
            each.current["branches"],
            faults(each.old).total(),
            len(faults(each.old)),
            len(faults(each.current)),
        )
        for each in sets
    ]
    return [name, *map(spread, zip(*columns, strict=True))]


def report(study: Study, *, quick: bool) -> dict[str, bool]:
    """Prints the tables, and returns whether each claim holds."""
    suites: dict[str, list[Inputs]] = {}
    sets: dict[str, list[Inputs]] = {}
    for name in [CLAIMED] if quick else SUITES:
        seeds = range(1, 2 if quick else SUITES[name][1] + 1)
        sets[name] = suites[name] = [study.generate(name, seed) for seed in seeds]
        sets[f"random like {name}"] = list(map(study.sample, suites[name], seeds))
    if not quick:
        sets["random, many"] = [study.sample_many()]
    generated = [inputs for each in suites.values() for inputs in each]
    current, old = generated[0].current, generated[0].old

    aims = {
        name: [[hit for inputs in each for hit in aim(inputs)[by]] for by in (0, 1)]
        for name, each in suites.items()
    }
    table(
        f"The functions aimed at change the tree, on {current['version']}",
        "suite | forced tests | forced goals",
        ([name, *map(share, hits)] for name, hits in aims.items()),
    )
    limit = 2 if quick else None
    shrunk = [list(islice(study.shrink(generated, old=is_old), limit)) for is_old in (True, False)]
    for measured, found in zip((old, current), shrunk, strict=True):
        table(
            f"Faults in {measured['version']}",
            "fault | shrunk test | result",
            ([each.fault, f"`{each.text}`", f"`{each.result}`"] for each in found),
        )
    table(
        f"Median and range over the seeds; simplify.py has {current['all_branches']} branches",
        "inputs | tests | rules | pairs | undecided % | branches"
        f" | failures in {old['version']} | faults in {old['version']}"
        f" | faults in {current['version']}",
        (comparison(name, each) for name, each in sets.items()),
    )

    hits = aims[CLAIMED][0]
    rivals = list(zip(suites[CLAIMED], sets[f"random like {CLAIMED}"], strict=True))
    rules = sum(" and " not in goal["goal"] for goal in generated[0].coverage["goals"])
    return {
        "the model's own outputs are right": not any(
            inputs.current["wrong_expected"] for inputs in generated
        ),
        f"the {CLAIMED} suite covers all {rules} rules": rules >= 30
        and all(tests.covered(pairs=False) == rules for tests, _ in rivals),
        "90% of its forced tests hit their aim": sum(hits) >= 0.9 * len(hits),
        f"it shows 3 faults or more in {old['version']}": all(
            len(faults(tests.old)) >= 3 for tests, _ in rivals
        ),
        "each shrunk test is one line that still shows its fault": all(
            each.fault_now == each.fault and "\n" not in each.text
            for found in shrunk
            for each in found
        ),
        "it covers more rules and shows more faults than random inputs": all(
            tests.covered(pairs=False) > random.covered(pairs=False)
            and len(faults(tests.old)) > len(faults(random.old))
            for tests, random in rivals
        ),
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ruleprobe", type=Path, help="the binary")
    parser.add_argument("old", type=Path, help="a folder that holds the old sqlglot")
    parser.add_argument(
        "--quick", action="store_true", help="one suite, one seed, fewer shrunk tests"
    )
    args = parser.parse_args()
    if not (args.old / "sqlglot").is_dir():
        parser.error(f"{args.old} holds no sqlglot")
    with tempfile.TemporaryDirectory() as work:
        study = Study(args.ruleprobe.resolve(), args.old.resolve(), Path(work))
        claims = report(study, quick=args.quick)
    print()
    for claim, holds in claims.items():
        print(f"{'holds' if holds else 'FAILS'}: {claim}")
    return 0 if all(claims.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
