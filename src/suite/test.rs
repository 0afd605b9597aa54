//! One test, with names for its nodes.

use std::collections::BTreeSet;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::graph::{Edge, EdgeId, Graph};
use crate::rewrite::{Machine, Rulebook, Step, marked, visible};
use crate::runs::Outputs;
use crate::search::Run;

#[derive(Clone, Debug)]
pub struct Test {
    pub name: String,
    /// The name of its start graph, where the grammar has several.
    pub start: Option<String>,
    pub input: Graph,
    pub derivation: Vec<WrittenStep>,
    pub run: Vec<WrittenStep>,
    /// `None` if the translation did not end.
    pub output: Option<Graph>,
    pub outputs: Outputs,
}

/// A step with its edges spelled as in the rule language.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct WrittenStep {
    pub rule: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub take: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub keep: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub make: Vec<String>,
}

impl Test {
    pub(super) fn new(book: &Rulebook, name: String, Run { trace, has_ended }: &Run) -> Test {
        let (grammar, start) = (book.grammar, &book.grammar.starts[trace.start]);
        let (derivation, run) = trace.steps.split_at(trace.size(book));
        let mut machine = Machine::new(book, &start.graph);
        derivation.iter().for_each(|step| machine.repeat(step));
        let input = visible(grammar, machine.graph(&start.graph));
        run.iter().for_each(|step| machine.repeat(step));
        let last = machine.graph(&start.graph);
        let mut writer =
            Writer { machine: &machine, names: &last, equals: FxHashMap::default(), next: 0 };
        writer.appear(start.graph.edges.len());
        Test {
            name,
            start: (grammar.starts.len() > 1).then(|| start.name.clone()),
            input,
            derivation: derivation.iter().map(|step| writer.write(step)).collect(),
            run: run.iter().map(|step| writer.write(step)).collect(),
            output: has_ended.then(|| visible(grammar, last)),
            outputs: Outputs::Undecided,
        }
    }

    /// One that another run ends in, if that is known to differ.
    pub fn other_output(&self) -> Option<&Graph> {
        let Outputs::Several(outputs) = &self.outputs else { return None };
        let own = self.output.as_ref().map(Graph::fingerprint);
        outputs.iter().find(|it| Some(it.fingerprint()) != own).or(outputs.last())
    }

    /// An input with no derivation, and the run that `apply` takes. One with no end is left out.
    pub fn of_input(book: &Rulebook, name: String, input: &Graph) -> Test {
        let max_steps = 10_000 + 100 * input.edges.len();
        let start = marked(book.grammar, input.clone());
        let (mut machine, mut run) = (Machine::new(book, &start), Vec::new());
        machine.refuel(1000 * max_steps as u64);
        let record = |rule, frame: &_| run.push(Step::at(book, rule, frame));
        let has_ended = machine.run_to_end(max_steps, record);
        let last = machine.graph(&start);
        let mut writer =
            Writer { machine: &machine, names: &last, equals: FxHashMap::default(), next: 0 };
        writer.appear(start.edges.len());
        Test {
            name,
            start: None,
            input: input.clone(),
            derivation: Vec::new(),
            run: run.iter().filter(|_| has_ended).map(|step| writer.write(step)).collect(),
            output: has_ended.then(|| visible(book.grammar, last)),
            outputs: Outputs::Undecided,
        }
    }

    /// The number of generating steps.
    pub fn size(&self) -> usize {
        self.derivation.len()
    }
}

/// Goes through the steps again, once the machine has made all of their edges.
struct Writer<'a> {
    machine: &'a Machine<'a>,
    names: &'a Graph,
    /// The edges that are present at this step, with those that are equal together.
    equals: FxHashMap<Edge, BTreeSet<EdgeId>>,
    next: EdgeId,
}

impl Writer<'_> {
    fn write(&mut self, step: &Step) -> WrittenStep {
        let rule = &self.machine.book[step.rule].rule;
        let (taken, kept) = step.edges.split_at(rule.taken);
        let [take, keep] = [taken, kept].map(|edges| self.spell(edges.iter().copied(), Some(step)));
        for &edge in taken {
            self.equals.entry(self.machine.store().edge(edge)).or_default().remove(&edge);
        }
        let made = self.appear(rule.make.len());
        WrittenStep { rule: rule.name.clone(), take, keep, make: self.spell(made, None) }
    }

    fn appear(&mut self, count: usize) -> std::ops::Range<EdgeId> {
        let edges = self.next..self.next + count as EdgeId;
        self.next = edges.end;
        for edge in edges.clone() {
            self.equals.entry(self.machine.store().edge(edge)).or_default().insert(edge);
        }
        edges
    }

    fn spell(&self, edges: impl Iterator<Item = EdgeId>, user: Option<&Step>) -> Vec<String> {
        let markers = &self.machine.book.grammar.node_markers;
        let edges = edges.map(|id| (id, self.machine.store().edge(id)));
        let spell =
            |(id, edge): (EdgeId, Edge)| match user.and_then(|step| self.age(id, &edge, step)) {
                Some(age) => format!("{}#{age}", self.names.spell(&edge)),
                None => self.names.spell(&edge),
            };
        edges.filter(|(_, edge)| !markers.contains(&edge.label)).map(spell).collect()
    }

    /// Which of its equals the edge is, from 1 for the oldest, unless the step uses them by age.
    fn age(&self, id: EdgeId, edge: &Edge, step: &Step) -> Option<usize> {
        let equals = &self.equals[edge];
        let used = step.edges.iter().filter(|it| equals.contains(it)).collect_vec();
        let by_age = used.iter().copied().eq(equals.iter().take(used.len()));
        (!by_age).then(|| equals.range(..=id).count())
    }
}
