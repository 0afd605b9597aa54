//! From a draft to a grammar: numbers the variables and finds every misused name.

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::draft::{self, Draft, Name};
use super::{
    Action, Arities, Atom, Condition, Declarations, Expr, Grammar, Level, Nonterminal, Pattern,
    Predicates, Rule, Slot, Start, Var, kinds,
};
use crate::diagnostic::{Diagnostic, Error, Result, Span};
use crate::graph::{Edge, Graph, Label, Term, is_identifier};

/// The work of preparing a rule grows much faster than its size.
const MAX_ATOMS: usize = 1000;

impl Draft {
    /// The grammar, or all errors of its files in the order in which they stand.
    pub fn resolve(mut self) -> Result<Grammar> {
        self.add_checks();
        self.read_booleans();
        kinds::faults(&self).into_iter().for_each(|fault| self.report(fault));
        let turn_keepers = self.lower_loops().iter().map(|name| Label::new(name, 1)).collect();
        let predicates = self.cases.iter().map(|case| case.make[0].label.text.clone()).collect();
        let mut resolver = Resolver { errors: self.errors, predicates, ..Resolver::default() };
        let declarations = Declarations {
            labels: resolver.declared(self.declarations),
            vocabulary: self.vocabulary,
        };
        let starts = resolver.starts(&self.starts);
        let cases = self.cases.iter().map(|case| resolver.case(case)).collect();
        let predicates = Predicates::new(cases);
        resolver.errors.extend(predicates.faults());
        let generator = draft::Phase {
            name: "generate".to_owned(),
            partial: true,
            rules: self.generating,
            ..draft::Phase::default()
        };
        let (mut levels, mut rules) = (Vec::new(), Vec::new());
        for (level, phase) in std::iter::once(generator).chain(self.phases).enumerate() {
            let first = rules.len();
            for (group, rule) in phase.groups().zip(&phase.rules) {
                resolver.claim_rule_name(&rule.name);
                rule.take
                    .iter()
                    .chain(&rule.make)
                    .chain(rule.actions.iter().flat_map(Action::atoms))
                    .for_each(|it| resolver.refuse_predicate(&it.label));
                let rule = resolver.rule(rule, level, if phase.ordered { group } else { 0 });
                rules.push(Rule { layer: phase.looped.then_some(group), ..rule });
            }
            let draft::Phase { name, ordered, partial, .. } = phase;
            levels.push(Level { name, ordered, partial, rules: first..rules.len() });
        }
        let forbidden = self.forbidden.iter().map(|it| resolver.rule(it, 0, 0)).collect();
        let nonterminals = self.nonterminals.iter().unique_by(|name| &name.text);
        let nonterminals = nonterminals.map(|name| resolver.nonterminal(name)).collect();
        let node_markers = self.node_markers.iter().map(|name| Label::new(name, 1)).collect();
        resolver.finish()?;
        let syntaxes = self.syntaxes;
        Ok(Grammar {
            starts,
            nonterminals,
            forbidden,
            levels,
            rules,
            declarations,
            predicates,
            syntaxes,
            node_markers,
            turn_keepers,
            hosts: self.hosts,
            remarks: self.remarks,
        })
    }
}

/// The graph in which each variable of the atoms is a node.
pub fn graph_of(atoms: &[draft::Atom]) -> Result<Graph> {
    let mut resolver = Resolver::default();
    let graph = resolver.graph(atoms.iter());
    resolver.finish().map(|()| graph)
}

#[derive(Default)]
struct Resolver {
    arities: Arities,
    predicates: FxHashSet<String>,
    rule_names: FxHashMap<String, Span>,
    errors: Vec<Diagnostic>,
}

impl Resolver {
    fn finish(mut self) -> Result<()> {
        let place = |error: &Diagnostic| {
            error.span.as_ref().map(|span| (span.source.name.clone(), span.bytes.start))
        };
        let is_word = |error: &Diagnostic| {
            error
                .span
                .as_ref()
                .is_some_and(|span| is_identifier(&span.source.text[span.bytes.clone()]))
        };
        self.errors.sort_by_cached_key(place);
        // The rules for the rows of a table would repeat each error, and a second one at a word
        // mostly follows from the first.
        self.errors.dedup_by(|a, b| place(a) == place(b) && (a.message == b.message || is_word(a)));
        if self.errors.is_empty() { Ok(()) } else { Err(Error(self.errors)) }
    }

    fn label(&mut self, name: &Name, arity: usize) -> Label {
        self.arities.label(name, arity).unwrap_or_else(|error| {
            self.errors.push(*error);
            self.arities.known(&name.text)
        })
    }

    fn declared(&mut self, declarations: Vec<(Name, Vec<Slot>)>) -> IndexMap<Label, Vec<Slot>> {
        declarations
            .into_iter()
            .map(|(name, slots)| (self.label(&name, slots.len()), slots))
            .collect()
    }

    fn nonterminal(&mut self, name: &Name) -> Nonterminal {
        self.refuse_predicate(name);
        Nonterminal { label: self.arities.known(&name.text), span: name.span.clone() }
    }

