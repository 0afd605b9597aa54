//! Known runs, which show at once that most false conjectures are false.

use super::pattern::{Pattern, Piece};
use crate::graph::ByLabel;
use crate::rewrite::{Machine, Rulebook, Trace};

#[derive(Default)]
pub struct Samples(Vec<Sample>);

/// Moment n is the graph after n steps.
struct Sample {
    edges: ByLabel<Vec<Piece>>,
    /// By level, for those that the run reaches: its first moment. The last is that of its end.
    beginnings: Vec<u32>,
}

impl Samples {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn add(&mut self, book: &Rulebook, trace: &Trace) {
        let mut machine = Machine::new(book, &book.grammar.starts[trace.start].graph);
        let piece = |machine: &Machine, edge| {
            Piece::new(machine.store().label(edge), machine.store().terms(edge).into())
        };
        let mut pieces: Vec<_> =
            machine.store().present().map(|edge| piece(&machine, edge)).collect();
        let mut beginnings = vec![0];
        for (moment, step) in (1..).zip(&trace.steps) {
            let rule = &book[step.rule].rule;
            beginnings.resize(rule.level + 1, moment - 1);
            let effect = machine.repeat(step);
            let lost = step.edges[..rule.taken].iter().copied().chain(effect.edges());
            lost.for_each(|it| pieces[it as usize].lifetime.end = moment);
            let made =
                (pieces.len() as u32..machine.store().next_id()).map(|edge| piece(&machine, edge));
            pieces.extend(made.map(|it| Piece {
                maker: Some(step.rule),
                lifetime: moment..u32::MAX,
                ..it
            }));
        }
        beginnings.push(trace.steps.len() as u32);
        let mut edges = ByLabel::<Vec<Piece>>::default();
        pieces.into_iter().for_each(|piece| edges[piece.label].push(piece));
        self.0.push(Sample { edges, beginnings });
    }

    pub(super) fn show(&self, pattern: &Pattern, level: usize, work: &mut usize) -> bool {
        self.0.iter().any(|Sample { edges, beginnings }| {
            let Some(&[first, last]) = beginnings.get(level..level + 2) else { return false };
            let mut own = 1;
            let has_labels = pattern.pieces().iter().all(|it| !edges[it.label].is_empty());
            let occurs =
                has_labels && pattern.occurs(&|label| &edges[label], first..last + 1, &mut own);
            *work += own;
            occurs
        })
    }
}
