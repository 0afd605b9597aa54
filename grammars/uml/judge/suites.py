"""The designs on which a back end is judged, each with its output and the reference's verdict."""

import json
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import reference

UML = Path(__file__).resolve().parent.parent
# Few random designs deadlock, so the samples are picked from many.
DRAWS = 4000
SAMPLE_CAP = 300
MODEL_CAP = 200_000
# A node such as `n7` counts as having no name, and is given one when it is printed.
NUMBERED = re.compile(r"(?<=[( ])n\d+(?=[,)])")


@dataclass(frozen=True)
class Case:
    name: str  # such as `rules/t001`, `pairs/t002`, `samples/r017` or `models/NAME`
    graph: list[str]  # the source, as the edges of ruleprobe's JSON
    output: str
    behaviour: reference.Behaviour | None  # None if the design is too large for the reference

    @property
    def deadlocks(self) -> bool | None:
        return None if self.behaviour is None else bool(self.behaviour.deadlocks)


Source = tuple[str, list[str]]


def call(*command: str | Path, allowed: tuple[int, ...] = (0,)) -> str:
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    if done.returncode not in allowed:
        raise SystemExit(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def generated(ruleprobe: Path, entry: Path, out: Path, cover: str, seconds: int) -> list[Source]:
    # An open goal gives status 1, and takes nothing from the tests that were found.
    flags = ["--cover", cover, "--timeout", str(seconds), "--emit", "gxl"]
    call(ruleprobe, "generate", entry, *flags, "-o", out, allowed=(0, 1))
    tests = json.loads((out / "suite.json").read_text("utf-8"))["tests"]
    return [(f"{out.name}/{test['name']}", test["input"]) for test in tests]


def sampled(ruleprobe: Path, entry: Path, out: Path, count: int) -> list[Source]:
    """The designs of several machines in which most happens; half of them deadlock."""
    flags = ["-n", str(DRAWS), "--max-generate", "70", "--seed", "1", "--format", "json"]
    call(ruleprobe, "sample", entry, *flags, "-o", out)
    picked: dict[bool, list[tuple[int, Source]]] = {False: [], True: []}
    for file in sorted(out.iterdir()):
        graph = json.loads(file.read_text("utf-8"))
        design = reference.Design(graph)
        if len(design.machines) < 2 or not any(design.every("Action")):
            continue
        behaviour = reference.explore(graph, SAMPLE_CAP)
        if behaviour is not None:
            source = f"samples/{file.stem}", graph
            picked[bool(behaviour.deadlocks)].append((-len(behaviour.reached), source))
    return [source for group in picked.values() for _, source in sorted(group)[: count // 2]]


def modelled(ruleprobe: Path, entry: Path, out: Path) -> Iterator[Source]:
    for model in sorted((UML / "models").glob("*.xmi")):
        call(ruleprobe, "convert", model, "--grammar", entry, "-o", out)
        yield f"models/{model.stem}", json.loads(out.read_text("utf-8"))


def cases(
    ruleprobe: Path, entry: str | Path, syntax: str, samples: int = 60, keep_names: bool = False
) -> list[Case]:
    """The rule suite, a short suite of `feeds,nacs`, seeded samples and the models.

    A relative `entry` is in the folder of the UML grammars. With `keep_names`, the output calls each
    node as the graph does.
    """
    entry = UML / entry
    with TemporaryDirectory() as name:
        folder = Path(name)
        file = folder / "design.json"
        sources = [
            *generated(ruleprobe, entry, folder / "rules", "rules", 10),
            *generated(ruleprobe, entry, folder / "pairs", "feeds,nacs", 2),
            *sampled(ruleprobe, entry, folder / "samples", samples),
            *modelled(ruleprobe, entry, file),
        ]
        found = []
        for source, edges in sources:
            graph = [NUMBERED.sub(r"\g<0>x", edge) for edge in edges] if keep_names else edges
            file.write_text(json.dumps(graph), "utf-8")
            output = call(ruleprobe, "apply", entry, "--input", file, "--print", syntax)
            cap = MODEL_CAP if source.startswith("models/") else reference.CAP
            found.append(Case(source, graph, output, reference.explore(graph, cap)))
        return found
