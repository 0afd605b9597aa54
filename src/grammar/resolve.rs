//! From a draft to a grammar: numbers the variables and finds every misused name.

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::draft::{self, Draft, Name};
use super::{
    Arities, Atom, Condition, Expr, Grammar, Level, Nonterminal, Pattern, Rule, Start, Var,
};
use crate::diagnostic::{Diagnostic, Error, Result, Span};
use crate::graph::{Edge, Graph, Label, Term};

impl Draft {
    /// The grammar, or all errors of its files in the order in which they stand.
    pub fn resolve(self) -> Result<Grammar> {
        let mut resolver = Resolver { errors: self.errors, ..Resolver::default() };
        let starts = resolver.starts(&self.starts);
        let generator = draft::Phase {
            name: "generate".to_owned(),
            ordered: false,
            partial: true,
            rules: self.generating,
        };
        let (mut levels, mut rules) = (Vec::new(), Vec::new());
        for (level, phase) in std::iter::once(generator).chain(self.phases).enumerate() {
            let first = rules.len();
            for (position, rule) in phase.rules.iter().enumerate() {
                resolver.claim_rule_name(&rule.name);
                rules.push(resolver.rule(rule, level, if phase.ordered { position } else { 0 }));
            }
            let draft::Phase { name, ordered, partial, .. } = phase;
            levels.push(Level { name, ordered, partial, rules: first..rules.len() });
        }
        let forbidden = self.forbidden.into_iter().map(|it| resolver.forbidden(it)).collect();
        let nonterminals = self.nonterminals.iter().unique_by(|name| &name.text);
        let nonterminals = nonterminals.map(|name| resolver.nonterminal(name)).collect();
        let node_markers = self.node_markers.iter().map(|name| Label::new(name, 1)).collect();
        resolver.finish()?;
        let syntaxes = self.syntaxes;
        Ok(Grammar { starts, nonterminals, forbidden, levels, rules, syntaxes, node_markers })
    }
}

#[derive(Default)]
struct Resolver {
    arities: Arities,
    rule_names: FxHashMap<String, Span>,
    errors: Vec<Diagnostic>,
}

impl Resolver {
    fn finish(mut self) -> Result<()> {
        let place = |error: &Diagnostic| {
            error.span.as_ref().map(|span| (span.source.name.clone(), span.bytes.start))
        };
        self.errors.sort_by_cached_key(place);
        self.errors.dedup_by(|a, b| place(a) == place(b) && a.message == b.message);
        if self.errors.is_empty() { Ok(()) } else { Err(Error(self.errors)) }
    }

    fn label(&mut self, atom: &draft::Atom) -> Label {
        self.arities.label(&atom.label, atom.terms.len()).unwrap_or_else(|error| {
            self.errors.push(*error);
            self.arities.known(&atom.label.text)
        })
    }

    fn nonterminal(&self, name: &Name) -> Nonterminal {
        Nonterminal { label: self.arities.known(&name.text), span: name.span.clone() }
    }

    fn claim_rule_name(&mut self, name: &Name) {
        if let Some(other) = self.rule_names.insert(name.text.clone(), name.span.clone()) {
            let message = format!("there is already a rule `{}`, at {other:?}", name.text);
            self.errors.push(Diagnostic::error(&name.span, message));
        }
    }

    fn starts(&mut self, blocks: &[draft::Start]) -> Vec<Start> {
        let mut names = blocks.iter().filter_map(|block| block.name.clone()).unique().collect_vec();
        if names.is_empty() {
            names.push(String::new());
        }
        let start = |name: String| {
            let own = blocks.iter().filter(|it| it.name.as_ref().is_none_or(|it| *it == name));
            Start { graph: self.graph(own.flat_map(|block| &block.atoms)), name }
        };
        names.into_iter().map(start).collect()
    }

