"""Asks SPIN about a model that cfil-promela.rules printed.

Needs `spin` and `gcc`. The comments of the model say what its values stand for in the program.
"""

import json
import re
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

End = Literal["ended", "assertion", "blocked", "endless", "error"]

MODEL = "model.pml"
STEPS = 20_000
SECONDS = 60

# SPIN spends memory on each element of nested arrays, and a short program can have 10^9 of them.
IN_TWO_GIGABYTES = ["sh", "-c", 'ulimit -v 2000000 && exec "$@"', "sh"]

# SPIN prints the globals only if some process is left.
LINGERER = "\nactive proctype left_by_the_judge() { end: false }\n"

MTYPE = re.compile(r'^mtype = \{ (\w+) \}; // (".*")$', re.MULTILINE)
TYPEDEF = re.compile(r"^typedef (\w+) \{\n(.*?)^\}", re.MULTILINE | re.DOTALL)
DECLARATION = re.compile(
    r"(?P<type>\w+) (?P<name>\w+)(?:\[(?P<size>\d+)\])?(?: = .*)?;"
    r"(?: // (?:(?P<bools>\d+) bools|(?P<elements>\d+) of (?P<scalarset>\w+)))?"
)
VALUE = re.compile(r"^\t\t(\S+) = (\S+)$", re.MULTILINE)
PROCESS = re.compile(r"^ *\d+:\tproc +\d+ .*\(state \d+\).*$", re.MULTILINE)
COMPLAINT = re.compile(r"^.*\berror\b.*$", re.MULTILINE | re.IGNORECASE)
COMPILERS_OWN = {"pid", "chan", "bit"}


@dataclass(frozen=True)
class Outcome:
    """How a simulation ended, and the program's globals by path, such as `v1.v2[0]`."""

    end: End
    values: dict[str, str]


def rejection(text: str) -> str | None:
    """Why SPIN does not accept the model, if it does not."""
    with _folder_with(text) as folder:
        return _generate_verifier(folder)


def simulate(text: str, seed: int = 1) -> Outcome:
    """Runs the model once, for a limited number of steps."""
    with _folder_with(text + LINGERER) as folder:
        output = _run(folder, "spin", f"-n{seed}", f"-u{STEPS}", MODEL).stdout
    dump = dict(VALUE.findall(output))
    return Outcome(_end(output), _Model(text).values(dump) if dump else {})


def verify(text: str) -> str | None:
    """The first error in any run of the model, or why not all runs could be searched."""
    with _folder_with(text) as folder:
        if reason := _generate_verifier(folder):
            return reason
        flags = ["-w", "-fwrapv", "-DSAFETY", "-DVECTORSZ=65536", "-DMEMLIM=1024"]
        compiled = _run(folder, "gcc", *flags, "-o", "pan", "pan.c")
        if compiled.returncode != 0:
            return _complaint(compiled)
        searched = _run(folder, "./pan", "-n", "-m1000000", "-w20")
    if found := re.search(r"^pan:\d+: (.*?)(?: \(at depth \d+\))?$", searched.stdout, re.MULTILINE):
        return found[1]
    if re.search("Search not completed|depth too small", searched.stdout):
        return "the search was not completed"
    return None if "errors: 0" in searched.stdout else _complaint(searched)


def _end(output: str) -> End:
    if complaint := COMPLAINT.search(output):
        return "assertion" if "assertion violated" in complaint[0] else "error"
    if "depth-limit" in output:
        return "endless"
    processes = PROCESS.findall(output)
    if not processes:
        return "error"
    return "ended" if all("<valid end state>" in line for line in processes) else "blocked"


class _Model:
    """The declarations of a model."""

    def __init__(self, text: str) -> None:
        self.meanings: dict[str, str] = {
            name: json.loads(source) for name, source in MTYPE.findall(text)
        }
        self.typedefs = {
            name: _declarations([line.strip() for line in body.splitlines()])
            for name, body in TYPEDEF.findall(text)
        }
        self.globals = _declarations(text.splitlines())

    def values(self, dump: dict[str, str]) -> dict[str, str]:
        return dict(self._values(self.globals, "", dump))

    def _values(
        self, declarations: list[re.Match[str]], prefix: str, dump: dict[str, str]
    ) -> Iterator[tuple[str, str]]:
        for declared in declarations:
            kind, path = declared["type"], prefix + declared["name"]
            if declared["bools"]:
                for i in range(int(declared["bools"])):
                    bit = int(dump[f"{path}[{i // 8}]"]) >> i % 8 & 1
                    yield f"{path}[{i}]", self._spelled("bool", str(bit))
            elif scalarset := declared["scalarset"]:
                for i in range(int(declared["elements"])):
                    yield f"{scalarset}.{path}[{i}]", self._spelled(kind, dump[f"{path}[{i + 1}]"])
            else:
                size = int(declared["size"] or 0)
                for place in [f"{path}[{i}]" for i in range(size)] or [path]:
                    if kind in self.typedefs:
                        yield from self._values(self.typedefs[kind], f"{place}.", dump)
                    else:
                        yield place, self._spelled(kind, dump[place])

    def _spelled(self, kind: str, value: str) -> str:
        if kind == "bool":
            return "false" if value == "0" else "true"
        return self.meanings.get(value, value)


def _declarations(lines: list[str]) -> list[re.Match[str]]:
    matches = map(DECLARATION.fullmatch, lines)
    return [match for match in matches if match and match["type"] not in COMPILERS_OWN]


def _generate_verifier(folder: Path) -> str | None:
    # Without -o2, a global that nothing reads would share its name space with the C library.
    result = _run(folder, "spin", "-o2", "-a", MODEL)
    failed = result.returncode != 0 or COMPLAINT.search(result.stdout)
    return _complaint(result) if failed else None


def _complaint(result: subprocess.CompletedProcess[str]) -> str:
    found = COMPLAINT.search(result.stdout)
    program = result.args[len(IN_TWO_GIGABYTES)]
    return found[0].strip() if found else f"{program} ended with {result.returncode}"


@contextmanager
def _folder_with(text: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / MODEL).write_text(text, encoding="utf-8")
        yield folder


def _run(folder: Path, *command: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [*IN_TWO_GIGABYTES, *command],
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        timeout=SECONDS,
        check=False,
    )
