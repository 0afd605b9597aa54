//! The ways to vary a derivation at one of its steps.

use itertools::Itertools;

use super::builder::{Builder, Source};
use super::derivation::Derivation;
use super::supports::{bystanders, premises, supports};
use crate::grammar::RuleId;
use crate::graph::{EdgeId, Label};

/// A mutation at a step, and how many steps may then go into closing the nonterminals.
#[derive(Clone, Copy)]
pub struct Change<'a> {
    pub site: usize,
    pub mutation: Mutation<'a>,
    pub spare: usize,
}

impl<'a> Change<'a> {
    pub const NONE: Change<'static> = Change::at(0, Mutation::Keep);

    pub const fn at(site: usize, mutation: Mutation<'a>) -> Change<'a> {
        Change { site, mutation, spare: 0 }
    }

    /// Ways to make the derivation smaller at one step. A cut is closed at random, so it stands thrice.
    pub fn cuts(parent: &Derivation, site: usize) -> impl Iterator<Item = Change<'a>> + use<'a> {
        const HOISTS: usize = 6;
        let hoists =
            parent.below(site, parent.label(site)).into_iter().take(HOISTS).map(Mutation::Hoist);
        [Mutation::Cut; 3].into_iter().chain(hoists).map(move |mutation| Change::at(site, mutation))
    }

    /// A wider choice than [`Change::cuts`], some of which only make the step a plainer one.
    pub fn simplifications(
        parent: &Derivation,
        site: usize,
    ) -> impl Iterator<Item = Change<'a>> + use<'a> {
        const DRAWS: usize = 16;
        let hoists = parent.below(site, parent.label(site)).into_iter().map(Mutation::Hoist);
        let drawn = [Mutation::Cut, Mutation::Rematch, Mutation::Replace].repeat(DRAWS);
        hoists.chain(drawn).map(move |mutation| Change::at(site, mutation))
    }
}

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
    /// steps, the old step goes there, or else its heir from below it.
    Graft {
        donor: &'a Derivation,
        root: usize,
        hole: Option<usize>,
        heir: Option<usize>,
    },
    /// A new step goes above it, with a subtree of another derivation as its other child.
    Adjoin {
        donor: &'a Derivation,
        root: usize,
    },
    /// Those steps of another derivation are added that still apply.
    Join(&'a Derivation),
    /// A few steps that take no nonterminal go after it, near its nodes.
    Insert,
    /// The step is repeated, beside itself or around itself.
    Twin {
        nests: bool,
    },
    /// A step of this rule goes between the step and its parent.
    WrapIn(RuleId),
}

impl Builder<'_, '_> {
    /// Copies `parent`, with a change at the step `site`, which may be the one after its last.
    pub fn vary(&mut self, parent: &Derivation, site: usize, mutation: Mutation) {
        let mut source = Source::new(parent);
        match mutation {
            Mutation::Insert => {
                return self
                    .before_closing(&mut source, |builder, source| builder.insert(source, site));
            }
            Mutation::Join(donor) => {
                return self.before_closing(&mut source, |builder, _| builder.join(donor));
            }
            Mutation::Twin { nests } => return self.twin(&mut source, site, nests),
            _ => {}
        }
        let mut changes = match mutation {
            Mutation::Graft { donor, root, .. } | Mutation::Adjoin { donor, root }
                if site < parent.size() && self.random.u8(..4) > 0 =>
            {
                [
                    supports(self.basics.book, (parent, site), (donor, root)),
                    bystanders(parent, (donor, root)),
                ]
                .concat()
            }
            _ => Vec::new(),
        };
        changes.push((site, mutation));
        if !matches!(mutation, Mutation::Keep | Mutation::Cut | Mutation::Hoist(_)) {
            let slip = self.slip(parent, 0..parent.size());
            changes.extend(slip.map(|step| (step, Mutation::Rematch)));
        }
        for step in 0..parent.size() {
            let mut here = changes.iter().filter(|(site, _)| *site == step);
            if !here.any(|&(_, mutation)| self.mutate(&mut source, step, mutation) == Some(true)) {
                self.copy(&mut source, step);
            }
        }
    }

    /// The steps that only close a nonterminal go last, so that the new steps can still read it.
    fn before_closing(&mut self, source: &mut Source, add: impl FnOnce(&mut Self, &Source)) {
        let parent = source.derivation;
        let (last, first): (Vec<_>, Vec<_>) =
            (0..parent.size()).partition(|&it| parent.only_closes(it));
        first.into_iter().for_each(|step| self.copy(source, step));
        add(self, source);
        last.into_iter().for_each(|step| self.copy(source, step));
    }

