"""Checks sqlglot's simplifier on one SQL predicate, with SQLite as the judge.

Prints the result and the simplifier functions that changed the tree. The exit status is 1 if
the result differs from the predicate on some row or sqlglot crashes, and 2 for a bad input.
"""

import argparse
import importlib
import inspect
import itertools
import sqlite3
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import Any

import sqlglot
from sqlglot import exp
from sqlglot.optimizer.annotate_types import annotate_types
from sqlglot.optimizer.qualify import qualify

# The package has a function of the same name, which hides the module from `import`.
SIMPLIFY = importlib.import_module("sqlglot.optimizer.simplify")

FUNCTIONS = (
    "absorb_and_eliminate",
    "flatten",
    "propagate_constants",
    "remove_complements",
    "rewrite_between",
    "simplify_coalesce",
    "simplify_concat",
    "simplify_conditionals",
    "simplify_connectors",
    "simplify_equality",
    "simplify_literals",
    "simplify_not",
    "simplify_parens",
    "simplify_startswith",
    "sort_comparison",
    "uniq_sort",
)

# The table has a row for each combination of these values.
COLUMNS: dict[str, tuple[str, list[int | str | None]]] = {
    "a": ("INT", [None, *range(-1, 5)]),
    "b": ("INT", [None, *range(-1, 5)]),
    "n": ("INT", [*range(-1, 5)]),
    "p": ("BOOLEAN", [None, False, True]),
    "q": ("BOOLEAN", [False, True]),
    "s": ("VARCHAR", [None, "", "x", "xy", "y"]),
}

# A simplifier that calls its functions more often than this is taken not to end.
MAX_CALLS = 200_000

Tree = Any  # The base class of sqlglot's nodes has another name in each version.
Observer = Callable[[str, Tree, Callable[[], Tree]], Tree]


@dataclass
class Outcome:
    """What became of a predicate. `fault` is empty if the result is right."""

    result: str = ""
    changed: set[str] = field(default_factory=set)
    fault: str = ""
    detail: str = ""


@cache
def database() -> sqlite3.Connection:
    db = sqlite3.connect(":memory:")
    db.create_function("STARTS_WITH", 2, starts_with, deterministic=True)
    db.execute(f"CREATE TABLE t ({', '.join(COLUMNS)})")
    rows = itertools.product(*(values for _, values in COLUMNS.values()))
    db.executemany(f"INSERT INTO t VALUES ({', '.join('?' * len(COLUMNS))})", rows)
    return db


def starts_with(text: str | None, prefix: str | None) -> bool | None:
    return None if text is None or prefix is None else text.startswith(prefix)


def difference(before: str, after: str) -> tuple[Any, ...] | None:
    """The two values and the columns of a row where they differ. NULL equals only NULL."""
    values = f"SELECT ({before}) AS old, ({after}) AS new, * FROM t"
    query = f"SELECT * FROM ({values}) WHERE old IS NOT new LIMIT 1"
    row: tuple[Any, ...] | None = database().execute(query).fetchone()
    return row


def simplify(predicate: str) -> Tree:
    """Simplifies with the types of the columns known, and every optional rewrite on."""
    types = {
        name: exp.DataType.build(kind)
        if None in values
        else exp.DataType.build(kind, nullable=False)
        for name, (kind, values) in COLUMNS.items()
    }
    schema: dict[str, object] = {"t": types}
    query = sqlglot.parse_one(f"SELECT {predicate} AS result FROM t")
    query = qualify(query, schema=schema, quote_identifiers=False)
    query = annotate_types(query, schema=schema)
    known = inspect.signature(SIMPLIFY.simplify).parameters
    options = {"constant_propagation", "coalesce_simplification"} & known.keys()
    return SIMPLIFY.simplify(query, **dict.fromkeys(options, True)).selects[0].this


