"""Runs the adapter on every .sql input of a folder in one process, and prints JSON."""

import json
import sys
import tempfile
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path

import coverage

import adapter


def main(folder: Path) -> None:
    inputs = [path for path in sorted(folder.glob("*.sql")) if path.suffixes == [".sql"]]
    tracer = coverage.Coverage(
        data_file=None, branch=True, include=[str(adapter.SIMPLIFY.__file__)]
    )
    with tracer.collect():
        tests = {path.stem: asdict(adapter.check(path.read_text().strip())) for path in inputs}
    with tempfile.NamedTemporaryFile() as report:
        tracer.json_report(outfile=report.name)
        totals = json.loads(Path(report.name).read_text())["totals"]
    wrong_expected = [
        path.name
        for path in sorted(folder.glob("*.expected.sql"))
        if adapter.difference(
            path.with_name(path.name.replace(".expected", "")).read_text(), path.read_text()
        )
    ]
    figures = {
        "version": version("sqlglot"),
        "tests": tests,
        "wrong_expected": wrong_expected,
        "branches": totals["covered_branches"],
        "all_branches": totals["num_branches"],
    }
    json.dump(figures, sys.stdout, default=sorted)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
