//! Which searches an edge calls for, and which marks they need to have a chance.
//!
//! Each edge marks its terms with its shape and their positions. The newest edge of a match thus
//! finds the marks of all the others, so an edge that does not find them needs no search.

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::by_level::ByLevel;
use super::marks::{Stamp, mark};
use crate::grammar::{Atom, Expr, Grammar, Pattern, Rule, RuleId};
use crate::graph::{ByLabel, Label, Term};

#[derive(Default)]
pub struct Triggers {
    shapes: ByLabel<ByLevel<Shape>>,
    /// By level: those that its rules match.
    pub labels: Vec<Vec<Label>>,
    /// In any one level.
    pub most_shapes: usize,
    pub rules: Vec<RuleNeeds>,
}

/// The atoms of one level that have the same label and the same values.
pub struct Shape {
    values: Values,
    /// Counted within the level.
    pub number: usize,
    /// What an edge of this shape leaves.
    pub stamp: Stamp,
    pub triggers: Vec<Trigger>,
}

type Values = SmallVec<(u8, Term), 2>;

#[derive(Clone)]
pub struct Trigger {
    pub rule: RuleId,
    pub atom: usize,
    /// What the rule's other atoms would have left.
    pub needs: Stamp,
}

pub struct RuleNeeds {
    /// For each atom of the left side, with the number of its shape.
    pub left: Vec<(usize, Trigger)>,
    /// For each atom of each NAC: what a match that it blocks would have left.
    pub nacs: Vec<Vec<Stamp>>,
}

impl Triggers {
    pub fn new(grammar: &Grammar) -> Triggers {
        let mut triggers = Triggers::default();
        for (level, rules) in grammar.levels.iter().map(|it| it.rules.clone()).enumerate() {
            let mut builder = Builder::default();
            triggers.rules.extend(rules.map(|id| builder.add(id, &grammar[id])));
            triggers.labels.push(builder.shapes.keys().map(|it| it.0).unique().collect());
            triggers.most_shapes = triggers.most_shapes.max(builder.shapes.len());
            for ((label, _), shape) in builder.shapes {
                triggers.shapes[label].push(level, shape);
            }
        }
        triggers
    }

    #[inline]
    pub fn shapes(&self, label: Label, level: usize) -> &[Shape] {
        self.shapes[label].within(level..level + 1)
    }
}

impl Shape {
    #[inline]
    pub fn fits(&self, terms: &[Term]) -> bool {
        self.values.iter().all(|&(position, value)| terms[usize::from(position)] == value)
    }
}

/// Numbers the shapes and marks of one level in the order of its rules.
#[derive(Default)]
struct Builder {
    shapes: IndexMap<(Label, Values), Shape, FxBuildHasher>,
    /// Each is a shape and a position.
    marks: IndexSet<(usize, usize), FxBuildHasher>,
}

impl Builder {
    fn add(&mut self, id: RuleId, rule: &Rule) -> RuleNeeds {
        let shaped: Vec<_> = rule.left.atoms.iter().map(|it| (self.shape_of(it), it)).collect();
        let mut left = Vec::new();
        for (at, &(shape, atom)) in shaped.iter().enumerate() {
            let needs = self.needs(atom, shaped[..at].iter().chain(&shaped[at + 1..]));
            let trigger = Trigger { rule: id, atom: at, needs };
            self.shapes[shape].triggers.push(trigger.clone());
            left.push((shape, trigger));
        }
        let of_nac = |nac: &Pattern| nac.atoms.iter().map(|it| self.needs(it, &shaped)).collect();
        RuleNeeds { left, nacs: rule.nacs.iter().map(of_nac).collect() }
    }

    fn shape_of(&mut self, atom: &Atom) -> usize {
        let value = |(position, term): (usize, &Expr)| match *term {
            Expr::Value(value) => Some((position as u8, value)),
            _ => None,
        };
        let values: Values = atom.terms.iter().enumerate().filter_map(value).collect();
        let number = self.shapes.len();
        let shape = self.shapes.entry((atom.label, values.clone())).or_insert_with(|| {
            let mut stamp = Stamp::default();
            stamp.on_graph = mark(number);
            Shape { values, number, stamp, triggers: Vec::new() }
        });
        shape.number
    }

    /// The marks that `others` leave for an edge of `atom`. Their shapes learn to leave them.
    fn needs<'a>(
        &mut self,
        atom: &Atom,
        others: impl IntoIterator<Item = &'a (usize, &'a Atom)>,
    ) -> Stamp {
        let mut needs = Stamp::default();
        for &(shape, other) in others {
            needs.on_graph |= mark(shape);
            for (own, term) in atom.terms.iter().enumerate().filter(|it| it.1.as_var().is_some()) {
                for theirs in (0..other.terms.len()).filter(|&at| other.terms[at] == *term) {
                    let mark = mark(self.marks.insert_full((shape, theirs)).0);
                    self.shapes[shape].stamp.add(theirs, mark);
                    needs.add(own, mark);
                }
            }
        }
        needs
    }
}
