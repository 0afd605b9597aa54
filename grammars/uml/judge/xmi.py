"""Each design's XMI must be well-formed, refer only to what it declares, and read back.

Usage: xmi.py RULEPROBE
"""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

import reference
import suites

XMI = "{http://www.omg.org/spec/XMI/20131001}"
ENTRY = suites.UML / "promela.rules"
SAMPLES = 60
LEAST = 60

VERTICES = {"uml:State", "uml:FinalState"}
# What each reference may lead to: an `xmi:type`, or the tag of an element that has none.
REFERENCES = {
    "type": {"uml:Class"},
    "source": {"uml:State", "uml:Pseudostate"},
    "target": VERTICES,
    "behavior": {"uml:Interaction"},
    "receiveEvent": {"uml:MessageOccurrenceSpecification", "formalGate"},
    "covered": {"lifeline"},
    "represents": {"ownedAttribute"},
}
# The elements that stand for the edges with these labels, one for one.
COUNTERPARTS = {
    ("Machine",): {"uml:StateMachine"},
    ("State",): VERTICES,
    ("Final",): {"uml:FinalState"},
    ("Machine", "Transition"): {"transition"},
    ("Trigger",): {"trigger"},
    ("Defers",): {"deferrableTrigger"},
    ("Effect",): {"uml:CallBehaviorAction"},
    ("Member", "Composite"): {"ownedAttribute"},
    ("Send", "Relay", "Switch"): {"message"},
    ("Alt", "Opt", "Loop"): {"uml:CombinedFragment"},
}


def kind(element: ElementTree.Element) -> str:
    return element.get(f"{XMI}type", element.tag)


def faults_of(file: Path, graph: list[str]) -> Iterator[str]:
    try:
        elements = list(ElementTree.parse(file).iter())
    except ElementTree.ParseError as error:
        yield str(error)
        return
    kinds: dict[str, str] = {}
    for element in elements:
        if name := element.get(f"{XMI}id"):
            if name in kinds:
                yield f"two elements have the id {name}"
            kinds[name] = kind(element)
    for element in elements:
        for attribute, name in element.items():
            if attribute in REFERENCES and kinds.get(name) not in REFERENCES[attribute]:
                yield f'{attribute}="{name}" leads to {kinds.get(name, "nothing")}'
    design = reference.Design(graph)
    for labels, wanted in COUNTERPARTS.items():
        edges = sum(1 for label in labels for _ in design.every(label))
        if (found := sum(kind(element) in wanted for element in elements)) != edges:
            yield f"{found} elements stand for {edges} edges of {' and '.join(labels)}"


def outline(graph: list[str]) -> Counter[tuple[str, ...]]:
    """The edges without the names of their nodes, some of which the text does not hold."""
    return Counter(
        (label, *(t for t in terms if not t.isidentifier() or t in ("true", "false")))
        for label, *terms in map(reference.TERM.findall, graph)
    )


def main() -> int:
    ruleprobe = Path(sys.argv[1])
    faults = []
    with TemporaryDirectory() as name:
        folder = Path(name)
        source, text = folder / "design.json", folder / "design.xmi"
        designs = [
            *suites.generated(ruleprobe, ENTRY, folder / "rules", "rules", 10),
            *suites.generated(ruleprobe, ENTRY, folder / "pairs", "feeds,nacs", 2),
            *suites.sampled(ruleprobe, ENTRY, folder / "samples", SAMPLES),
        ]
        models = list(suites.modelled(ruleprobe, ENTRY, source))
        for model, graph in models:
            faults += [f"{model}: {f}" for f in faults_of(suites.UML / f"{model}.xmi", graph)]
            # No generated message needs escaping.
            designs.append((model, [edge.replace('"go"', '"<\\"a\\" & \'b\'>"') for edge in graph]))
        for design, graph in designs:
            source.write_text(json.dumps(graph), "utf-8")
            suites.call(ruleprobe, "convert", source, "--grammar", ENTRY, "-o", text)
            faults += [f"{design}: {fault}" for fault in faults_of(text, graph)]
            suites.call(ruleprobe, "convert", text, "--grammar", ENTRY, "-o", source)
            if outline(json.loads(source.read_text("utf-8"))) != outline(graph):
                faults.append(f"{design}: it is read back as another graph")
    if len(designs) < LEAST:
        faults.append("too few designs were checked")
    for fault in faults:
        print(fault, file=sys.stderr)
    print(f"{len(designs)} designs as XMI, {len(faults)} faults")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
