"""Asks javac whether Java programs compile, and the JVM what they do.

Both tools start slowly, so each call takes many programs. As a command, it judges the files named.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
SUPPORT = [HERE / "Judge.java", *sorted((HERE.parent / "java" / "runtime").glob("*.java"))]
QUICK_START = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"]
ERROR = re.compile(r"^p(\d+)\.java:(\d+): error: (.*)$", re.MULTILINE)
TOOL_TIMEOUT = 900


@dataclass(frozen=True)
class Outcome:
    """How a run ended, and the last values of the source's globals by path, such as `v1.v2[0]`.

    `end` is "ended", "assertion", "blocked", "endless" or "error".
    """

    end: str
    values: dict[str, str]


class Batch:
    """Compiled programs. `rejections[i]` is javac's first error in the i-th, or None."""

    def __init__(self, texts: Sequence[str], folder: Path) -> None:
        self._folder = folder
        self.rejections: list[str | None] = [None] * len(texts)
        for i, text in enumerate(texts):
            # A package keeps its classes apart, and on the same line it moves no line number.
            (folder / f"p{i}.java").write_text(f"package p{i}; {text}", encoding="utf-8")
        # An error in one file hides later kinds of error in the others, and no class is written.
        while errors := self._compile():
            for number, line, message in reversed(errors):
                self.rejections[int(number)] = f"line {line}: {message}"

    def _compile(self) -> list[tuple[str, str, str]]:
        files = [f"p{i}.java" for i, rejection in enumerate(self.rejections) if rejection is None]
        flags = ["-J-Duser.language=en", *(f"-J{flag}" for flag in QUICK_START)]
        flags += ["-encoding", "UTF-8", "-proc:none", "-nowarn", "-Xmaxerrs", "100000"]
        done = self._call(["javac", *flags, "-d", "classes", *map(str, SUPPORT), *files])
        errors = ERROR.findall(done.stderr)
        if done.returncode != 0 and not errors:
            raise RuntimeError(f"javac failed: {done.stderr}")
        return errors

    def run(self, which: Sequence[int], seconds: float = 0.5) -> list[Outcome]:
        """Runs these accepted programs. One that computes for more than `seconds` is endless."""
        outcomes: list[Outcome] = []
        while left := which[len(outcomes) :]:
            judge = ["java", *QUICK_START, "-cp", "classes", "Judge", str(round(seconds * 1000))]
            done = self._call([*judge, *(f"p{i}" for i in left)])
            if not done.stdout:
                raise RuntimeError(f"the JVM failed on program {left[0]}: {done.stderr}")
            outcomes += [Outcome(**json.loads(line)) for line in done.stdout.splitlines()]
        return outcomes

    def _call(self, command: list[str]) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            command,
            cwd=self._folder,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=TOOL_TIMEOUT,
            check=False,
        )


@contextmanager
def compiled(texts: Sequence[str]) -> Iterator[Batch]:
    """Compiles the programs into a folder that lasts as long as the context."""
    with tempfile.TemporaryDirectory() as folder:
        yield Batch(texts, Path(folder))


def judge(texts: Sequence[str], seconds: float = 0.5) -> list[str | Outcome]:
    """For each program, javac's rejection or else the outcome of one run."""
    with compiled(texts) as batch:
        accepted = [i for i, rejection in enumerate(batch.rejections) if rejection is None]
        outcomes = dict(zip(accepted, batch.run(accepted, seconds), strict=True))
        return [rejection or outcomes[i] for i, rejection in enumerate(batch.rejections)]


def main(files: list[str]) -> int:
    verdicts = judge([Path(file).read_text(encoding="utf-8") for file in files])
    for file, verdict in zip(files, verdicts, strict=True):
        print(f"{file}: {verdict}")
    return int(any(isinstance(verdict, str) for verdict in verdicts))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
