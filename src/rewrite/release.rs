//! Finds the matches that an edge may have blocked until it was removed.

use itertools::Itertools;

use super::{Flow, Frame, Host, Join};
use crate::grammar::{Atom, Pattern, Rule, Var};
use crate::graph::Term;

/// The joins for one atom of one NAC.
#[derive(Clone, Debug)]
pub struct Release {
    pub atom: Atom,
    /// From an atom that has no variable of the match, through the NAC's other atoms to some.
    bridge: Option<Join>,
    left: Join,
    /// Whether the edge says nothing about which matches it blocked.
    pub is_global: bool,
    /// For a NAC of one atom: the edges that block the same matches, and how many of them a match
    /// can use up itself.
    twins: Option<(Join, usize)>,
}

impl Release {
    pub fn new(rule: &Rule, nac: &Pattern, index: usize) -> Release {
        let join = |pattern: &Pattern, is_bound: &dyn Fn(Var) -> bool| {
            Join::new(pattern, (0..rule.variables.len()).map(is_bound).collect(), None)
        };
        let only = |atoms| Pattern { atoms, ..Pattern::default() };
        let is_anchored = |atom: &Atom| atom.variables().any(|var| rule.matches_variable(var));
        let mut others = nac.atoms.clone();
        let atom = others.remove(index);
        let in_atom = |var| atom.variables().contains(&var);
        // Where one of the others is gone as well, its own release finds the match.
        let is_bridged =
            !is_anchored(&atom) && !others.is_empty() && others.iter().all(is_anchored);
        let on_bridge = |var| is_bridged && others.iter().flat_map(Atom::variables).contains(&var);
        let twins = others.is_empty().then(|| {
            let tested = || nac.conditions.iter().flat_map(|it| it.variables()).copied();
            let is_tested =
                |var| tested().chain(nac.calls.iter().flat_map(Atom::variables)).contains(&var);
            let twins =
                join(&only(vec![atom.clone()]), &|it| rule.matches_variable(it) || is_tested(it));
            (twins, rule.left.atoms.iter().filter(|it| it.label == atom.label).count())
        });
        Release {
            left: join(&rule.left, &|var| in_atom(var) || on_bridge(var)),
            bridge: is_bridged.then(|| join(&only(others), &in_atom)),
            is_global: !is_anchored(&atom) && !is_bridged,
            twins,
            atom,
        }
    }

    pub fn joins(&self) -> impl Iterator<Item = &Join> {
        self.bridge.iter().chain([&self.left]).chain(self.twins.iter().map(|(join, _)| join))
    }

    /// False only if the removal of an edge with these terms has freed no match.
    pub fn may_free(&self, rule: &Rule, host: &impl Host, terms: &[Term]) -> bool {
        let is_replaced = |(twins, used_up): &(Join, usize)| {
            let mut count = 0;
            let flow = twins.run(host, &mut self.frame(rule, terms), None, &mut |_| {
                count += 1;
                if count > *used_up { Flow::Break(()) } else { Flow::Continue(()) }
            });
            flow.is_break()
        };
        self.atom.may_fit(terms) && !self.twins.as_ref().is_some_and(is_replaced)
    }

    /// Calls `run` with a join of the rule's left side, for each frame that it is to start from.
    pub fn each_start(
        &self,
        rule: &Rule,
        host: &impl Host,
        terms: &[Term],
        mut run: impl FnMut(&Join, &mut Frame) -> Flow,
    ) -> Flow {
        let mut frame = self.frame(rule, terms);
        let Some(bridge) = &self.bridge else { return run(&self.left, &mut frame) };
        bridge.run(host, &mut frame, None, &mut |bridged| {
            run(&self.left, &mut Frame { binding: bridged.binding.clone(), ..Frame::new(rule) })
        })
    }

    fn frame(&self, rule: &Rule, terms: &[Term]) -> Frame {
        let mut frame = Frame::new(rule);
        frame.bind(&self.atom, terms);
        frame
    }
}