@contextmanager
def observed(observer: Observer) -> Iterator[None]:
    """Routes each call of a simplifier function, or of a method so named, to the observer."""
    calls = itertools.count()

    def wrap(name: str, function: Callable[..., Tree], position: int) -> Callable[..., Tree]:
        def wrapper(*args: Any, **kwargs: Any) -> Tree:
            if next(calls) > MAX_CALLS:
                raise TimeoutError("the simplifier does not end")
            return observer(name, args[position], partial(function, *args, **kwargs))

        return wrapper

    with ExitStack() as stack:
        for name in FUNCTIONS:
            owner = SIMPLIFY if hasattr(SIMPLIFY, name) else SIMPLIFY.Simplifier
            function = getattr(owner, name)
            stack.callback(setattr, owner, name, function)
            setattr(owner, name, wrap(name, function, 0 if owner is SIMPLIFY else 1))
        yield


def shape(tree: Tree) -> object:
    """A snapshot to compare, since the functions change trees in place."""
    if isinstance(tree, list):
        return [shape(item) for item in tree]
    if hasattr(tree, "args"):
        return type(tree), {key: shape(arg) for key, arg in tree.args.items() if arg}
    return tree


def bracketed(tree: Tree) -> str:
    """SQL that means what the tree means, whichever brackets the tree lacks."""
    holder = exp.Paren(this=tree.copy())
    for node in list(holder.find_all(exp.Binary, exp.Not, exp.Neg, exp.Between)):
        node.replace(brackets := exp.Paren())
        brackets.set("this", node)
    for node in list(holder.find_all(exp.Coalesce)):
        node.append("expressions", exp.Null())  # SQLite refuses a single argument.
    return holder.sql()


def blame(predicate: str) -> str:
    """Names the first call that changed the value of its subtree, and how it did."""
    faults: list[str] = []

    def judge(name: str, node: Tree, call: Callable[[], Tree]) -> Tree:
        if faults or isinstance(node, exp.Query | exp.Alias | exp.From | exp.Table):
            return call()
        old, copy = shape(node), node.copy()
        result = call()
        if shape(result) != old and (row := difference(bracketed(copy), bracketed(result))):
            how = "loses NULL" if row[0] is None else "gives NULL" if row[1] is None else "is wrong"
            faults.append(f"{name} {how}")
        return result

    with observed(judge):
        simplify(predicate)
    return faults[0] if faults else "brackets are missing"


def check(predicate: str) -> Outcome:
    """Raises `sqlite3.Error` if SQLite refuses the predicate itself."""
    database().execute(f"SELECT ({predicate}) FROM t LIMIT 0")
    outcome = Outcome()

    def record(name: str, node: Tree, call: Callable[[], Tree]) -> Tree:
        if name in outcome.changed:
            return call()
        old = shape(node)
        result = call()
        if shape(result) != old:
            outcome.changed.add(name)
        return result

    try:
        with observed(record):
            outcome.result = simplify(predicate).sql()
        row = difference(predicate, outcome.result)
    except Exception as error:  # noqa: BLE001 - any crash is a finding
        outcome.fault, outcome.detail = f"crash with {type(error).__name__}", str(error)
        return outcome
    if row:
        old, new, *values = ("NULL" if value is None else repr(value) for value in row)
        columns = ", ".join(map("{} = {}".format, COLUMNS, values))
        outcome.fault, outcome.detail = blame(predicate), f"{old} becomes {new} at {columns}"
    return outcome


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="holds one predicate")
    args = parser.parse_args()
    try:
        outcome = check(args.file.read_text(encoding="utf-8").strip())
    except (OSError, UnicodeError, sqlite3.Error) as error:
        parser.error(f"{args.file}: {error}")
    print(f"result: {outcome.result}")
    print(f"changed by: {' '.join(sorted(outcome.changed))}")
    if not outcome.fault:
        return 0
    print(outcome.detail, flush=True)
    # Shrinking keeps the words on standard error, and so stays with one fault.
    print(outcome.fault, file=sys.stderr)
    return 1


if __name__ == "__main__":
    sys.exit(main())
