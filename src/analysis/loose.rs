//! Stands in for a join of facts that has too many results, such as that of a long peephole.
//!
//! Each atom keeps the facts that agree with some fact of every other atom. That is a superset of
//! what the join would use, and takes a few passes in place of a product.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::budget::{Budget, Within};
use crate::grammar::{Condition, Expr, Rule, Var};
use crate::graph::{Edge, EdgeId, Label, Store, Term};
use crate::rewrite::{Frame, Host};

pub struct LooseJoin<'a> {
    /// Their unknown terms are variables, and [`Term::ANY`] is an erased position.
    atoms: Vec<Edge>,
    /// By atom.
    stores: Vec<&'a Store>,
    /// By atom, cheapest first. None is empty.
    fitting: Vec<Vec<EdgeId>>,
}

impl<'a> LooseJoin<'a> {
    /// `None` if the rule has no match. `host` says which conditions hold.
    pub fn of_rule(
        rule: &Rule,
        (facts, host): (&'a Store, &impl Host),
        budget: &mut Budget,
    ) -> Within<Option<LooseJoin<'a>>> {
        let mut frame = Frame::new(rule);
        let meets_own_conditions = |atom: usize, terms: &[Term]| {
            let atom = &rule.left.atoms[atom];
            frame.bind(atom, terms);
            let is_own =
                |it: &&Condition| it.variables().all(|var| atom.terms.contains(&Expr::Var(*var)));
            rule.left.conditions.iter().filter(is_own).all(|it| host.holds(it, &frame.binding))
        };
        LooseJoin::new(rule.left_with_unknowns(), |_| facts, meets_own_conditions, budget)
    }

    pub fn new(
        atoms: Vec<Edge>,
        store_of: impl Fn(Label) -> &'a Store,
        mut accepts: impl FnMut(usize, &[Term]) -> bool,
        budget: &mut Budget,
    ) -> Within<Option<LooseJoin<'a>>> {
        let stores = atoms.iter().map(|atom| store_of(atom.label)).collect_vec();
        let mut fitting = Vec::new();
        for (index, (Edge { label, terms }, facts)) in atoms.iter().zip(&stores).enumerate() {
            let values =
                || terms.iter().copied().enumerate().filter(|(_, term)| !term.is_unknown());
            let candidates = facts.narrowed(*label, values());
            budget.spend(candidates.len())?;
            let fits = |&fact: &EdgeId| {
                values().all(|(at, it)| facts.terms(fact)[at] == it)
                    && accepts(index, facts.terms(fact))
            };
            fitting.push(candidates.filter(fits).collect_vec());
        }
        let terms = atoms.iter().flat_map(|atom| atom.terms.iter().copied());
        let shared = terms
            .filter(|&it| it != Term::ANY)
            .filter_map(Term::as_unknown)
            .duplicates()
            .collect_vec();
        let mut join = LooseJoin { atoms, stores, fitting };
        while shared.iter().fold(false, |shrank, &var| join.agree_on(var as Var) | shrank) {
            budget.spend(4 * join.fitting.iter().map(Vec::len).sum::<usize>())?;
        }
        Ok(join.fitting.iter().all(|facts| !facts.is_empty()).then_some(join))
    }

    /// Whether that dropped a fact.
    fn agree_on(&mut self, var: Var) -> bool {
        let (places, stores) = (self.places_of(var).collect_vec(), &self.stores);
        let mut shrank = false;
        for (&(own, at), &(other, there)) in
            itertools::iproduct!(&places, &places).filter(|(a, b)| a != b)
        {
            let terms = self.fitting[other].iter().map(|&fact| stores[other].terms(fact)[there]);
            let (terms, count): (FxHashSet<_>, _) = (terms.collect(), self.fitting[own].len());
            self.fitting[own].retain(|&fact| terms.contains(&stores[own].terms(fact)[at]));
            shrank |= self.fitting[own].len() < count;
        }
        shrank
    }

    /// The atoms that hold the variable, each with its position there.
    fn places_of(&self, var: Var) -> impl Iterator<Item = (usize, usize)> {
        let position =
            move |terms: &[Term]| terms.iter().position(|&it| it == Term::unknown(var as u32));
        self.atoms
            .iter()
            .enumerate()
            .filter_map(move |(index, it)| Some((index, position(&it.terms)?)))
    }

    pub fn facts(&self) -> impl Iterator<Item = EdgeId> {
        self.fitting.iter().flatten().copied()
    }

    /// The cheapest fact of each atom. They need not agree.
    pub fn cheapest(&self, rule: &Rule) -> Frame {
        let mut frame = Frame::new(rule);
        for (atom, facts, store) in itertools::izip!(&rule.left.atoms, &self.fitting, &self.stores)
        {
            frame.bind(atom, store.terms(facts[0]));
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
                own.iter().map(|&(var, at)| (var, self.stores[atom].terms(fact)[at])).collect_vec()
            };
            self.fitting[atom].iter().map(terms).unique().collect_vec()
        });
        by_atom.multi_cartesian_product().map(|parts| parts.concat())
    }
}
