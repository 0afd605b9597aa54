"""Requires that SPIN finds the fault of each model, and none once that is mended."""

import argparse
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import promela

DVF = Path(__file__).resolve().parent.parent
# Each model with its entry file, and what SPIN must say.
MODELS = [
    ("station.stm", "statechart-promela.rules", r"assertion violated.*invalid array index"),
    ("station-fixed.stm", "statechart-promela.rules", "no error"),
    ("login.web", "web-promela.rules", r"assertion violated.*readers *<=.*licences.*"),
    ("login-fixed.web", "web-promela.rules", "no error"),
]


def verdict(ruleprobe: Path, model: str, entry: str) -> str:
    flags = ["--input", str(DVF / "models" / model), "--print", "promela"]
    text = subprocess.check_output([ruleprobe, "apply", DVF / entry, *flags], encoding="utf-8")
    return promela.verify(text) or "no error"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ruleprobe", type=Path, help="the binary")
    ruleprobe = parser.parse_args().ruleprobe
    with ThreadPoolExecutor() as pool:
        verdicts = list(pool.map(lambda case: verdict(ruleprobe, *case[:2]), MODELS))
    wrong = 0
    for (model, _, wanted), found in zip(MODELS, verdicts, strict=True):
        is_right = re.fullmatch(wanted, found) is not None
        print(f"{model}: {found}" + ("" if is_right else f", and not `{wanted}`"))
        wrong += not is_right
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
