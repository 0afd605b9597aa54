//! Turns what a phase eliminates into a level of its own, whose rules match what has survived.

use itertools::Itertools;

use super::draft::{Atom, Draft, Name, Pattern, Phase, Rule};
use super::{Expr, Purpose};
use crate::diagnostic::Diagnostic;
use crate::graph::spell_name;

impl Draft {
    pub(super) fn add_checks(&mut self) {
        for at in (0..self.phases.len()).rev() {
            let (name, atoms) =
                (self.phases[at].name.clone(), std::mem::take(&mut self.phases[at].eliminates));
            let atoms = atoms.into_iter().unique_by(|atom| atom.as_check_of(&name));
            let checks = atoms.map(|atom| self.check(&name, atom));
            let (rules, errors): (Vec<_>, Vec<_>) = checks.partition_result();
            errors.into_iter().for_each(|error| self.report(*error));
            if !rules.is_empty() {
                self.phases.insert(at + 1, Phase { name, rules, ..Phase::default() });
            }
        }
    }

    fn check(&self, phase: &str, mut atom: Atom) -> Result<Rule, Box<Diagnostic>> {
        let name = atom.as_check_of(phase);
        let Name { text, span } = &atom.label;
        let declared = self.declarations.iter().map(|(name, slots)| (&*name.text, slots.len()));
        let arities =
            declared.chain(self.atoms().map(|it| (&*it.label.text, it.terms.len()))).collect_vec();
        let Some(&(_, arity)) = arities.iter().find(|it| it.0 == text) else {
            let error = Diagnostic::error(span, format!("the grammar has no label `{text}`"));
            return Err(error.suggest(text, arities.iter().map(|it| it.0)).into());
        };
        if atom.terms.is_empty() {
            atom.terms = vec![Expr::Var(Name { text: "_".to_owned(), span: span.clone() }); arity];
        }
        let rule = Pattern::of([atom]).into_rule(&name);
        Ok(Rule {
            purpose: Purpose::Check,
            is_name_a_phrase: true,
            nacs: vec![Pattern::default()],
            ..rule
        })
    }
}

impl Atom {
    /// The name of the check that the phase eliminates such edges, which is also its goal.
    pub fn as_check_of(&self, phase: &str) -> String {
        let spell = |term: &Expr<Name>| match term {
            Expr::Value(value) => value.to_string(),
            _ => term.variables().map(|name| &name.text).join(" "),
        };
        let (head, terms) =
            (spell_name(&self.label.text), self.terms.iter().map(spell).collect_vec());
        match terms.iter().all(|term| term == "_") {
            true => format!("{} leaves {head}", spell_name(phase)),
            false => format!("{} leaves {head}({})", spell_name(phase), terms.join(", ")),
        }
    }
}
