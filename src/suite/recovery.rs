//! Plays a written test again, under rules that may have changed since.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Test;
use super::manifest::TestEntry;
use crate::diagnostic::Source;
use crate::grammar::{Atom, Expr, Rule};
use crate::graph::{Edge, EdgeId, Graph, Term, Terms, spell_name};
use crate::language::parse_graph;
use crate::rewrite::{
    Flow, Frame, Illegal, Machine, Matcher, Renaming, Replay, Rulebook, Step, Trace, WrittenStep,
    visible,
};
use crate::runs::Outputs;
use crate::search::Run;

/// Why a test no longer replays.
type Stale = String;

/// For the choices that show in no edge.
const FUEL: u64 = 1_000_000;

pub fn recover(book: &Rulebook, entry: TestEntry) -> Result<(Test, Run), Stale> {
    let grammar = book.grammar;
    let name = entry.start.as_deref();
    let start = grammar.starts.iter().position(|it| name.is_none_or(|name| name == it.name));
    let start = start.ok_or("its start graph is gone")?;
    let graph = &grammar.starts[start].graph;
    let nodes = graph.nodes.iter().cloned().zip((0..).map(Term::node)).collect();
    let mut player = Player {
        machine: Machine::new(book, graph),
        nodes,
        trace: Trace { start, steps: Vec::new() },
    };
    let steps = entry.derivation.iter().chain(&entry.run).collect_vec();
    let stale_at =
        |step: usize, why| format!("step {} ({}) {why}", step + 1, spell_name(&steps[step].rule));
    let mut play = |range: std::ops::Range<usize>, edges: Option<&Vec<String>>, what| {
        range
            .into_iter()
            .try_for_each(|it| player.play(steps[it]).map_err(|why| stale_at(it, why)))?;
        edges
            .map(|edges| {
                player.graph(edges).ok_or_else(|| format!("its steps lead to another {what}"))
            })
            .transpose()
    };
    let input = play(0..entry.derivation.len(), Some(&entry.input), "input")?.unwrap_or_default();
    let output = play(entry.derivation.len()..steps.len(), entry.output.as_ref(), "output")?;
    let replay =
        Replay::of(book, &player.trace, []).map_err(|Illegal(step)| match step < steps.len() {
            true => stale_at(step, "is blocked, or must wait for another rule"),
            false => "its input holds a nonterminal or a forbidden pattern".to_owned(),
        })?;
    if replay.size != entry.derivation.len() {
        return Err("one of its rules has moved between the generator and the phases".into());
    }
    if output.is_some() && !replay.complete {
        return Err("the translation now goes on past its output".into());
    }
    let TestEntry { name, start, derivation, run: steps, no_end, .. } = entry;
    let run = Run {
        trace: player.trace,
        no_end: output.is_none().then(|| no_end.clone().unwrap_or_default()),
    };
    Ok((
        Test {
            name,
            start,
            input,
            derivation,
            run: steps,
            output,
            no_end,
            outputs: Outputs::Undecided,
        },
        run,
    ))
}

struct Player<'b> {
    machine: Machine<'b>,
    /// The machine's node for each name that the test has used.
    nodes: FxHashMap<String, Term>,
    trace: Trace,
}

