//! A grammar as its files state it, before any name is checked. Every reader adds to one of these.

use super::{Condition, Expr};
use crate::diagnostic::{Diagnostic, Span};

#[derive(Clone, Debug, Default)]
pub struct Draft {
    pub starts: Vec<Start>,
    pub nonterminals: Vec<Name>,
    pub forbidden: Vec<Pattern>,
    pub generating: Vec<Rule>,
    pub phases: Vec<Phase>,
    pub syntaxes: Vec<String>,
    /// See [`Grammar::node_markers`](super::Grammar::node_markers).
    pub node_markers: Vec<String>,
    /// What the readers found wrong. They leave out what they cannot read, and go on.
    pub errors: Vec<Diagnostic>,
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

#[derive(Clone, Debug)]
pub struct Phase {
    pub name: String,
    pub ordered: bool,
    pub partial: bool,
    pub rules: Vec<Rule>,
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub name: Name,
    /// See [`Rule::extent`](super::Rule::extent).
    pub extent: Span,
    pub description: Option<String>,
    pub take: Vec<Atom>,
    pub keep: Vec<Atom>,
    pub conditions: Vec<Condition<Name>>,
    pub nacs: Vec<Pattern>,
    pub make: Vec<Atom>,
}

/// At least one atom.
#[derive(Clone, Debug, Default)]
pub struct Pattern {
    pub atoms: Vec<Atom>,
    pub conditions: Vec<Condition<Name>>,
}

#[derive(Clone, Debug)]
pub struct Atom {
    pub label: Name,
    pub terms: Vec<Expr<Name>>,
}

impl Rule {
    pub fn empty(name: Name) -> Rule {
        Rule {
            extent: name.span.clone(),
            name,
            description: None,
            take: Vec::new(),
            keep: Vec::new(),
            conditions: Vec::new(),
            nacs: Vec::new(),
            make: Vec::new(),
        }
    }

    pub fn atoms(&self) -> impl Iterator<Item = &Atom> {
        let in_nacs = self.nacs.iter().flat_map(|nac| &nac.atoms);
        self.take.iter().chain(&self.keep).chain(in_nacs).chain(&self.make)
    }
}
