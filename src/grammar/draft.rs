//! A grammar as its files state it, before any name is checked. Every reader adds to one of these.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHashSet;

pub use super::resolve::graph_of;
use super::{Action, Condition, Expr, HostFormat, Purpose, Slot, Values, Vocabulary};
use crate::diagnostic::{Diagnostic, Span};
use crate::graph::Term;

#[derive(Clone, Debug, Default)]
pub struct Draft {
    pub starts: Vec<Start>,
    pub nonterminals: Vec<Name>,
    pub forbidden: Vec<Rule>,
    pub generating: Vec<Rule>,
    pub phases: Vec<Phase>,
    pub vocabulary: Vocabulary,
    pub declarations: Vec<(Name, Vec<Slot>)>,
    /// The cases of the predicates, each as a rule that makes its head.
    pub cases: Vec<Rule>,
    pub syntaxes: Vec<Span>,
    /// See [`Grammar::node_markers`](super::Grammar::node_markers).
    pub node_markers: Vec<String>,
    /// See [`Grammar::hosts`](super::Grammar::hosts).
    pub hosts: Option<Arc<dyn HostFormat>>,
    /// See [`Grammar::remarks`](super::Grammar::remarks).
    pub remarks: Vec<Diagnostic>,
    /// What the readers found wrong. They leave out what they cannot read, and go on.
    pub errors: Vec<Diagnostic>,
    /// The names that an item with an error may have declared. Their uses are no further errors.
    pub lost_names: FxHashSet<String>,
}

/// A label, a variable, or the name of a rule or phase. The variable `_` is a new one each time.
#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

/// Blocks with different names are alternatives. Those with none belong to every alternative.
#[derive(Clone, Debug)]
pub struct Start {
    pub name: Option<String>,
    pub atoms: Vec<Atom>,
}

#[derive(Clone, Debug, Default)]
pub struct Phase {
    pub name: String,
    pub ordered: bool,
    pub looped: bool,
    pub partial: bool,
    /// The edges that must not survive it. One with no terms stands for all of its label.
    pub eliminates: Vec<Atom>,
    pub rules: Vec<Rule>,
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub name: Name,
    /// See [`Rule::extent`](super::Rule::extent).
    pub extent: Span,
    pub description: Option<String>,
    pub is_name_a_phrase: bool,
    pub purpose: Purpose,
    pub cost: usize,
    /// Whether it is in one `group` with the rule before it.
    pub joins_previous: bool,
    pub take: Vec<Atom>,
    pub keep: Vec<Atom>,
    pub conditions: Vec<Condition<Name>>,
    pub nacs: Vec<Pattern>,
    pub make: Vec<Atom>,
    pub actions: Vec<Action<Name, Atom>>,
}

/// At least one atom, but for the last NAC of a check or a probe.
#[derive(Clone, Debug, Default)]
pub struct Pattern {
    pub atoms: Vec<Atom>,
    pub conditions: Vec<Condition<Name>>,
    pub overlaps: bool,
    /// See [`Pattern::is_implied`](super::Pattern::is_implied).
    pub is_implied: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Atom {
    pub label: Name,
    pub terms: Vec<Expr<Name>>,
}

/// Where two names stand does not matter.
impl PartialEq for Name {
    fn eq(&self, other: &Name) -> bool {
        self.text == other.text
    }
}

impl Eq for Name {}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.text.hash(state);
    }
}

impl Name {
    /// Another name at the same place.
    pub fn renamed(&self, text: impl Into<String>) -> Name {
        Name { text: text.into(), span: self.span.clone() }
    }
}

impl Phase {
    /// For each rule, the number of its group. One outside any `group` is alone in its own.
    pub fn groups(&self) -> impl Iterator<Item = usize> + use<'_> {
        self.rules.iter().enumerate().scan(0, |group, (at, rule)| {
            *group += usize::from(at > 0 && !rule.joins_previous);
            Some(*group)
        })
    }
}

impl Rule {
    /// A case of a predicate, with no body yet.
    pub fn case(head: Atom) -> Rule {
        Rule { make: vec![head.clone()], ..Rule::empty(head.label) }
    }