/// The edges of a step, each beside the atom of its rule that it is for.
struct Written<'r> {
    names: Vec<String>,
    /// With the atom's index, and which of its equals the edge is, if that is said.
    used: Vec<(usize, Edge, Option<usize>)>,
    given: Vec<(&'r Atom, Edge)>,
    made: Vec<(&'r Atom, Edge)>,
}

impl Player<'_> {
    fn play(&mut self, step: &WrittenStep) -> Result<(), &'static str> {
        let book = self.machine.book;
        let id = book.grammar.rule_named(&step.rule).ok_or("names a rule that is gone")?;
        let written = self.align(&book[id].rule, step).ok_or("has other edges than its rule")?;
        let (frame, named) = self.match_of(&book[id], &written).ok_or("no longer fits its rule")?;
        self.nodes.extend(named);
        self.trace.steps.push(Step::at(book, id, &frame));
        self.machine.repeat(self.trace.steps.last().expect("it was just pushed"));
        Ok(())
    }

    /// Goes by labels, so that a rule may list its edges in another order than it did.
    fn align<'r>(&self, rule: &'r Rule, step: &WrittenStep) -> Option<Written<'r>> {
        let texts = step
            .take
            .iter()
            .chain(&step.keep)
            .chain(&step.given)
            .chain(&step.make)
            .map(|it| split_age(it))
            .collect_vec();
        let Graph { nodes: names, edges } = parse_edges(texts.iter().map(|it| it.0))?;
        let mut edges = edges.into_iter().zip(texts.iter().map(|it| it.1));
        let mut pair = |atoms: &'r [Atom], count| {
            let mut free = edges.by_ref().take(count).collect_vec();
            let atoms = atoms.iter().enumerate().filter(|(_, it)| !self.is_hidden(it));
            let paired = atoms.map(|(at, atom)| {
                let (edge, age) = free.remove(free.iter().position(|it| it.0.label == atom.label)?);
                Some((at, edge, age))
            });
            paired.collect::<Option<Vec<_>>>().filter(|_| free.is_empty())
        };
        let mut used = pair(rule.take(), step.take.len())?;
        used.extend(
            pair(rule.keep(), step.keep.len())?
                .into_iter()
                .map(|(at, edge, age)| (rule.taken + at, edge, age)),
        );
        let mut beside = |atoms: &'r [Atom], count| {
            Some(pair(atoms, count)?.into_iter().map(|(at, edge, _)| (&atoms[at], edge)).collect())
        };
        let (given, made) =
            (beside(&rule.left.calls, step.given.len())?, beside(&rule.make, step.make.len())?);
        Some(Written { names, used, given, made })
    }

    fn is_hidden(&self, atom: &Atom) -> bool {
        self.machine.book.grammar.is_hidden(atom.label)
    }

    /// With the nodes that the step names for the first time.
    fn match_of(
        &self,
        matcher: &Matcher,
        written: &Written,
    ) -> Option<(Frame, Vec<(String, Term)>)> {
        let rule = &matcher.rule;
        let (store, places) = (self.machine.store(), self.locate(written)?);
        let mut frame = Frame { fuel: FUEL, ..Frame::new(rule) };
        let used = written.used.iter().map(|(atom, edge, _)| (&rule.left.atoms[*atom], edge));
        // A merge changes the terms of what is made, so what is matched has the last word.
        for (atom, edge) in
            written.made.iter().chain(&written.given).map(|(atom, edge)| (*atom, edge)).chain(used)
        {
            for (wanted, &term) in atom.terms.iter().zip(&edge.terms) {
                if let (&Expr::Var(var), Some(term)) = (wanted, self.known(&written.names, term)) {
                    frame.binding[var] = term;
                }
            }
        }
        rule.fresh
            .clone()
            .zip(store.node_count() as u32..)
            .for_each(|(var, node)| frame.binding[var] = Term::node(node));
        let mut found = None;
        let _ = matcher.matches_agreeing(store, &mut frame, |frame| {
            let is_at_places = places.iter().all(|&(atom, edge)| frame.edges[atom] == edge);
            found = is_at_places
                .then(|| {
                    Some((
                        frame.clone(),
                        self.new_names(written, frame, &Renaming::of(rule, &frame.binding))?,
                    ))
                })
                .flatten();
            if found.is_some() { Flow::Break(()) } else { Flow::Continue(()) }
        });
        found
    }

    /// The edge of each atom. Those that say their age choose first, and the others take the oldest.
    fn locate(&self, written: &Written) -> Option<Vec<(usize, EdgeId)>> {
        let (store, mut places) = (self.machine.store(), Vec::new());
        for (atom, edge, age) in written.used.iter().sorted_by_key(|it| it.2.is_none()) {
            let terms: Terms = edge
                .terms
                .iter()
                .map(|&it| self.known(&written.names, it))
                .collect::<Option<_>>()?;
            let candidates = store.narrowed(edge.label, terms.iter().copied().enumerate());
            let mut equals = candidates.filter(|&it| store.terms(it) == &terms[..]);
            let place = match age {
                Some(age) => equals.nth(age.checked_sub(1)?),
                None => equals.find(|edge| places.iter().all(|(_, used)| used != edge)),
            };
            places.push((*atom, place?));
        }
        Some(places)
    }

    /// `None` if the match would make other edges than those that are written.
    fn new_names(
        &self,
        written: &Written,
        frame: &Frame,
        renaming: &Renaming,
    ) -> Option<Vec<(String, Term)>> {
        let mut named: Vec<(String, Term)> = Vec::new();
        for (atom, edge) in &written.made {
            for (made, &term) in atom
                .instantiate(&frame.binding)
                .into_iter()
                .map(|it| renaming.apply(it))
                .zip(&edge.terms)
            {
                let Some(name) = term.as_node().map(|node| &written.names[node as usize]) else {
                    (made == term).then_some(())?;
                    continue;
                };
                match self.nodes.get(name).or(named.iter().find(|it| it.0 == *name).map(|it| &it.1))
                {
                    Some(&known) => (known == made).then_some(())?,
                    None if self.is_nameless(made) && named.iter().all(|it| it.1 != made) => {
                        named.push((name.clone(), made))
                    }
                    None => return None,
                }
            }
        }
        Some(named)
    }

    fn is_nameless(&self, term: Term) -> bool {
        let is_fresh = |node| node as usize >= self.machine.store().node_count();
        term.as_node().is_some_and(|node| is_fresh(node) || !self.nodes.values().contains(&term))
    }

    fn known(&self, names: &[String], term: Term) -> Option<Term> {
        term.as_node().map_or(Some(term), |node| self.nodes.get(&names[node as usize]).copied())
    }

    /// The graph that the edges spell, if it is the machine's.
    fn graph(&self, edges: &[String]) -> Option<Graph> {
        let (grammar, store) = (self.machine.book.grammar, self.machine.store());
        let mut graph = parse_edges(edges.iter().map(String::as_str))?;
        let known = |edge: &Edge| {
            let terms = edge.terms.iter().map(|&it| self.known(&graph.nodes, it));
            Some(Edge { label: edge.label, terms: terms.collect::<Option<_>>()? })
        };
        let present =
            store.present().map(|it| store.edge(it)).filter(|it| !grammar.is_hidden(it.label));
        let is_same = graph.edges.iter().map(known).counts() == present.map(Some).counts();
        // A list of edges leaves out the nodes that no edge holds.
        let all =
            visible(grammar, self.machine.graph(&grammar.starts[self.trace.start].graph)).nodes;
        let bare = all
            .iter()
            .filter(|name| !graph.nodes.contains(name))
            .take(all.len().saturating_sub(graph.nodes.len()));
        let bare = bare.cloned().collect_vec();
        graph.nodes.extend(bare);
        is_same.then_some(graph)
    }
}

fn split_age(text: &str) -> (&str, Option<usize>) {
    let aged = text.rsplit_once('#').and_then(|(edge, age)| Some((edge, age.parse().ok()?)));
    aged.map_or((text, None), |(edge, age)| (edge, Some(age)))
}

fn parse_edges<'a>(mut texts: impl ExactSizeIterator<Item = &'a str>) -> Option<Graph> {
    let count = texts.len();
    parse_graph(&Source::new("", texts.join(",\n"))).ok().filter(|it| it.edges.len() == count)
}
