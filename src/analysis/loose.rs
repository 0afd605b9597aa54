//! Stands in for a join of facts that has too many results, such as that of a long peephole.
//!
//! Each atom keeps the facts that agree with some fact of every other atom. That is a superset of
//! what the join would use, and takes a few passes in place of a product.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::budget::{Budget, Within};
use crate::grammar::{Condition, Expr, Rule, Var};
use crate::graph::{EdgeId, Store, Term};
use crate::rewrite::{Frame, Host};

pub struct LooseJoin<'a> {
    rule: &'a Rule,
    facts: &'a Store,
    /// By atom, cheapest first. None is empty.
    fitting: Vec<Vec<EdgeId>>,
}

impl<'a> LooseJoin<'a> {
    /// `None` if the rule has no match. `host` says which conditions hold.
    pub fn new(
        rule: &'a Rule,
        (facts, host): (&'a Store, &impl Host),
        budget: &mut Budget,
    ) -> Within<Option<LooseJoin<'a>>> {
        let (atoms, mut frame) = (&rule.left.atoms, Frame::new(rule));
        let mut fitting = Vec::new();
        for atom in atoms {
            let is_own = |it: &&Condition| it.variables().all(|var| atom.variables().contains(var));
            let conditions = rule.left.conditions.iter().filter(is_own).collect_vec();
            let fits = |&fact: &EdgeId| {
                frame.bind(atom, facts.terms(fact));
                atom.instantiate(&frame.binding)[..] == *facts.terms(fact)
                    && conditions.iter().all(|it| host.holds(it, &frame.binding))
            };
            budget.spend(facts.with_label(atom.label).len())?;
            fitting.push(facts.with_label(atom.label).filter(fits).collect_vec());
        }
        let mut join = LooseJoin { rule, facts, fitting };
        while (0..rule.chosen.start).fold(false, |shrank, var| join.agree_on(var) | shrank) {
            budget.spend(4 * join.fitting.iter().map(Vec::len).sum::<usize>())?;
        }
        Ok(join.fitting.iter().all(|facts| !facts.is_empty()).then_some(join))
    }

    /// Whether that dropped a fact.
    fn agree_on(&mut self, var: Var) -> bool {
        let (places, store) = (self.places_of(var).collect_vec(), self.facts);
        let mut shrank = false;
        for (&(own, at), &(other, there)) in
            itertools::iproduct!(&places, &places).filter(|(a, b)| a != b)
        {
            let terms = self.fitting[other].iter().map(|&fact| store.terms(fact)[there]);
            let (terms, count): (FxHashSet<_>, _) = (terms.collect(), self.fitting[own].len());
            self.fitting[own].retain(|&fact| terms.contains(&store.terms(fact)[at]));
            shrank |= self.fitting[own].len() < count;
        }
        shrank
    }

    /// The atoms that hold the variable, each with its position there.
    fn places_of(&self, var: Var) -> impl Iterator<Item = (usize, usize)> {
        let position = move |terms: &[Expr]| terms.iter().position(|it| *it == Expr::Var(var));
        let atoms = self.rule.left.atoms.iter().enumerate();
        atoms.filter_map(move |(index, atom)| Some((index, position(&atom.terms)?)))
    }

    /// The cheapest fact of each atom. They need not agree.
    pub fn cheapest(&self) -> Frame {
        let mut frame = Frame::new(self.rule);
        for (atom, facts) in self.rule.left.atoms.iter().zip(&self.fitting) {
            frame.bind(atom, self.facts.terms(facts[0]));
            frame.edges.push(facts[0]);
        }
        frame
    }

    /// A superset of the terms that matches give these variables together.
    pub fn bindings(&self, wanted: &[Var]) -> impl Iterator<Item = Vec<(Var, Term)>> + use<> {
        let homes = wanted.iter().filter_map(|&var| {
            let (atom, position) = self.places_of(var).next()?;
            Some((atom, (var, position)))
        });
        let by_atom = homes.into_group_map().into_iter().sorted().map(|(atom, own)| {
            let terms = |&fact| {
                own.iter().map(|&(var, at)| (var, self.facts.terms(fact)[at])).collect_vec()
            };
            self.fitting[atom].iter().map(terms).unique().collect_vec()
        });
        by_atom.multi_cartesian_product().map(|parts| parts.concat())
    }
}