    pub fn empty(name: Name) -> Rule {
        Rule {
            extent: name.span.clone(),
            name,
            description: None,
            is_name_a_phrase: false,
            purpose: Purpose::Tested,
            cost: 1,
            joins_previous: false,
            actions: Vec::new(),
            take: Vec::new(),
            keep: Vec::new(),
            conditions: Vec::new(),
            nacs: Vec::new(),
            make: Vec::new(),
        }
    }

    /// Its last NAC then holds at every match.
    pub fn into_probe(mut self) -> Rule {
        self.nacs.push(Pattern { is_implied: true, ..Pattern::default() });
        Rule { purpose: Purpose::Probe, ..self }
    }

    pub fn atoms(&self) -> impl Iterator<Item = &Atom> {
        let in_nacs = self.nacs.iter().flat_map(|nac| &nac.atoms);
        let in_actions = self.actions.iter().flat_map(Action::atoms);
        self.take.iter().chain(&self.keep).chain(in_nacs).chain(&self.make).chain(in_actions)
    }

    pub fn all_conditions(&self) -> impl Iterator<Item = &Condition<Name>> {
        self.conditions.iter().chain(self.nacs.iter().flat_map(|nac| &nac.conditions))
    }

    /// Puts a value in the place of a variable.
    pub fn fix(&mut self, variable: &str, value: Term) {
        let put =
            |term: &mut Expr<Name>| term.replace(&|name| (name.text == variable).then_some(value));
        let nacs = self.nacs.iter_mut().map(|nac| (&mut nac.atoms, &mut nac.conditions));
        let (in_nacs, of_nacs): (Vec<_>, Vec<_>) = nacs.unzip();
        let atoms = [&mut self.take, &mut self.keep, &mut self.make].into_iter().chain(in_nacs);
        let atoms = atoms.flatten().chain(self.actions.iter_mut().flat_map(Action::atoms_mut));
        atoms.flat_map(|atom| &mut atom.terms).for_each(put);
        for condition in of_nacs.into_iter().chain([&mut self.conditions]).flatten() {
            if let Condition::Compare(_, left, right) = condition {
                [left, right].into_iter().for_each(put);
            }
        }
        // Where only a variable may stand, it stays one, with no other value to choose.
        let in_actions = self.actions.iter().flat_map(Action::variables);
        let mut names = self.all_conditions().flat_map(Condition::variables).chain(in_actions);
        let name = names.find(|name| name.text == variable).cloned();
        drop(names);
        if let Some(name) = name {
            self.conditions.insert(0, Condition::In(name, Values::List(vec![value])));
        }
    }
}

impl Pattern {
    pub fn of(atoms: impl IntoIterator<Item = Atom>) -> Pattern {
        Pattern { atoms: atoms.into_iter().collect(), ..Pattern::default() }
    }

    /// As a rule that keeps these edges and does nothing.
    pub fn into_rule(self, name: &str) -> Rule {
        let name = Name { text: name.to_owned(), span: self.atoms[0].label.span.clone() };
        Rule { keep: self.atoms, conditions: self.conditions, ..Rule::empty(name) }
    }
}

impl Draft {
    /// Those of the generator and of the phases.
    pub fn rules(&self) -> impl Iterator<Item = &Rule> {
        self.generating.iter().chain(self.phases.iter().flat_map(|phase| &phase.rules))
    }

    /// The rules, the `forbid` patterns and the cases of the predicates.
    pub fn all_rules(&self) -> impl Iterator<Item = &Rule> {
        self.rules().chain(&self.forbidden).chain(&self.cases)
    }

    pub fn start_atoms(&self) -> impl Iterator<Item = &Atom> {
        self.starts.iter().flat_map(|start| &start.atoms)
    }

    pub fn atoms(&self) -> impl Iterator<Item = &Atom> {
        self.start_atoms().chain(self.all_rules().flat_map(Rule::atoms))
    }

    /// Adds the error, unless it is about a name whose declaration could not be read.
    pub fn report(&mut self, error: Diagnostic) {
        let culprit = error.span.as_ref().map(|span| &span.source.text[span.bytes.clone()]);
        if !culprit.is_some_and(|name| self.lost_names.contains(name)) {
            self.errors.push(error);
        }
    }

    pub fn forbid(&mut self, pattern: Pattern) {
        self.forbidden.push(pattern.into_rule("forbid"));
    }
}
