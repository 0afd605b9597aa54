//! Steps as users read them.

use std::collections::BTreeSet;
use std::fmt;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Machine, Rulebook, Step, visible};
use crate::graph::{Edge, EdgeId, Graph, NodeNames, push_edge};

/// A step with its edges spelled as in the rule language.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct WrittenStep {
    pub rule: String,
    /// Whether it only finishes the step before it, for a foreign format.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub implied: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub take: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub keep: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub make: Vec<String>,
    /// The predicates that it keeps.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub given: Vec<String>,
    /// The further edges that its actions take.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub remove: Vec<String>,
    /// Those of them that a merge makes anew, as they are afterwards.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub add: Vec<String>,
}

/// Fires steps that are known to fit, and spells each.
pub struct StepWriter<'a> {
    machine: Machine<'a>,
    start: &'a Graph,
    names: NodeNames<'a>,
    /// The edges that are present, with those that are equal together.
    equals: FxHashMap<Edge, BTreeSet<EdgeId>>,
}

impl<'a> StepWriter<'a> {
    pub fn new(book: &'a Rulebook<'a>, start: &'a Graph) -> StepWriter<'a> {
        let (machine, names) =
            (Machine::new(book, start), NodeNames::new(&start.nodes, usize::MAX));
        let mut writer = StepWriter { machine, start, names, equals: FxHashMap::default() };
        writer.appear(0);
        writer
    }

    /// As users see it.
    pub fn graph(&self) -> Graph {
        visible(self.machine.book.grammar, self.machine.graph(self.start))
    }

    pub fn write(&mut self, step: &Step) -> WrittenStep {
        let (matcher, first) = (&self.machine.book[step.rule], self.machine.store().next_id());
        let (rule, frame) =
            (&matcher.rule, matcher.frame_at(self.machine.store(), &step.edges, &step.choices));
        let (taken, kept) = step.edges.split_at(rule.taken);
        let [take, keep] = [taken, kept].map(|edges| self.spell(edges.iter().copied(), Some(step)));
        let effect = self.machine.repeat(step);
        for edge in taken.iter().copied().chain(effect.edges()) {
            self.equals.entry(self.machine.store().edge(edge)).or_default().remove(&edge);
        }
        self.appear(first);
        let (first_moved, end) =
            (first + rule.make.len() as EdgeId, self.machine.store().next_id());
        let calls = rule
            .left
            .calls
            .iter()
            .filter(|it| !self.machine.book.grammar.is_hidden(it.label))
            .map(|it| Edge { label: it.label, terms: it.instantiate(&frame.binding) });
        WrittenStep {
            rule: rule.name.clone(),
            implied: rule.is_implied(),
            take,
            keep,
            make: self.spell(first..first_moved, None),
            given: calls.map(|call| self.spell_one(&call)).collect(),
            remove: self.spell(effect.edges(), None),
            add: self.spell(first_moved..end, None),
        }
    }

    fn appear(&mut self, first: EdgeId) {
        for edge in first..self.machine.store().next_id() {
            self.equals.entry(self.machine.store().edge(edge)).or_default().insert(edge);
        }
    }

    fn spell_one(&self, edge: &Edge) -> String {
        let mut text = String::new();
        push_edge(&mut text, edge.label, &edge.terms, &self.names);
        text
    }

    fn spell(&self, edges: impl Iterator<Item = EdgeId>, user: Option<&Step>) -> Vec<String> {
        let grammar = self.machine.book.grammar;
        let edges = edges.map(|id| (id, self.machine.store().edge(id)));
        let spell =
            |(id, edge): (EdgeId, Edge)| match user.and_then(|step| self.age(id, &edge, step)) {
                Some(age) => format!("{}#{age}", self.spell_one(&edge)),
                None => self.spell_one(&edge),
            };
        edges.filter(|(_, edge)| !grammar.is_hidden(edge.label)).map(spell).collect()
    }

    /// Which of its equals the edge is, from 1 for the oldest, unless the step uses them by age.
    fn age(&self, id: EdgeId, edge: &Edge, step: &Step) -> Option<usize> {
        let equals = &self.equals[edge];
        let used = step.edges.iter().filter(|it| equals.contains(it)).collect_vec();
        let by_age = used.iter().copied().eq(equals.iter().take(used.len()));
        (!by_age).then(|| equals.range(..=id).count())
    }
}

/// Its edges on one line, in the words of a rule.
impl fmt::Display for WrittenStep {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let WrittenStep { take, keep, make, given, remove, add, .. } = self;
        let parts = [
            ("take", take),
            ("keep", keep),
            ("given", given),
            ("make", make),
            ("remove", remove),
            ("add", add),
        ];
        let parts = parts.into_iter().filter(|(_, edges)| !edges.is_empty());
        write!(
            f,
            "{}",
            parts.map(|(word, edges)| format!("{word} {}", edges.join(", "))).format("  ")
        )
    }
}
