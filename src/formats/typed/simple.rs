//! Helper rules for what a step on a simple graph does beyond taking and making edges.
//!
//! They outrank all of the user's rules, and fire only where a step has left work for them.

use itertools::Itertools;

use super::rewrite::DOOMED;
use super::sharing::Knowledge;
use super::{Head, Rewrite, TypeGraph};
use crate::formats::lower::variables;
use crate::grammar::draft::{Atom, Pattern, Rule};
use crate::grammar::{Action, Expr, Purpose};

/// An atom of each label of which the rewrite may leave two equal edges.
pub fn may_double(rewrite: &Rewrite, types: &TypeGraph) -> Vec<Atom> {
    let mut rewrite = rewrite.clone();
    rewrite.keep_nodes_apart(types);
    let Rewrite { rule, nodes, created, nacs, .. } = &rewrite;
    if rule.actions.iter().any(|it| matches!(it, Action::Merge(..))) {
        return all_items(types);
    }
    let known = Knowledge::of(types, nodes, rule);
    let is_new = |atom: &Atom| created.iter().any(|it| variables([atom]).contains(&it.name));
    let is_forbidden = |atom: &Atom| {
        nacs.iter().any(|it| it.pattern.atoms == [atom.clone()] && it.pattern.conditions.is_empty())
    };
    let new_ends = |atom: &Atom| {
        let is_created = |it: &&Expr<_>| created.iter().any(|node| it.as_var() == Some(&node.name));
        atom.terms.iter().map(|it| Some(it).filter(is_created).cloned()).collect_vec()
    };
    let may_double = |&(at, atom): &(usize, &Atom)| {
        let is_twin = |it: &Atom| known.may_coincide(it, atom) && new_ends(it) == new_ends(atom);
        rule.make[..at].iter().any(is_twin)
            || !(is_new(atom) || is_forbidden(atom) || rule.take.contains(atom))
    };
    rule.make.iter().enumerate().filter(may_double).map(|(_, atom)| atom.clone()).collect()
}

/// For rules that are lowered, and may double these atoms.
pub fn helpers(rules: &mut [Rule], doubled: &[Atom]) -> Vec<Rule> {
    let helper = |atom: &Atom, name: String| {
        let numbered = (1..=atom.terms.len()).map(|it| atom.label.renamed(format!("x{it}")).into());
        let take = vec![Atom { terms: numbered.collect(), ..atom.clone() }];
        Rule { purpose: Purpose::Helper, take, ..Rule::empty(atom.label.renamed(name)) }
    };
    let absorbing = doubled.iter().unique_by(|it| &it.label).map(|atom| {
        let rule = helper(atom, format!("absorb {}", atom.label.text));
        Rule { keep: rule.take.clone(), ..rule }
    });
    let mut helpers = absorbing.collect_vec();
    if let Some(token) = rules.iter().flat_map(|it| &it.make).find(|it| it.label.text == DOOMED) {
        let (rule, blank) = (helper(token, "finish deleting".to_owned()), token.label.renamed("_"));
        let actions = variables(&rule.take).cloned().map(Action::Delete).collect();
        helpers.push(Rule { actions, ..rule });
        let unfinished =
            Pattern { is_implied: true, ..Pattern::of([Head::plain(DOOMED).on(&blank)]) };
        let probes = rules.iter_mut().filter(|it| it.purpose == Purpose::Probe);
        probes.for_each(|it| it.nacs.insert(it.nacs.len() - 1, unfinished.clone()));
    }
    helpers
}

fn all_items(types: &TypeGraph) -> Vec<Atom> {
    let of_nodes = types.nodes.iter().flat_map(|own| {
        let value = |head: &Head| head.atom(&own.name, [0; 2].map(|_| own.name.clone().into()));
        let marks = own.flags.iter().chain([&own.head]).map(|it| it.on(&own.name));
        marks.chain(own.attributes.iter().map(move |it| value(&it.head)))
    });
    of_nodes.chain(types.edges.iter().map(|it| it.between([&it.name; 2]))).collect()
}