    fn graph<'a>(&mut self, atoms: impl Iterator<Item = &'a draft::Atom>) -> Graph {
        let mut nodes = IndexSet::<String, FxBuildHasher>::default();
        let mut edges = Vec::new();
        for atom in atoms {
            self.refuse_arithmetic(atom, "a graph");
            let terms = atom.terms.iter().filter_map(|term| match term {
                Expr::Value(value) => Some(*value),
                Expr::Var(name) if name.text == "_" => {
                    self.errors.push(Diagnostic::error(&name.span, "a node here needs a name"));
                    None
                }
                Expr::Var(Name { text, .. }) => {
                    let node = nodes
                        .get_index_of(text)
                        .unwrap_or_else(|| nodes.insert_full(text.clone()).0);
                    Some(Term::node(node as u32))
                }
                Expr::Binary(..) => None,
            });
            edges.push(Edge { terms: terms.collect(), label: self.label(atom) });
        }
        Graph { nodes: nodes.into_iter().collect(), edges }
    }

    fn forbidden(&mut self, pattern: draft::Pattern) -> Rule {
        let name = Name { text: "forbid".to_owned(), span: pattern.atoms[0].label.span.clone() };
        let draft::Pattern { atoms: keep, conditions } = pattern;
        self.rule(&draft::Rule { keep, conditions, ..draft::Rule::empty(name) }, 0, 0)
    }

    fn rule(&mut self, rule: &draft::Rule, level: usize, rank: usize) -> Rule {
        let mut scope = Scope::default();
        let atoms = self.matched(rule.take.iter().chain(&rule.keep), &mut scope);
        let first_chosen = scope.names.len();
        let conditions = self.conditions(&rule.conditions, &mut scope);
        let chosen = first_chosen..scope.names.len();
        let of_match = scope.visible.clone();
        for name in rule.make.iter().flat_map(|it| &it.terms).filter(|it| it.is_arithmetic()) {
            name.variables().for_each(|name| _ = self.bound(name, &scope));
        }
        let make = rule.make.iter().map(|atom| self.atom(atom, &mut scope)).collect();
        let fresh = chosen.end..scope.names.len();
        let nac = |nac: &draft::Pattern| {
            scope.visible.clone_from(&of_match);
            let atoms = self.matched(&nac.atoms, &mut scope);
            Pattern { atoms, conditions: self.conditions(&nac.conditions, &mut scope) }
        };
        Rule {
            name: rule.name.text.clone(),
            span: rule.name.span.clone(),
            extent: rule.extent.clone(),
            description: rule.description.clone(),
            level,
            rank,
            left: Pattern { atoms, conditions },
            taken: rule.take.len(),
            make,
            nacs: rule.nacs.iter().map(nac).collect(),
            variables: scope.names,
            chosen,
            fresh,
        }
    }

    fn matched<'a>(
        &mut self,
        atoms: impl IntoIterator<Item = &'a draft::Atom>,
        scope: &mut Scope,
    ) -> Vec<Atom> {
        let resolve = |atom| {
            self.refuse_arithmetic(atom, "an edge that is matched");
            self.atom(atom, scope)
        };
        atoms.into_iter().map(resolve).collect()
    }

    fn refuse_arithmetic(&mut self, atom: &draft::Atom, place: &str) {
        if atom.terms.iter().any(Expr::is_arithmetic) {
            let message = format!("arithmetic cannot stand in {place}");
            let help = "it belongs in `make` or in a condition, as in `where j == i + 1`";
            self.errors.push(Diagnostic::error(&atom.label.span, message).help(help));
        }
    }

    fn atom(&mut self, atom: &draft::Atom, scope: &mut Scope) -> Atom {
        let terms = atom.terms.iter().map(|term| term.map(&mut |name| scope.bind(name))).collect();
        Atom { label: self.label(atom), terms, span: atom.label.span.clone() }
    }

    fn conditions(&mut self, conditions: &[Condition<Name>], scope: &mut Scope) -> Vec<Condition> {
        let resolve = |condition: &Condition<Name>| match condition {
            Condition::In(..) => condition.map(&mut |name| scope.bind(name)),
            Condition::Compare(..) => condition.map(&mut |name| self.bound(name, scope)),
        };
        conditions.iter().map(resolve).collect()
    }

    fn bound(&mut self, name: &Name, scope: &Scope) -> Var {
        scope.visible.get(&name.text).copied().unwrap_or_else(|| {
            let error = Diagnostic::error(&name.span, format!("`{}` is not bound", name.text))
                .help("a matched edge binds a variable, and so does an earlier `in`")
                .suggest(&name.text, scope.visible.keys().map(String::as_str));
            self.errors.push(error);
            0
        })
    }
}

/// The variables of one rule.
#[derive(Default)]
struct Scope {
    names: Vec<String>,
    visible: IndexMap<String, Var>,
}

impl Scope {
    fn bind(&mut self, name: &Name) -> Var {
        if let Some(&var) = self.visible.get(&name.text) {
            return var;
        }
        if name.text != "_" {
            self.visible.insert(name.text.clone(), self.names.len());
        }
        self.names.push(name.text.clone());
        self.names.len() - 1
    }
}
