//! Goes through every graph within some bounds, depth first.
//!
//! A complete prefix has a place for each way to make an edge, so it can be huge where there are
//! few graphs. This needs little memory however long it runs, so it decides every bounded goal.

use std::collections::hash_map::Entry;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::analysis::Basics;
use crate::budget::{Budget, Exhausted, Within};
use crate::grammar::Goal;
use crate::graph::{Label, Term};
use crate::rewrite::{Flow, Replay, Step, Trace};

pub enum Enumerated {
    Sketch(Trace),
    /// Each flag says whether that bound left a graph out.
    Nothing {
        cut_generating: bool,
        cut_translating: bool,
    },
}

/// Past this many numbers in all, further graphs are not remembered.
const MAX_REMEMBERED: usize = 20_000_000;

/// `most` are the generating and the translating steps.
pub fn enumerate(
    basics: &Basics,
    start: usize,
    goal: &Goal,
    most: [usize; 2],
    budget: &mut Budget,
) -> Within<Enumerated> {
    let (book, closing) = (basics.book, &basics.closing);
    let last_level = goal.last_level(book.grammar);
    let debt = closing.debt_of(book, &book.grammar.starts[start].graph).unwrap_or(0);
    let mut seen = Seen::default();
    let mut cut = [debt > most[0], false];
    let mut trace = Trace { start, steps: Vec::new() };
    let mut path = Vec::new();
    let mut next = (!cut[0]).then(|| (Replay::begin(book, start, [goal]), [debt, 0]));
    loop {
        if let Some((mut replay, used)) = next.take() {
            budget.spend(200 + 20 * replay.machine.store().next_id() as usize)?;
            let counted = usize::from(replay.machine.level() > 0);
            if used[counted] > most[counted] {
                cut[counted] = cut[counted] || !seen.steps.contains_key(&outline(&replay, goal));
            } else if seen.is_news(outline(&replay, goal), used[counted]) {
                if replay.meets_here(goal) {
                    return Ok(Enumerated::Sketch(trace));
                }
                let moves = moves(&mut replay, goal, last_level, budget)?;
                path.push((replay, used, trace.steps.len(), moves));
            }
        }
        let Some((replay, used, length, moves)) = path.last_mut() else {
            return Ok(Enumerated::Nothing { cut_generating: cut[0], cut_translating: cut[1] });
        };
        let Some(step) = moves.pop() else {
            path.pop();
            continue;
        };
        let (mut replay, [size, translating], level) =
            (replay.clone(), *used, replay.machine.level());
        trace.steps.truncate(*length);
        next = match step {
            None => replay.advance_to(level + 1).then_some((replay, *used)),
            Some(step) => {
                closing.surplus(step.rule).zip(replay.step(&step)).map(|(surplus, ())| {
                    trace.steps.push(step);
                    (replay, [size + surplus, translating + usize::from(level > 0)])
                })
            }
        };
    }
}

/// The steps that may come next, and `None` for the end of the level. The last is tried first.
fn moves(
    replay: &mut Replay,
    goal: &Goal,
    last_level: usize,
    budget: &mut Budget,
) -> Within<Vec<Option<Step>>> {
    let (book, level) = (replay.machine.book, replay.machine.level());
    let mut moves = Vec::new();
    for rule in
        book.grammar.levels[level].rules.clone().filter(|rule| !goal.banned().contains(rule))
    {
        budget.spend(10)?;
        let listed = replay.machine.each_applicable(rule, |frame| {
            moves.push(Some(Step::at(book, rule, frame)));
            budget.spend(20).map_or(Flow::Break(()), Flow::Continue)
        });
        listed.continue_value().ok_or(Exhausted)?;
    }
    moves.reverse();
    moves.extend((level < last_level).then_some(None));
    Ok(moves)
}

/// Equal only where the same can still happen: the graphs differ in the names of nodes at most,
/// and the goal has come equally far.
#[derive(PartialEq, Eq, Hash)]
struct Outline {
    standing: Vec<usize>,
    edges: Vec<(Label, usize)>,
    terms: Vec<Term>,
}

fn outline(replay: &Replay, goal: &Goal) -> Outline {
    let store = replay.machine.store();
    let (standing, marks) = replay.standing(goal);
    let value = |term: &Term| if term.as_node().is_some() { 0 } else { term.bits() };
    let shape = |&edge: &u32| {
        (
            store.label(edge).column(0),
            marks[edge as usize],
            store.terms(edge).iter().map(value).collect_vec(),
        )
    };
    let edges = store.present().sorted_by_cached_key(shape).collect_vec();
    let mut names = FxHashMap::default();
    let rename = |&term: &Term| {
        let next = Term::node(names.len() as u32);
        term.as_node().map_or(term, |node| *names.entry(node).or_insert(next))
    };
    let terms = edges.iter().flat_map(|&edge| store.terms(edge)).map(rename).collect();
    Outline {
        standing,
        edges: edges.iter().map(|&it| (store.label(it), marks[it as usize])).collect(),
        terms,
    }
}

#[derive(Default)]
struct Seen {
    /// The fewest steps after which each graph was reached.
    steps: FxHashMap<Outline, usize>,
    numbers: usize,
}

impl Seen {
    fn is_news(&mut self, outline: Outline, steps: usize) -> bool {
        let numbers = 30 + outline.terms.len() + 4 * outline.edges.len();
        match self.steps.entry(outline) {
            Entry::Occupied(fewest) if *fewest.get() <= steps => return false,
            Entry::Occupied(mut fewest) => *fewest.get_mut() = steps,
            Entry::Vacant(unseen) if self.numbers < MAX_REMEMBERED => {
                self.numbers += numbers;
                unseen.insert(steps);
            }
            Entry::Vacant(_) => {}
        }
        true
    }
}
