//! The condition of a rule with for-all parts: they and the match hold every edge of a hub.
//!
//! A hub is a node outside the parts that one of them touches.

use itertools::{Itertools, iproduct};

use super::{Column, equal, not_all, variables};
use crate::grammar::draft::{Atom, Name, Pattern, Rule};
use crate::grammar::{Condition, Expr};
use crate::graph::Namer;

/// Edges that a rule matches as often as they occur.
pub struct Part {
    /// If there are several, they have one hub.
    pub atoms: Vec<Atom>,
    /// The nodes of which each occurrence has its own.
    pub own: Vec<Name>,
}

type Naming = (Name, Expr<Name>);

impl Part {
    pub fn hubs(&self) -> impl Iterator<Item = &Name> {
        variables(&self.atoms).filter(|it| !self.own.contains(it)).unique()
    }

    /// That the edge is an occurrence of one of the atoms, and then the names of the own nodes.
    fn fit(&self, atom: &Atom, edge: &Atom) -> (Vec<Condition<Name>>, Vec<Naming>) {
        let (mut conditions, mut names) = (Vec::new(), Vec::<Naming>::new());
        for (wanted, term) in atom.terms.iter().zip(&edge.terms) {
            match wanted.as_var().filter(|it| self.own.contains(it)) {
                Some(own) if let Some((_, first)) = names.iter().find(|it| it.0 == *own) => {
                    conditions.push(equal(first.clone(), term.clone()))
                }
                Some(own) => names.push((own.clone(), term.clone())),
                None if wanted == term => {}
                None => conditions.push(equal(wanted.clone(), term.clone())),
            }
        }
        (conditions, names)
    }
}

/// Returns the cases of the predicates that it adds.
pub fn forbid_strays(rule: &mut Rule, parts: &[Part], columns: &[Column]) -> Vec<Rule> {
    let used = variables(rule.atoms()).chain(parts.iter().flat_map(|it| variables(&it.atoms)));
    let (mut namer, mut cases) = (Namer::avoiding(used.map(|it| &it.text)), Vec::new());
    for (hub, column) in iproduct!(parts.iter().flat_map(Part::hubs).unique(), columns) {
        let edge = column.holding_named(hub, &mut namer);
        let label = rule.name.renamed(format!("stray {} of {}", cases.len() + 1, rule.name.text));
        let mut stray = Rule::case(Atom { label, ..edge.clone() });
        let mut nac = Pattern { is_implied: true, ..Pattern::of([edge.clone()]) };
        let mut is_always_held = false;
        let atoms = parts.iter().flat_map(|part| iproduct!([part], &part.atoms));
        for (part, atom) in atoms.filter(|(_, atom)| atom.label == edge.label) {
            let (conditions, names) = part.fit(atom, &edge);
            if part.atoms.len() == 1 {
                is_always_held |= conditions.is_empty();
                nac.conditions.push(not_all(conditions));
            } else {
                let renamed = |atom: &Atom| renamed(atom, &names);
                let atoms = part.atoms.iter().map(renamed).collect();
                stray.nacs.push(Pattern { atoms, conditions, overlaps: true, is_implied: true });
            }
        }
        if is_always_held {
            continue;
        } else if !stray.nacs.is_empty() {
            nac.atoms.push(stray.make[0].clone());
            cases.push(Rule { keep: vec![edge], ..stray });
        }
        rule.nacs.push(nac);
    }
    cases
}

/// In an injective match, an own node is no matched node, and belongs to one occurrence.
pub fn forbid_shared_nodes(rule: &mut Rule, parts: &[Part], nodes: &[Name]) {
    let spokes = parts.iter().flat_map(|part| {
        let at_hub =
            part.atoms.iter().filter(|it| variables([*it]).any(|it| !part.own.contains(it)));
        iproduct!(at_hub, &part.own).filter(|(atom, own)| variables([*atom]).contains(own))
    });
    let at = |(atom, own): (&Atom, &Name), node: &Name| {
        renamed(atom, &[(own.clone(), node.clone().into())])
    };
    let is_a_part = |atom: &Atom| parts.iter().any(|it| it.atoms == [atom.clone()]);
    let at_matched = iproduct!(spokes.clone(), nodes).map(|(spoke, node)| at(spoke, node));
    let twice =
        spokes.array_combinations_with_replacement().map(|[a, b]| vec![a.0.clone(), at(b, a.1)]);
    let nacs = at_matched.filter(|it| !is_a_part(it)).map(|it| vec![it]).chain(twice);
    rule.nacs.extend(nacs.map(|atoms| Pattern { is_implied: true, ..Pattern::of(atoms) }));
}

fn renamed(atom: &Atom, names: &[(Name, Expr<Name>)]) -> Atom {
    let new = |term: &Expr<Name>| names.iter().find(|it| Some(&it.0) == term.as_var());
    let terms = atom.terms.iter().map(|term| new(term).map_or(term, |it| &it.1).clone());
    Atom { label: atom.label.clone(), terms: terms.collect() }
}
