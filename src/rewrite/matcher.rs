//! One rule, with a join for each question that is asked about it.

use std::sync::Arc;

use super::definitions::Definitions;
use super::deriving::Deriving;
use super::release::Release;
use super::{Flow, Frame, Host, Join};
use crate::grammar::{Atom, Condition, Expr, Pattern, Rule, Var};
use crate::graph::{Columns, Edge, EdgeId, Label, Term};

#[derive(Clone, Debug)]
pub struct Matcher {
    pub rule: Rule,
    whole: Join,
    /// For each atom of the left side: the matches that give it a certain edge.
    seeded: Vec<Join>,
    nacs: Vec<Join>,
    /// For each atom of each NAC.
    pub(super) releases: Vec<Vec<Release>>,
    /// The terms of `make` that may have no value.
    computed: Vec<Expr>,
    /// If the rule calls a predicate.
    definitions: Option<Arc<Definitions>>,
    /// Each variable that a condition lets one compute from one other, with its value.
    pub equations: Vec<(Var, Expr)>,
}

impl Matcher {
    pub fn new(rule: Rule) -> Matcher {
        let bound = |is_bound: &dyn Fn(usize) -> bool| {
            (0..rule.variables.len()).map(is_bound).collect::<Vec<_>>()
        };
        let left = |seed| Join::new(&rule.left, bound(&|_| false), seed);

        let equations = |condition: &Condition| {
            let given = |&known: &Var| condition.solved(&bound(&|var| var == known));
            condition.variables().filter_map(given).collect::<Vec<_>>()
        };
        let releases = |nac: &Pattern| {
            (0..nac.atoms.len()).map(|atom| Release::new(&rule, nac, atom)).collect()
        };
        Matcher {
            whole: left(None),
            equations: rule.left.conditions.iter().flat_map(equations).collect(),
            seeded: (0..rule.left.atoms.len()).map(Some).map(left).collect(),
            nacs: Join::of_nacs(&rule),
            releases: rule.nacs.iter().map(releases).collect(),
            computed: rule.computed().cloned().collect(),
            definitions: None,
            rule,
        }
    }

    pub(super) fn calling(self, definitions: &Arc<Definitions>) -> Matcher {
        let definitions = self.rule.calls().next().map(|_| Arc::clone(definitions));
        Matcher { definitions, ..self }
    }

    /// For a rule that calls no other predicates than this one does.
    pub(super) fn for_rule(&self, rule: Rule) -> Matcher {
        Matcher { definitions: self.definitions.clone(), ..Matcher::new(rule) }
    }

    pub fn has_calls(&self) -> bool {
        self.definitions.is_some()
    }

    pub fn request_columns(&self, columns: &mut Columns) {
        let joins = self.incremental_joins(|_| true).chain([&self.whole]);
        joins.for_each(|join| join.request_columns(columns));
    }

    /// Those that follow a change, where only some labels lose edges.
    pub(super) fn incremental_joins(
        &self,
        is_taken: impl Fn(Label) -> bool,
    ) -> impl Iterator<Item = &Join> {
        let releases = self.releases.iter().flatten().filter(move |it| is_taken(it.atom.label));
        self.seeded.iter().chain(&self.nacs).chain(releases.flat_map(Release::joins))
    }

    #[inline]
    pub fn frame(&self) -> Frame {
        Frame::new(&self.rule)
    }

    /// Every match, blocked or not. With a seed, only those that give that atom that edge.
    pub fn matches(
        &self,
        host: &impl Host,
        frame: &mut Frame,
        seed: Option<(usize, EdgeId)>,
        found: impl FnMut(&mut Frame) -> Flow,
    ) -> Flow {
        let join = seed.map_or(&self.whole, |(atom, _)| &self.seeded[atom]);
        self.run(join, host, frame, seed.map(|(_, edge)| edge), found)
    }

    /// Those that agree with the terms which the frame has. Each call compiles a join.
    pub fn matches_agreeing(
        &self,
        host: &impl Host,
        frame: &mut Frame,
        found: impl FnMut(&mut Frame) -> Flow,
    ) -> Flow {
        let bound = frame.binding.iter().map(|&term| term != Term::ANY).collect();
        self.run(&Join::new(&self.rule.left, bound, None), host, frame, None, found)
    }