    fn refuse_predicate(&mut self, label: &Name) {
        if self.predicates.contains(&label.text) {
            let error = Diagnostic::error(
                &label.span,
                format!("`{}` is a predicate, not an edge", label.text),
            );
            self.errors.push(error.help("it can stand only in `keep`, `unless` and `forbid`"));
        }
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
            self.refuse_computing(atom, "a graph");
            self.refuse_predicate(&atom.label);
            let terms = atom.terms.iter().filter_map(|term| match term {
                Expr::Value(value) => Some(*value),
                Expr::Var(name) if let Some(value) = Term::bool_named(&name.text) => Some(value),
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
                Expr::Computed(..) => None,
            });
            edges.push(Edge {
                terms: terms.collect(),
                label: self.label(&atom.label, atom.terms.len()),
            });
        }
        Graph { nodes: nodes.into_iter().collect(), edges }
    }

    fn case(&mut self, case: &draft::Rule) -> Rule {
        let rule = self.rule(case, 0, 0);
        if let Some(var) = rule.fresh.clone().next() {
            let message =
                format!("nothing in this case of `{}` binds `{}`", rule.name, rule.variables[var]);
            let help = "each variable of the head must stand in `keep`, or before `in`";
            self.errors.push(Diagnostic::error(&rule.span, message).help(help));
        }
        rule
    }

    /// The edges among the atoms, and the predicates.
    fn parted<'a>(&self, atoms: &'a [draft::Atom]) -> (Vec<&'a draft::Atom>, Vec<&'a draft::Atom>) {
        atoms.iter().partition(|atom| !self.predicates.contains(&atom.label.text))
    }

    fn rule(&mut self, rule: &draft::Rule, level: usize, rank: usize) -> Rule {
        if rule.atoms().count() > MAX_ATOMS {
            let message = format!("a rule may name {MAX_ATOMS} edges at most");
            self.errors.push(Diagnostic::error(&rule.name.span, message));
        }
        let mut scope = Scope::default();
        let (kept, calls) = self.parted(&rule.keep);
        let atoms = self.matched(rule.take.iter().chain(kept), &mut scope);
        let first_chosen = scope.names.len();
        let calls = self.matched(calls, &mut scope);
        let conditions = self.conditions(&rule.conditions, &mut scope);
        let chosen = first_chosen..scope.names.len();
        let of_match = scope.visible.clone();
        let actions = rule.actions.iter().map(|it| self.action(it, &scope)).collect();
        for name in rule.make.iter().flat_map(|it| &it.terms).filter(|it| it.is_computed()) {
            name.variables().for_each(|name| _ = self.bound(name, &scope));
        }
        let make = rule.make.iter().map(|atom| self.atom(atom, &mut scope)).collect();
        let fresh = chosen.end..scope.names.len();
        let nac = |nac: &draft::Pattern| {
            scope.visible.clone_from(&of_match);
            let (atoms, calls) = self.parted(&nac.atoms);
            let [atoms, calls] = [atoms, calls].map(|it| self.matched(it, &mut scope));
            Pattern {
                atoms,
                calls,
                conditions: self.conditions(&nac.conditions, &mut scope),
                overlaps: nac.overlaps,
                is_implied: nac.is_implied,
            }
        };
        Rule {
            name: rule.name.text.clone(),
            span: rule.name.span.clone(),
            extent: rule.extent.clone(),
            description: rule.description.clone(),
            level,
            rank,
            layer: None,
            left: Pattern { atoms, calls, conditions, ..Pattern::default() },
            is_name_a_phrase: rule.is_name_a_phrase,
            purpose: rule.purpose,
            cost: rule.cost,
            actions,
            taken: rule.take.len(),
            make,
            nacs: rule.nacs.iter().map(nac).collect(),
            variables: scope.names,
            chosen,
            fresh,
        }
    }

    fn action(&mut self, action: &Action<Name, draft::Atom>, scope: &Scope) -> Action {
        match action {
            Action::Drop(node) => Action::Drop(self.bound(node, scope)),
            Action::Delete(node) => Action::Delete(self.bound(node, scope)),
            Action::Merge(node, into) => {
                Action::Merge(self.bound(node, scope), self.bound(into, scope))
            }
            Action::Remove(atom) => Action::Remove(self.fitted(atom, scope)),
            Action::Relabel(old, new) => {
                Action::Relabel(self.fitted(old, scope), self.fitted(new, scope))
            }
        }
    }

    fn fitted(&mut self, atom: &draft::Atom, scope: &Scope) -> Atom {
        self.refuse_computing(atom, "an edge that is matched");
        let label = self.label(&atom.label, atom.terms.len());
        let term = |term: &Expr<Name>| match term {
            Expr::Var(name) if name.text == "_" => Expr::Value(Term::ANY),
            _ => term.map(&mut |name| self.bound(name, scope)),
        };
        Atom { label, terms: atom.terms.iter().map(term).collect(), span: atom.label.span.clone() }
    }

    fn matched<'a>(
        &mut self,
        atoms: impl IntoIterator<Item = &'a draft::Atom>,
        scope: &mut Scope,
    ) -> Vec<Atom> {
        let resolve = |atom| {
            self.refuse_computing(atom, "an edge that is matched");
            self.atom(atom, scope)
        };
        atoms.into_iter().map(resolve).collect()
    }

    fn refuse_computing(&mut self, atom: &draft::Atom, place: &str) {
        if atom.terms.iter().any(Expr::is_computed) {
            let message = format!("a computed term cannot stand in {place}");
            let help = "it belongs in `make` or in a condition, as in `where j == i + 1`";
            self.errors.push(Diagnostic::error(&atom.label.span, message).help(help));
        }
    }

    fn atom(&mut self, atom: &draft::Atom, scope: &mut Scope) -> Atom {
        let terms = atom.terms.iter().map(|term| term.map(&mut |name| scope.bind(name))).collect();
        Atom {
            label: self.label(&atom.label, atom.terms.len()),
            terms,
            span: atom.label.span.clone(),
        }
    }

    fn conditions(&mut self, conditions: &[Condition<Name>], scope: &mut Scope) -> Vec<Condition> {
        let resolve = |condition: &Condition<Name>| match condition {
            Condition::In(..) | Condition::Row(..) => condition.map(&mut |name| scope.bind(name)),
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
