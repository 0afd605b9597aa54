//! The values that an attribute takes in derived inputs, from what the rules do with it.

use indexmap::IndexSet;
use itertools::Itertools;

use super::{Attribute, Head, Rewrite, Sort};
use crate::grammar::Comparison::{Equal, NotEqual};
use crate::grammar::draft::{Atom, Name};
use crate::grammar::{Condition, Expr, Operator};
use crate::graph::Term;

/// Where the value of an attribute stands: in which edges, and at which position.
type Place = (Head, usize);

#[derive(Default)]
struct Uses {
    constants: IndexSet<Term>,
    /// Those of them with which it is compared by size.
    bounds: IndexSet<Term>,
    /// Whether it is compared with another variable, or computed with as a number.
    varies: bool,
}

/// Those that the rules test, with their neighbours, and at least one other.
pub fn values_of(attribute: &Attribute, place: Place, rewrites: &[Rewrite]) -> Vec<Term> {
    let Ok(sort) = attribute.sort else { return Vec::new() };
    let (mut places, mut uses, mut next) = (IndexSet::from([place]), Uses::default(), 0);
    // A value that is copied is also tested wherever the copy is.
    while let Some(place) = places.get_index(next).cloned() {
        for rewrite in rewrites.iter().flat_map(|it| [it].into_iter().chain(&it.cases)) {
            places.extend(uses.add(rewrite, &place, sort));
        }
        next += 1;
    }
    let is_tested = uses.varies || !uses.constants.is_empty();
    let others = match sort {
        Sort::Int => [1, 0].map(Term::int),
        Sort::Real => [1.0, 0.5].map(|it| Term::real(it).expect("it is finite")),
        Sort::Str => [1, 2].map(|it| Term::string(&format!("{}_{it:02}", attribute.name))),
        Sort::Bool => [false, true].map(Term::bool),
    };
    match attribute.default.filter(|it| it.as_str() != Some("")) {
        Some(default) if !is_tested => vec![default],
        _ => {
            let count = 1 + usize::from(uses.varies || is_tested && sort == Sort::Bool);
            let tested = uses.constants.iter().flat_map(|it| {
                around(*it, sort).into_iter().take(if uses.bounds.contains(it) { 3 } else { 1 })
            });
            others.into_iter().take(count).chain(tested).unique().collect()
        }
    }
}

impl Uses {
    /// Returns the places to which the rewrite copies the value.
    fn add(&mut self, rewrite: &Rewrite, (head, position): &Place, sort: Sort) -> Vec<Place> {
        let nacs = rewrite.nacs.iter().map(|nac| &nac.pattern);
        let matched =
            rewrite.left().chain(nacs.clone().flat_map(|it| &it.atoms)).unique().collect_vec();
        let conditions = nacs.flat_map(|it| &it.conditions).chain(&rewrite.rule.conditions);
        let mut copies = Vec::new();
        for term in matched.iter().filter(|it| head.may_fit(it)).map(|it| &it.terms[*position]) {
            self.constants.extend(term.values());
            let Some(name) = term.as_var().filter(|it| it.text != "_") else { continue };
            for condition in conditions.clone().filter(|it| it.variables().contains(name)) {
                self.add_condition(condition, name);
            }
            let holders = matched.iter().filter(|it| it.terms.contains(term)).collect_vec();
            self.varies |= holders.len() > 1;
            let made =
                rewrite.rule.make.iter().flat_map(|it| &it.terms).filter(|it| it.is_computed());
            self.varies |= sort != Sort::Str && made.flat_map(Expr::variables).contains(name);
            for atom in rewrite.rule.make.iter().chain(holders.into_iter().copied()) {
                copies.extend(
                    atom.terms
                        .iter()
                        .positions(|it| it == term)
                        .map(|at| (head_of(atom, head), at)),
                );
            }
        }
        copies
    }

    fn add_condition(&mut self, condition: &Condition<Name>, name: &Name) {
        let whole = condition.clone().into_term();
        let is_test = |it: &&Expr<Name>| {
            it.variables().contains(name)
                && it.parts().filter_map(Expr::operator).filter(|it| it.is_boolean()).count() == 1
        };
        for test in whole.parts().filter(is_test) {
            self.constants.extend(test.values());
            let is_equation = |it| matches!(it, Operator::Compare(Equal | NotEqual));
            if test.parts().filter_map(Expr::operator).any(|it| !is_equation(it)) {
                self.bounds.extend(test.values());
            }
            self.varies |= test.variables().any(|it| it != name);
        }
    }
}

/// That of an atom in a grammar whose heads are like this one.
fn head_of(atom: &Atom, like: &Head) -> Head {
    let last = like.last.and_then(|_| atom.terms.last()?.values().next());
    Head { label: atom.label.text.clone(), last }
}

/// The constant in the sort, and then a value on each side of it.
fn around(constant: Term, sort: Sort) -> Vec<Term> {
    match (sort, constant.as_int(), constant.as_number()) {
        (Sort::Int, Some(it), _) => {
            [0, -1, 1].into_iter().filter_map(|by| it.checked_add(by)).map(Term::int).collect()
        }
        (Sort::Real, _, Some(it)) => {
            [0.0, -0.5, 0.5].into_iter().filter_map(|by| Term::real(it + by)).collect()
        }
        _ => Vec::from_iter(Some(constant).filter(|&it| Sort::of(it) == Some(sort))),
    }
}