    fn join(&mut self, donor: &Derivation) {
        let mut source = Source::new(donor);
        (0..donor.size())
            .filter(|&it| !donor.only_closes(it))
            .for_each(|it| self.copy(&mut source, it));
    }

    fn insert(&mut self, source: &Source, site: usize) {
        let parent = source.derivation;
        let made = parent.links.get(site).into_iter().flat_map(|link| link.made.clone());
        let terms = made
            .filter_map(|edge| source.edges[edge as usize])
            .flat_map(|it| self.machine.store().terms(it));
        let mut near: Vec<_> = terms.copied().filter(|term| term.as_node().is_some()).collect();
        self.random.shuffle(&mut near);
        self.add_free_step(&mut near);
        while self.random.u8(..5) < 3 {
            self.add_free_step(&mut near);
        }
    }

    /// Whether the step itself is dealt with.
    fn mutate(&mut self, source: &mut Source, site: usize, mutation: Mutation) -> Option<bool> {
        let (book, parent) = (self.basics.book, source.derivation);
        let rule = parent.steps[site].rule;
        match mutation {
            Mutation::Keep | Mutation::Insert | Mutation::Twin { .. } | Mutation::Join(_) => {
                return None;
            }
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
            Mutation::Wrap | Mutation::WrapIn(_) => {
                let label = parent.label(site)?;
                let nests = |rule: RuleId| match mutation {
                    Mutation::WrapIn(wanted) => rule == wanted,
                    _ => book[rule].rule.make.iter().any(|atom| atom.label == label),
                };
                let (_, made) = self.expand(source.anchor(site)?, nests)?;
                source.attach(site, self.hole_among(made, label));
                return Some(false);
            }
            Mutation::Hoist(descendant) => source.attach(descendant, Some(source.anchor(site)?)),
            Mutation::Graft { donor, root, hole, heir } => {
                let scion = self.graft(source.anchor(site), (donor, root), hole);
                if let Some(hole) = hole {
                    source.attach(heir.unwrap_or(site), scion.anchor(hole));
                    return Some(heir.is_some());
                }
            }
            Mutation::Adjoin { donor, root } => {
                let (own, other) = (parent.label(site)?, donor.label(root)?);
                let forks = |rule: RuleId| {
                    let count =
                        |label| book[rule].rule.make.iter().filter(|it| it.label == label).count();
                    count(own) > usize::from(own == other) && count(other) > 0
                };
                let (_, made) = self.expand(source.anchor(site)?, forks)?;
                let hole = self.hole_among(made.clone(), own);
                source.attach(site, hole);
                let beside = self.hole_among(made.filter(|&edge| Some(edge) != hole), other);
                self.graft(beside, (donor, root), None);
                return Some(false);
            }
        }
        Some(true)
    }

    /// Copies a subtree onto a nonterminal, but for the step of its hole.
    fn graft<'d>(
        &mut self,
        anchor: Option<EdgeId>,
        (donor, root): (&'d Derivation, usize),
        hole: Option<usize>,
    ) -> Source<'d> {
        let mut scion = Source::new(donor);
        scion.attach(root, anchor);
        let subtree = donor.subtree(root);
        for step in premises(self.basics.book, donor, &subtree) {
            self.copy(&mut scion, step);
        }
        let slip = self.slip(donor, subtree.iter().copied());
        for step in subtree.into_iter().filter(|&step| Some(step) != hole) {
            if slip != Some(step) || self.mutate(&mut scion, step, Mutation::Rematch).is_none() {
                self.copy(&mut scion, step);
            }
        }
        scion
    }

    /// Now and then, one of these steps that should choose its values anew. Two changes at once
    /// cross gaps that neither would alone.
    fn slip(
        &mut self,
        derivation: &Derivation,
        steps: impl Iterator<Item = usize>,
    ) -> Option<usize> {
        let choosing = steps.filter(|&step| !derivation.steps[step].choices.is_empty());
        (self.random.u8(..4) == 0).then(|| self.random.choice(choosing.collect_vec()))?
    }

    fn hole_among(&mut self, made: impl Iterator<Item = EdgeId>, label: Label) -> Option<EdgeId> {
        let holes: Vec<_> =
            made.filter(|&edge| self.machine.store().label(edge) == label).collect();
        self.random.choice(holes)
    }
}
