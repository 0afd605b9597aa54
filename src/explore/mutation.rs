//! The ways to vary a derivation at one of its steps.

use std::ops::Range;

use super::builder::{Builder, Source};
use super::derivation::Derivation;
use crate::graph::{EdgeId, Label};

#[derive(Clone, Copy)]
pub enum Mutation<'a> {
    Keep,
    /// The step goes, with what hangs below it.
    Cut,
    /// Another match of the same rule: other values, or other edges to read.
    Rematch,
    /// Another rule, which takes over the step's children.
    Replace,
    /// A new step goes between the step and its parent.
    Wrap,
    /// This step from below it takes its place.
    Hoist(usize),
    /// A subtree of another derivation takes its place. If the subtree has a hole at one of its
    /// steps, the old step goes there.
    Graft {
        donor: &'a Derivation,
        root: usize,
        hole: Option<usize>,
    },
    /// A step that takes no nonterminal goes before it.
    Insert,
}

impl Builder<'_, '_> {
    /// Copies `parent`, with a change at the step `site`, which may be the one after its last.
    pub fn vary(&mut self, parent: &Derivation, site: usize, mutation: Mutation) {
        let mut source = Source::new(parent);
        (0..site).for_each(|step| self.copy(&mut source, step));
        let is_replaced = match mutation {
            Mutation::Insert => {
                self.add_free_step();
                false
            }
            _ => site < parent.size() && self.mutate(&mut source, site, mutation).unwrap_or(false),
        };
        (site + usize::from(is_replaced)..parent.size())
            .for_each(|step| self.copy(&mut source, step));
    }

    /// Whether the step itself is dealt with.
    fn mutate(&mut self, source: &mut Source, site: usize, mutation: Mutation) -> Option<bool> {
        let (book, parent) = (self.analysis.book, source.derivation);
        let rule = parent.steps[site].rule;
        match mutation {
            Mutation::Keep | Mutation::Insert => return None,
            Mutation::Cut => {}
            Mutation::Rematch => {
                let frame =
                    self.random_match(rule, parent.label(site).and(self.seed_for(source, site)))?;
                self.stand_in(source, site, frame);
            }
            Mutation::Replace => {
                let (_, made) = self.expand(source.anchor(site)?, |other| other != rule)?;
                let mut holes = made.collect::<Vec<_>>();
                if self.random.u8(..4) == 0 {
                    self.random.shuffle(&mut holes);
                }
                for child in parent.children(site) {
                    let fits = |&edge: &EdgeId| {
                        Some(self.machine.store().label(edge)) == parent.label(child)
                    };
                    source.attach(child, holes.iter().position(fits).map(|at| holes.remove(at)));
                }
            }
            Mutation::Wrap => {
                let label = parent.label(site)?;
                let nests =
                    |rule: usize| book[rule].rule.make.iter().any(|atom| atom.label == label);
                let (_, made) = self.expand(source.anchor(site)?, nests)?;
                source.attach(site, self.hole_among(made, label));
                return Some(false);
            }
            Mutation::Hoist(descendant) => source.attach(descendant, Some(source.anchor(site)?)),
            Mutation::Graft { donor, root, hole } => {
                let mut scion = Source::new(donor);
                scion.attach(root, source.anchor(site));
                let subtree = donor.subtree(root).into_iter().filter(|&step| Some(step) != hole);
                subtree.for_each(|step| self.copy(&mut scion, step));
                if let Some(hole) = hole {
                    source.attach(site, scion.anchor(hole));
                    return Some(false);
                }
            }
        }
        Some(true)
    }

    fn hole_among(&mut self, made: Range<EdgeId>, label: Label) -> Option<EdgeId> {
        let holes: Vec<_> =
            made.filter(|&edge| self.machine.store().label(edge) == label).collect();
        self.random.choice(holes)
    }
}
