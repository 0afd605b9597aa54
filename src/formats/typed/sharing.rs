//! Lets two items of a rule match one edge, where the core gives each pattern an edge of its own.
//!
//! The second of them is asked as a predicate, since that may use the edges of the match.

use itertools::Itertools;

use super::{Matching, Nac, Node, TypeGraph};
use crate::diagnostic::Diagnostic;
use crate::formats::lower::{are_apart, unlike};
use crate::formats::reading::unsupported;
use crate::formats::xml::Checked;
use crate::grammar::draft::{Atom, Name, Pattern, Rule};
use crate::grammar::{Action, Condition, Expr};

pub struct Sharing<'a> {
    pub types: &'a TypeGraph,
    pub nodes: &'a [Node],
    pub matching: Matching,
    /// The predicates that the rule calls by itself.
    pub calls: Vec<Name>,
    pub cases: &'a mut Vec<Rule>,
}

/// What a pattern knows of its variables.
pub struct Knowledge<'a> {
    pub types: &'a TypeGraph,
    pub nodes: Vec<&'a Node>,
    pub conditions: Vec<Condition<Name>>,
}

impl<'a> Knowledge<'a> {
    pub fn of(types: &'a TypeGraph, nodes: &'a [Node], rule: &Rule) -> Knowledge<'a> {
        Knowledge { types, nodes: nodes.iter().collect(), conditions: rule.conditions.clone() }
    }

    pub fn may_be_one(&self, a: &Name, b: &Name) -> bool {
        let kind = |name: &Name| self.nodes.iter().find(|it| it.name == *name).map(|it| it.kind);
        !are_apart(&self.conditions, a, b)
            && kind(a).zip(kind(b)).is_none_or(|(a, b)| self.types.overlap(a, b))
    }

    pub fn may_coincide(&self, a: &Atom, b: &Atom) -> bool {
        let may_equal = |pair: (&Expr<Name>, &Expr<Name>)| match pair {
            (Expr::Var(a), Expr::Var(b)) => self.may_be_one(a, b),
            (Expr::Value(a), Expr::Value(b)) => a == b,
            _ => true,
        };
        a.label == b.label && a.terms.iter().zip(&b.terms).all(may_equal)
    }
}

impl Sharing<'_> {
    /// Returns the atoms that it has turned into predicates.
    pub fn left_side(&mut self, rule: &mut Rule) -> Checked<Vec<Atom>> {
        let known = Knowledge::of(self.types, self.nodes, rule);
        let (take, keep) = (std::mem::take(&mut rule.take), std::mem::take(&mut rule.keep));
        let mut asked = Vec::new();
        for (at, atom) in take.iter().chain(&keep).enumerate() {
            let (is_taken, may_repeat) = (at < take.len(), self.types.may_repeat(atom));
            let rivals = |atoms: &[Atom]| {
                atoms.iter().filter(|it| known.may_coincide(it, atom)).cloned().collect_vec()
            };
            let (mut taken, kept) = (rivals(&rule.take), rivals(&rule.keep));
            let is_own =
                self.calls.contains(&atom.label) || may_repeat && self.matching.is_injective;
            let keeps_off_taken = may_repeat && self.matching.checks_identification;
            if is_own || kept.is_empty() && (taken.is_empty() || keeps_off_taken) {
                if is_taken { &mut rule.take } else { &mut rule.keep }.push(atom.clone());
            } else if may_repeat && is_taken {
                let feature = "deleting an edge that may be matched twice";
                return Err(Diagnostic::error(&atom.label.span, unsupported(feature)));
            } else if may_repeat || !taken.iter().chain(&kept).contains(atom) {
                taken.retain(|_| keeps_off_taken);
                rule.keep.push(self.ask(atom, &taken));
                rule.actions.extend(is_taken.then(|| Action::Remove(atom.clone())));
                asked.push(atom.clone());
            }
        }
        Ok(asked)
    }

    /// An edge that can repeat must be a further one. All else may be a part of the match.
    pub fn nac(&mut self, Nac { nodes, pattern }: Nac, rule: &Rule, asked: &[Atom]) -> Pattern {
        let mut known = Knowledge::of(self.types, self.nodes, rule);
        known.nodes.extend(&nodes);
        known.conditions.extend(pattern.conditions.iter().cloned());
        let (types, left) = (self.types, rule.take.iter().chain(&rule.keep));
        let meets_match = |atom: &Atom| left.clone().any(|it| known.may_coincide(it, atom));
        let is_news =
            |atom: &&Atom| types.may_repeat(atom) || !left.clone().chain(asked).contains(atom);
        let atoms = pattern.atoms.iter().filter(is_news).collect_vec();
        let is_further = atoms.iter().any(|it| types.may_repeat(it) && meets_match(it));
        let mut nac = Pattern { atoms: Vec::new(), ..pattern.clone() };
        for atom in atoms {
            let may_repeat = types.may_repeat(atom);
            let is_doubled = nac.atoms.iter().any(|it| known.may_coincide(it, atom))
                && !(may_repeat && (self.matching.is_injective || nac.is_implied));
            let is_shared = !may_repeat && meets_match(atom);
            if self.calls.contains(&atom.label) || !is_doubled && !(is_shared && is_further) {
                nac.overlaps |= is_shared;
                nac.atoms.push(atom.clone());
            } else {
                nac.atoms.push(self.ask(atom, &[]));
            }
            let rivals = asked.iter().filter(|it| may_repeat && known.may_coincide(it, atom));
            nac.conditions.extend(rivals.map(|it| unlike(atom, it)));
        }
        nac
    }

    /// A call that holds where the atom has an edge that is none of the others.
    fn ask(&mut self, atom: &Atom, others: &[Atom]) -> Atom {
        let label = &atom.label;
        let name = match others.len() {
            0 => label.renamed(format!("has {}", label.text)),
            count => label.renamed(format!("has {} beside {count}", label.text)),
        };
        let joined = |atoms: &[Atom]| Atom {
            label: name.clone(),
            terms: atoms.iter().flat_map(|it| it.terms.clone()).collect(),
        };
        if self.cases.iter().all(|case| case.name != name) {
            let mut numbers = (1..).map(|it| Expr::Var(label.renamed(format!("x{it}"))));
            let edge = |_| Atom {
                terms: numbers.by_ref().take(atom.terms.len()).collect(),
                ..atom.clone()
            };
            let keep = (0..=others.len()).map(edge).collect_vec();
            self.cases.push(Rule { keep: keep.clone(), ..Rule::case(joined(&keep)) });
        }
        joined(&[std::slice::from_ref(atom), others].concat())
    }
}
