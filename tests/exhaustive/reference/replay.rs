//! Follows a test as it is written, and checks all that it claims.

use indexmap::IndexSet;
use itertools::Itertools;
use ruleprobe::diagnostic::Source;
use ruleprobe::grammar::{Goal, Grammar};
use ruleprobe::graph::{Edge, Graph, Term};
use ruleprobe::language::parse_graph;
use ruleprobe::rewrite::WrittenStep;
use ruleprobe::suite::Test;

use super::state::{State, Step, World};

/// The number of translating steps after which the test has met the goal.
pub fn replay(grammar: &Grammar, goal: &Goal, test: &Test) -> Result<usize, String> {
    let name = test.start.as_ref().unwrap_or(&grammar.starts[0].name);
    let start = grammar.starts.iter().find(|it| it.name == *name).ok_or("no such start")?;
    let world = World { grammar, clauses: &goal.clauses };
    let nodes = start.graph.nodes.iter().cloned().collect();
    let mut replay = Replay { world, nodes, states: vec![world.begin(&start.graph, 0)] };

    test.derivation.iter().try_for_each(|step| replay.step(step))?;
    if replay.states[0].level > 0 || !replay.has_graph(&test.input) {
        return Err("the derivation does not leave the input".into());
    }
    replay.states = replay.states.iter().filter_map(|it| world.next_level(it)).collect();
    let mut met = vec![replay.is_met()];
    for step in &test.run {
        replay.step(step)?;
        met.push(replay.is_met());
    }
    if !replay.is_met() {
        return Err("the goal is not met".into());
    }
    let is_complete = replay.onward().any(|state| world.is_complete(&state));
    if test.output.as_ref().is_some_and(|output| !is_complete || !replay.has_graph(output)) {
        return Err("the run does not end with the output".into());
    }
    Ok(met.iter().take_while(|&&is_met| !is_met).count())
}

struct Replay<'a> {
    world: World<'a>,
    /// Names, by node. The reference numbers fresh nodes in the order in which a step spells them.
    nodes: IndexSet<String>,
    /// They have one graph. There are several where a step does not show a value that it chose.
    states: Vec<State>,
}

impl Replay<'_> {
    /// The states, and those that they become as their levels end.
    fn onward(&self) -> impl Iterator<Item = State> {
        let ending = |state: &State| {
            std::iter::successors(Some(state.clone()), |it| self.world.next_level(it))
        };
        self.states.iter().flat_map(ending)
    }

    fn is_met(&self) -> bool {
        self.onward().any(|state| self.world.is_met(&state))
    }

    fn has_graph(&mut self, graph: &Graph) -> bool {
        self.renumbered(graph).iter().counts() == self.shown(&self.states[0].edges).counts()
    }

    fn shown<'e>(
        &self,
        edges: impl IntoIterator<Item = &'e Edge>,
    ) -> impl Iterator<Item = &'e Edge> {
        edges.into_iter().filter(|it| !self.world.grammar.is_hidden(it.label))
    }

    fn step(&mut self, written: &WrittenStep) -> Result<(), String> {
        let (world, illegal) = (self.world, || format!("{written:?} is no step here"));
        let rule = world.grammar.rule_named(&written.rule).ok_or_else(illegal)?;
        let named = written
            .take
            .iter()
            .chain(&written.keep)
            .map(|text| {
                let (text, age) =
                    text.split_once('#').map_or((&**text, None), |(a, b)| (a, b.parse().ok()));
                (self.edge(text), age)
            })
            .collect_vec();
        let made =
            written.make.iter().chain(&written.add).map(|text| self.edge(text)).collect_vec();
        let [removed, given] = [&written.remove, &written.given]
            .map(|texts| texts.iter().map(|text| self.edge(text)).collect_vec());
        let mut states = Vec::new();
        for state in self.onward() {
            let Some(used) = locate(&named, &state) else { continue };
            let steps = world.steps(&state).into_iter();
            let steps = steps.filter(|step| step.rule == rule && step.at.edges == used);
            let is_as_written = |step: &Step| {
                self.shown(step.removed.iter().chain(&step.moved).map(|&at| &state.edges[at]))
                    .eq(&removed)
                    && given.iter().all(|it| world.scene(&state.edges).facts.contains(it))
            };
            let (steps, kept) = (
                steps.filter(is_as_written),
                self.shown(&state.edges).count().saturating_sub(written.take.len() + removed.len()),
            );
            let results = steps.map(|step| world.after(&state, &step));
            states.extend(results.filter(|it| self.shown(&it.edges).skip(kept).eq(&made)));
        }
        self.states = states.into_iter().unique().collect();
        if self.states.is_empty() { Err(illegal()) } else { Ok(()) }
    }

    fn edge(&mut self, text: &str) -> Edge {
        let graph = parse_graph(&Source::new("edge", text)).unwrap();
        self.renumbered(&graph).into_iter().exactly_one().unwrap()
    }

    fn renumbered(&mut self, graph: &Graph) -> Vec<Edge> {
        let mut edges = graph.edges.clone();
        for term in edges.iter_mut().flat_map(|edge| &mut edge.terms) {
            if let Some(node) = term.as_node() {
                let name = graph.nodes[node as usize].clone();
                *term = Term::node(self.nodes.insert_full(name).0 as u32);
            }
        }
        edges
    }
}

/// The position of each edge: the oldest equal one not yet used, or the one that `#k` names.
fn locate(named: &[(Edge, Option<usize>)], state: &State) -> Option<Vec<usize>> {
    let mut used = Vec::new();
    for (edge, age) in named {
        let mut equals = state.edges.iter().positions(|it| it == edge);
        used.push(match age {
            Some(age) => equals.nth(age.checked_sub(1)?)?,
            None => equals.find(|it| !used.contains(it))?,
        });
    }
    Some(used)
}
