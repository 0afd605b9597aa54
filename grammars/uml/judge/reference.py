"""Explores a design as it is drawn, composites and all. It shares nothing with the rules."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

TERM = re.compile(r'"(?:[^"\\]|\\.)*"|[^\s,()]+')
CAP = 5000


class Mail(NamedTuple):
    to: str
    message: str


# What a machine has left to do: mails, and the nodes of the Alt, Opt and Loop fragments.
Agenda = tuple[Mail | str, ...]


class Local(NamedTuple):
    """A machine is busy while it has an agenda, and `state` is then where it will be idle."""

    state: str
    is_awake: bool
    agenda: Agenda


# One for each machine, and last the environment's.
Situation = tuple[Local, ...]


@dataclass(frozen=True)
class Behaviour:
    reached: frozenset[Situation]
    # The situations in which nothing can happen.
    deadlocks: frozenset[Situation]
    ends: frozenset[Situation]


class Design:
    """A source graph, from the edges of ruleprobe's JSON."""

    def __init__(self, edges: Iterable[str]) -> None:
        self.edges: dict[tuple[str, str], list[list[str]]] = {}
        self.machines: list[str] = []
        inputs = []
        for edge in edges:
            label, first, *rest = (json.loads(t) if t[0] == '"' else t for t in TERM.findall(edge))
            self.edges.setdefault((label, first), []).append(rest)
            if label == "Machine":
                self.machines.append(first)
            elif label == "Design":
                inputs.append(rest[1])
        (self.input,) = inputs

    def at(self, label: str, first: str) -> list[list[str]]:
        """The other terms of each edge with this label and first term."""
        return self.edges.get((label, first), [])

    def every(self, label: str) -> Iterator[list[str]]:
        for (other, first), rows in self.edges.items():
            if other == label:
                yield from ([first, *row] for row in rows)

    def receiver(self, part: str) -> str:
        """A policy stands for its composite."""
        return next((policy for (policy,) in self.at("Composite", part)), part)

    def agenda(self, sequence: str, sender: str) -> Agenda:
        steps: list[Mail | str] = []
        while then := self.at("Then", sequence):
            ((fragment, sequence),) = then
            steps += self.steps(fragment, sender)
        return tuple(steps)

    def steps(self, fragment: str, sender: str) -> Agenda:
        for to, message in self.at("Send", fragment):
            return (Mail(self.receiver(to), message),)
        for member, wakes in self.at("Switch", fragment):
            return (Mail(self.receiver(member), "active" if wakes == "true" else "sleep"),)
        for (message,) in self.at("Relay", fragment):
            (composite,) = (c for c, policy in self.every("Composite") if policy == sender)
            members = sorted(self.at("Member", composite), key=lambda member: int(member[0]))
            return tuple(Mail(self.receiver(part), message) for _, part, _ in members)
        return (fragment,)

    def choices(self, fragment: str, sender: str) -> list[Agenda]:
        for left, right in self.at("Alt", fragment):
            return [self.agenda(left, sender), self.agenda(right, sender)]
        for (body,) in self.at("Opt", fragment):
            return [(), self.agenda(body, sender)]
        ((body,),) = self.at("Loop", fragment)
        return [(), (*self.agenda(body, sender), fragment)]

    def take(self, machine: str, state: str, message: str | None) -> list[Local]:
        """After each transition from the state that has this trigger, or none."""
        after = []
        for _, transition, target in self.at("Transition", state):
            if self.at("Trigger", transition) == ([] if message is None else [[message]]):
                agenda: Agenda = ()
                for (action,) in self.at("Effect", transition):
                    agenda = self.agenda(self.at("Action", action)[0][1], machine)
                after.append(Local(target, True, agenda))
        return after

    def accept(self, machine: str, now: Local, message: str) -> list[Local]:
        """Each way in which the machine accepts the message; none if the sender has to wait."""
        if now.agenda:
            return []
        if not now.is_awake:
            return [now._replace(is_awake=message == "active")]
        if message == "sleep":
            return [now._replace(is_awake=False)]
        if taken := self.take(machine, now.state, message):
            return taken
        return [] if [message] in self.at("Defers", now.state) else [now]

    def start(self) -> Situation:
        asleep = {self.receiver(p) for _, _, p, awake in self.every("Member") if awake == "false"}
        first = {m: state for m, position, state in self.every("State") if position == "0"}
        machines = (Local(first[m], m not in asleep, ()) for m in self.machines)
        return (*machines, Local("", True, self.agenda(self.input, "")))

    def moves(self, now: Situation) -> Iterator[Situation]:
        for i, (machine, local) in enumerate(zip([*self.machines, ""], now, strict=True)):
            if not local.agenda:
                if local.is_awake:
                    for after in self.take(machine, local.state, None):
                        yield changed(now, i, after)
                continue
            step, rest = local.agenda[0], local.agenda[1:]
            if isinstance(step, Mail):
                sent = changed(now, i, local._replace(agenda=rest))
                j = self.machines.index(step.to)
                for after in self.accept(step.to, now[j], step.message):
                    yield changed(sent, j, after)
            else:
                for choice in self.choices(step, machine):
                    yield changed(now, i, local._replace(agenda=choice + rest))


def changed(situation: Situation, i: int, local: Local) -> Situation:
    return (*situation[:i], local, *situation[i + 1 :])


def explore(edges: Iterable[str], cap: int = CAP) -> Behaviour | None:
    """All that the design can do, or None if it reaches more than `cap` situations."""
    design = Design(edges)
    todo = [design.start()]
    seen, still = set(todo), set()
    while todo:
        now = todo.pop()
        successors = set(design.moves(now))
        if not successors:
            still.add(now)
        todo += successors - seen
        seen |= successors
        if len(seen) > cap:
            return None
    stuck = frozenset(now for now in still if any(local.agenda for local in now))
    return Behaviour(frozenset(seen), stuck, frozenset(still - stuck))


def deadlocks(edges: Iterable[str], cap: int = CAP) -> bool | None:
    """Whether the design can deadlock, or None if it reaches more than `cap` situations."""
    behaviour = explore(edges, cap)
    return None if behaviour is None else bool(behaviour.deadlocks)
