"""Requires that each net is valid PNML, and that its token game plays as the design does."""

import argparse
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

import reference
import suites

SCHEMA = suites.UML.parents[2] / "shared/corpus/petri/pnml/grammar/ptnet.pntd"
NAMESPACES = {"": "http://www.pnml.org/version-2009/grammar/pnml"}
# The places of a machine that is not busy, and those between an action's end and its return.
RESTING = re.compile(r"\S+ (?:is|sleeps) in \S+|\S+ (has finished)")
RETURNING = re.compile(r"\S+ has played \S+")
MOST_MARKINGS = 500_000
LEAST_OF_EACH_VERDICT = 25

Marking = frozenset[str]
# What a situation and a marking both show: the state of each machine that is not busy, and whether
# the environment has finished.
View = frozenset[str]


class Fault(Exception):
    pass


@dataclass(frozen=True)
class Net:
    names: dict[str, str]
    start: Marking
    steps: list[tuple[Marking, Marking]]


def read(text: str) -> Net:
    root = ElementTree.fromstring(text)
    ids = Counter(element.attrib["id"] for element in root.iterfind(".//*[@id]"))
    if twice := [name for name, count in ids.items() if count > 1]:
        raise Fault(f"the id {twice[0]} stands twice")

    def each(tag: str) -> list[ElementTree.Element]:
        return root.findall(f"net/page/{tag}", NAMESPACES)

    names = {p.attrib["id"]: p.findtext("name/text", "", NAMESPACES) for p in each("place")}
    tokens = {
        p.attrib["id"]: p.findtext("initialMarking/text", "0", NAMESPACES) for p in each("place")
    }
    if not set(tokens.values()) <= {"0", "1"}:
        raise Fault("a place starts with several tokens")
    inputs: dict[str, set[str]] = {t.attrib["id"]: set() for t in each("transition")}
    outputs: dict[str, set[str]] = {t: set() for t in inputs}
    for arc in each("arc"):
        source, target = arc.attrib["source"], arc.attrib["target"]
        if source in names and target in inputs:
            place, places = source, inputs[target]
        elif source in outputs and target in names:
            place, places = target, outputs[source]
        else:
            raise Fault(f"{arc.attrib['id']} does not join a place and a transition")
        if place in places:
            raise Fault(f"two arcs lead from {source} to {target}")
        places.add(place)
    start = frozenset(place for place, count in tokens.items() if count == "1")
    return Net(names, start, [(frozenset(inputs[t]), frozenset(outputs[t])) for t in inputs])


def play(net: Net) -> tuple[set[Marking], set[Marking]]:
    """The reachable markings, and the dead ones among them."""
    todo, seen, dead = [net.start], {net.start}, set()
    while todo:
        now = todo.pop()
        enabled = [(now - taken, made) for taken, made in net.steps if taken <= now]
        if any(rest & made for rest, made in enabled):
            raise Fault("a place gets a second token")
        if not enabled:
            dead.add(now)
        new = {rest | made for rest, made in enabled} - seen
        todo += new
        seen |= new
        if len(seen) > MOST_MARKINGS:
            raise Fault("the net has far more markings than the design has situations")
    return seen, dead


def net_views(net: Net, markings: Iterable[Marking]) -> set[View]:
    shown = {
        place: match[1] or match[0]
        for place, name in net.names.items()
        if (match := RESTING.fullmatch(name))
    }
    return {frozenset(shown[place] for place in now if place in shown) for now in markings}


def design_views(machines: list[str], situations: Iterable[reference.Situation]) -> set[View]:
    views = set()
    for *locals_, environment in situations:
        view = [
            f"{machine} {'is' if local.is_awake else 'sleeps'} in {local.state}"
            for machine, local in zip(machines, locals_, strict=True)
            if not local.agenda
        ]
        views.add(frozenset(view if environment.agenda else [*view, "has finished"]))
    return views


def compare(net: Net, graph: list[str], behaviour: reference.Behaviour) -> None:
    seen, dead = play(net)
    stuck = {now for now in dead if not all(RESTING.fullmatch(net.names[p]) for p in now)}
    if bool(stuck) != bool(behaviour.deadlocks):
        raise Fault(f"only the {'net' if stuck else 'design'} deadlocks")
    # A return is a step of the net that takes no time in the design.
    returning = {place for place, name in net.names.items() if RETURNING.fullmatch(name)}
    machines = reference.Design(graph).machines
    for what, markings, situations in [
        ("deadlocks", stuck, behaviour.deadlocks),
        ("ends", dead - stuck, behaviour.ends),
        ("comes to", {now for now in seen if not now & returning}, behaviour.reached),
    ]:
        found, wanted = net_views(net, markings), design_views(machines, situations)
        if found != wanted:
            view = min(found ^ wanted, key=sorted)
            raise Fault(f"only the {'net' if view in found else 'design'} {what}: {sorted(view)}")


def validate(cases: list[suites.Case]) -> bool:
    with TemporaryDirectory() as folder:
        files = [Path(folder, case.name.replace("/", "-") + ".pnml") for case in cases]
        for file, case in zip(files, cases, strict=True):
            file.write_text(case.output, "utf-8")
        command = ["xmllint", "--noout", "--nonet", "--relaxng", str(SCHEMA), *map(str, files)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    lines = done.stderr.splitlines()
    valid = sum(line.endswith(" validates") for line in lines)
    for line in [line for line in lines if not line.endswith(" validates")][:5]:
        print(line)
    print(f"xmllint: {valid} of {len(cases)} nets are valid")
    return done.returncode == 0 and valid == len(cases)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ruleprobe", type=Path, help="the binary")
    cases = suites.cases(parser.parse_args().ruleprobe, "petri.rules", "pnml", 200, keep_names=True)

    is_valid = True
    if SCHEMA.exists():
        is_valid = validate(cases)
    else:
        print(f"xmllint: skipped, as there is no {SCHEMA}")

    agreed: Counter[bool | None] = Counter()
    wrong = 0
    for case in cases:
        try:
            net = read(case.output)
            if case.behaviour is not None:
                compare(net, case.graph, case.behaviour)
            agreed[case.deadlocks] += 1
        except (Fault, ElementTree.ParseError) as fault:
            wrong += 1
            if wrong <= 5:
                print(f"{case.name}: {fault}")
    print(
        f"token game: {agreed[True]} nets deadlock and {agreed[False]} do not, as their designs; "
        f"{wrong} wrong, {agreed[None]} too large to play"
    )
    is_enough = min(agreed[True], agreed[False]) >= LEAST_OF_EACH_VERDICT
    if not is_enough:
        print(f"fewer than {LEAST_OF_EACH_VERDICT} nets agree on one of the verdicts")
    return 0 if is_valid and is_enough and not wrong else 1


if __name__ == "__main__":
    sys.exit(main())
