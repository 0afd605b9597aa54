"""Reads the text of a diagram, and simulates it as it stands."""

import re
from dataclasses import dataclass
from functools import cache

NAME = r"(\w+)"
NUMBER = r"(-?\d+)"
ARGUMENTS = {
    "constant": NUMBER,
    "input": NUMBER,
    "sum": rf"([+-]){NAME},([+-]){NAME}",
    "product": f"{NAME},{NAME}",
    "gain": f"{NUMBER},{NAME}",
    "switch": f"{NAME}>={NUMBER},{NAME},{NAME}",
    "delay": f"{NAME},initially{NUMBER}",
}


@dataclass(frozen=True)
class Diagram:
    blocks: dict[str, tuple[str, ...]]  # by name: the kind, and then the arguments
    outputs: list[str]


def parse(text: str) -> Diagram:
    diagram = Diagram({}, [])
    for statement in re.sub(r"#.*|\s", "", text).split(";")[:-1]:
        if block := re.fullmatch(r"(\w+)=(\w+)\((.*)\)", statement):
            name, kind, rest = block.groups()
            if arguments := re.fullmatch(ARGUMENTS[kind], rest):
                diagram.blocks[name] = (kind, *arguments.groups())
                continue
        elif statement.startswith("output"):
            diagram.outputs.append(statement.removeprefix("output"))
            continue
        raise ValueError(f"cannot read `{statement}`")
    return diagram


def wrap(number: int) -> int:
    return int.from_bytes((number & 0xFFFF).to_bytes(2, "big"), "big", signed=True)


def tick(diagram: Diagram, state: dict[str, int], inputs: list[int]) -> dict[str, int]:
    """Gives every signal, the dead ones too, so that any algebraic loop ends in a RecursionError."""

    @cache
    def value(name: str) -> int:
        match diagram.blocks[name]:
            case ("constant", number):
                return int(number)
            case ("input", port):
                return inputs[int(port)]
            case ("sum", p, a, q, b):
                return wrap(int(f"{p}1") * value(a) + int(f"{q}1") * value(b))
            case ("product", a, b):
                return wrap(value(a) * value(b))
            case ("gain", factor, a):
                return wrap(int(factor) * value(a))
            case ("switch", control, threshold, a, b):
                high, low = value(a), value(b)
                return high if value(control) >= int(threshold) else low
            case _:
                return state[name]

    return {name: value(name) for name in diagram.blocks}


def simulate(diagram: Diagram, ticks: list[list[int]]) -> list[int]:
    """Gives the outputs of one tick after another."""
    delays = {name: block[1:] for name, block in diagram.blocks.items() if block[0] == "delay"}
    state = {name: int(initial) for name, (_, initial) in delays.items()}
    outputs: list[int] = []
    for inputs in ticks:
        signals = tick(diagram, state, inputs)
        outputs += (signals[name] for name in diagram.outputs)
        state = {name: signals[operand] for name, (operand, _) in delays.items()}
    return outputs