    /// The matches that an edge with these terms may have blocked, as that atom of that NAC.
    pub fn matches_freed(
        &self,
        host: &impl Host,
        (nac, atom): (usize, usize),
        terms: &[Term],
        mut found: impl FnMut(&mut Frame) -> Flow,
    ) -> Flow {
        self.releases[nac][atom].each_start(&self.rule, host, terms, |join, frame| {
            self.run(join, host, frame, None, &mut found)
        })
    }

    /// The matches of a join over some of the left side.
    pub fn run(
        &self,
        join: &Join,
        host: &impl Host,
        frame: &mut Frame,
        seed: Option<EdgeId>,
        mut found: impl FnMut(&mut Frame) -> Flow,
    ) -> Flow {
        self.run_deriving(join, host, frame, seed, &mut |frame| match self
            .is_defined(host, &frame.binding)
        {
            true => found(frame),
            false => Flow::Continue(()),
        })
    }

    #[inline]
    fn run_deriving(
        &self,
        join: &Join,
        host: &impl Host,
        frame: &mut Frame,
        seed: Option<EdgeId>,
        found: &mut dyn FnMut(&mut Frame) -> Flow,
    ) -> Flow {
        match &self.definitions {
            None => join.run(host, frame, seed, found),
            Some(definitions) => join.run(&Deriving::new(definitions, host), frame, seed, found),
        }
    }

    /// Whether one of the rule's predicates holds for the frame's terms, or for some in the place of those that it lacks.
    pub fn is_answered(&self, host: &impl Host, call: &Atom, frame: &Frame) -> bool {
        let host = Deriving::new(self.definitions.as_ref().expect("the rule has a call"), host);
        let call = Edge { label: call.label, terms: call.instantiate(&frame.binding) };
        let mut is_answered = false;
        let _ = host.each_answer(call, &mut frame.clone(), &mut |_, _| {
            is_answered = true;
            Flow::Break(())
        });
        is_answered
    }

    #[inline]
    pub fn are_calls_answered(&self, host: &impl Host, frame: &Frame) -> bool {
        self.rule.left.calls.iter().all(|call| self.is_answered(host, call, frame))
    }

    fn is_defined(&self, host: &impl Host, binding: &[Term]) -> bool {
        self.computed.iter().all(|term| host.defines(term, binding))
    }

    /// The edges of each occurrence of a NAC at the frame's match.
    pub fn occurrences(
        &self,
        host: &impl Host,
        frame: &mut Frame,
        nac: usize,
        mut found: impl FnMut(&[EdgeId]) -> Flow,
    ) -> Flow {
        let matched = frame.edges.len();
        self.run_deriving(&self.nacs[nac], host, frame, None, &mut |frame| {
            found(&frame.edges[matched..])
        })
    }

    /// The NACs that block the frame's match.
    pub fn blockers(&self, host: &impl Host, frame: &mut Frame) -> impl Iterator<Item = usize> {
        (0..self.nacs.len())
            .filter(move |&nac| self.occurrences(host, frame, nac, |_| Flow::Break(())).is_break())
    }

    #[inline]
    pub fn is_blocked(&self, host: &impl Host, frame: &mut Frame) -> bool {
        !self.nacs.is_empty() && self.blockers(host, frame).next().is_some()
    }

    /// The frame of a match that was found before.
    #[inline]
    pub fn frame_at(&self, host: &impl Host, edges: &[EdgeId], choices: &[Term]) -> Frame {
        let mut frame = self.frame();
        for (atom, &edge) in self.rule.left.atoms.iter().zip(edges) {
            frame.bind(atom, host.terms(edge).as_ref());
            frame.edges.push(edge);
        }
        self.rule.chosen.clone().zip(choices).for_each(|(var, &value)| frame.binding[var] = value);
        frame
    }

    /// Whether the frame is a match, checked from the definition and without any join. The edges
    /// must have the right labels.
    pub fn is_match(&self, host: &impl Host, frame: &Frame) -> bool {
        let fits = |(atom, &edge): (&Atom, &EdgeId)| {
            let wanted = atom.terms.iter().map(|term: &Expr| term.evaluate(&frame.binding));
            wanted.eq(host.terms(edge).as_ref().iter().copied().map(Some))
        };
        (1..frame.edges.len()).all(|i| !frame.edges[..i].contains(&frame.edges[i]))
            && self.rule.left.atoms.iter().zip(&frame.edges).all(fits)
            && self.rule.left.conditions.iter().all(|condition| condition.holds(&frame.binding))
            && self.is_defined(host, &frame.binding)
            && self.are_calls_answered(host, frame)
    }
}
