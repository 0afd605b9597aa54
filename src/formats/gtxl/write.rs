//! Writes a grammar as GTXL. What GTXL has no element for is carried in attrs.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::diagnostic::{Diagnostic, Result};
use crate::formats::gxl::attr;
use crate::formats::gxl::write::{
    Argument, graph_element, is_id, node, nodes_and_edges, rel_content,
};
use crate::formats::xml::Writer;
use crate::grammar::{Atom, Condition, Expr, Grammar, Pattern, Purpose, Rule, Start, Var};
use crate::graph::{Label, Namer, Term};
use crate::language::{print_condition, print_pattern, print_term};
use crate::stream::in_memory;

/// A document that reads back as the same grammar.
pub fn write_gtxl(grammar: &Grammar) -> Result<String> {
    if let Some(error) = beyond_gtxl(grammar) {
        return Err(error.help("a .rules file can hold it").into());
    }
    let mut grammar = grammar.clone();
    grammar.rules.iter_mut().chain(&mut grammar.forbidden).for_each(rename_boolean_variables);
    let (grammar, markers) = (&grammar, &grammar.node_markers);
    let content = |out: &mut Writer| {
        declarations(out, grammar);
        for (number, start) in (1..).zip(&grammar.starts) {
            out.element("Initial", &[], |out| start_graph(out, number, start, markers));
        }
        for (number, rule) in (1..).zip(&grammar.rules) {
            let id = if is_id(&rule.name) { rule.name.clone() } else { format!("rule-{number}") };
            out.element("Rule", &[("id", &id)], |out| {
                RuleWriter { id: &id, rule, markers }.write(out)
            });
        }
    };
    Ok(in_memory(|out| Writer::document(out, "GTS", &[], content)))
}

/// In GTXL's terms and patterns, `true` and `false` are always values.
fn rename_boolean_variables(rule: &mut Rule) {
    let mut namer = Namer::avoiding(&rule.variables);
    for name in rule.variables.iter_mut().filter(|name| Term::bool_named(name).is_some()) {
        *name = namer.like(name);
    }
}

/// What other tools would misread, or what would be lost.
fn beyond_gtxl(grammar: &Grammar) -> Option<Diagnostic> {
    let is_grouped = |rule: &Rule| {
        let level = &grammar.levels[rule.level];
        level.ordered && level.rules.clone().filter(|&it| grammar[it].rank == rule.rank).count() > 1
    };
    let of_rule = |rule: &Rule| {
        let feature = match rule.actions.first() {
            _ if rule.layer.is_some() => "looped",
            Some(action) => action.keyword(),
            None if !rule.is_local() => "predicate",
            None if rule.nacs.iter().any(|nac| nac.overlaps) => "unless any",
            None if is_grouped(rule) => "group",
            None if rule.cost != 1 => "cost",
            None => match rule.purpose {
                Purpose::Helper => "helper",
                Purpose::Dead => "dead",
                Purpose::Check => "eliminates",
                Purpose::Probe => "probe",
                Purpose::Tested | Purpose::Shadow => return None,
            },
        };
        Some(Diagnostic::error(&rule.span, format!("GTXL has no form for the `{feature}` here")))
    };
    let is_declared = !grammar.declarations.labels.is_empty();
    let mut rules = grammar.rules.iter().chain(&grammar.forbidden);
    rules.find_map(of_rule).or_else(|| {
        is_declared.then(|| Diagnostic::unplaced("GTXL has no form for the declarations of labels"))
    })
}

fn declarations(out: &mut Writer, grammar: &Grammar) {
    for nonterminal in &grammar.nonterminals {
        attr::write_name(out, "nonterminal", nonterminal.label.name());
    }
    for rule in &grammar.forbidden {
        attr::write_string(out, "forbid", &print_pattern(&rule.left, rule));
    }
    for (level, phase) in (0..).zip(&grammar.levels).skip(1) {
        attr::write_name_with(out, "phase", &phase.name, |out| {
            attr::write_int(out, "level", level);
            attr::write_bool(out, "ordered", phase.ordered);
            attr::write_bool(out, "partial", phase.partial);
        });
    }
    for syntax in grammar.syntax_texts() {
        attr::write_name(out, "syntax", &syntax);
    }
}

fn start_graph(out: &mut Writer, number: usize, start: &Start, markers: &[Label]) {
    let id = format!("start-{number}");
    let mut graph = start.graph.clone();
    graph.edges.retain(|edge| !markers.contains(&edge.label));
    graph_element(out, "Graph", &id, |out| {
        if !start.name.is_empty() {
            attr::write_name(out, "start", &start.name);
        }
        nodes_and_edges(out, &format!("{id}."), &graph);
    });
}

struct RuleWriter<'a> {
    id: &'a str,
    rule: &'a Rule,
    /// Their edges are left out, since reading puts them back.
    markers: &'a [Label],
}

/// The ids of what a mapping may name in one graph of a rule.
#[derive(Default)]
struct Ids {
    nodes: BTreeMap<Var, String>,
    kept_edges: Vec<String>,
}

impl RuleWriter<'_> {
    fn write(&self, out: &mut Writer) {
        let rule = self.rule;
        if !is_id(&rule.name) {
            attr::write_name(out, "rule", &rule.name);
        }
        if let Some(description) = &rule.description {
            attr::write_name(out, "name", description);
        }
        attr::write_int(out, "level", rule.level as i64);
        let matched = 0..rule.chosen.start;
        let (mut left, mut right) = (Ids::default(), Ids::default());
        side(out, "LHS", |out| {
            left = self.graph(out, "L", matched.clone(), rule.keep(), rule.take());
            self.conditions(out, &rule.left.conditions);
            for (number, nac) in (1..).zip(&rule.nacs) {
                out.element("GraphCondition", &[], |out| self.nac(out, number, nac, &left));
            }
        });
        let taken_markers = rule.take().iter().filter(|atom| self.is_marker(atom));
        let deleted = taken_markers.flat_map(Atom::variables).collect_vec();
        let nodes = matched.filter(|var| !deleted.contains(var)).chain(rule.fresh.clone());
        side(out, "RHS", |out| right = self.graph(out, "R", nodes, rule.keep(), &rule.make));
        mapping(out, &left, &right);
    }

    fn nac(&self, out: &mut Writer, number: usize, nac: &Pattern, left: &Ids) {
        let variables = nac.atoms.iter().flat_map(Atom::variables).unique();
        let nodes = variables.filter(|var| !self.rule.chosen.contains(var));
        let mut ids = Ids::default();
        out.element("RuleGraph", &[], |out| {
            ids = self.graph(out, &format!("N{number}"), nodes, &[], &nac.atoms);
            self.conditions(out, &nac.conditions);
        });
        mapping(out, left, &ids);
    }

    fn graph(
        &self,
        out: &mut Writer,
        part: &str,
        nodes: impl Iterator<Item = Var>,
        kept: &[Atom],
        others: &[Atom],
    ) -> Ids {
        let id = format!("{}.{part}", self.id);
        let prefix = format!("{id}.");
        let mut ids = Ids::default();
        graph_element(out, "Graph", &id, |out| {
            let write_node =
                |var| (var, node(out, &prefix, var, &self.rule.variables[var]).into_owned());
            ids.nodes = nodes.map(write_node).collect();
            for atom in others.iter().filter(|atom| !self.is_marker(atom)) {
                out.element("rel", &[], |out| self.atom(out, atom, &ids));
            }
            for (number, atom) in (1..).zip(kept.iter().filter(|atom| !self.is_marker(atom))) {
                let id = format!("{prefix}kept-{number}");
                out.element("rel", &[("id", &id)], |out| self.atom(out, atom, &ids));
                ids.kept_edges.push(id);
            }
        });
        ids
    }

    fn atom(&self, out: &mut Writer, atom: &Atom, ids: &Ids) {
        let argument = |term: &Expr| match term {
            Expr::Var(var) if let Some(id) = ids.nodes.get(var) => Argument::Node(id.into()),
            Expr::Value(value) => Argument::Value(*value),
            _ => Argument::Term(print_term(term, self.rule)),
        };
        rel_content(out, atom.label, &atom.terms.iter().map(argument).collect_vec());
    }

    fn conditions(&self, out: &mut Writer, conditions: &[Condition]) {
        for condition in conditions {
            let text = print_condition(condition, self.rule);
            out.line("AttrCondition", &[], |out| out.text_element("Expression", &text));
        }
    }

    fn is_marker(&self, atom: &Atom) -> bool {
        self.markers.contains(&atom.label)
    }
}

fn side(out: &mut Writer, name: &str, inside: impl FnOnce(&mut Writer)) {
    out.element(name, &[], |out| out.element("RuleGraph", &[], inside));
}

fn mapping(out: &mut Writer, left: &Ids, target: &Ids) {
    let nodes = left.nodes.iter().filter_map(|(var, from)| Some((from, target.nodes.get(var)?)));
    out.element("Mapping", &[], |out| {
        for (from, to) in nodes.chain(left.kept_edges.iter().zip(&target.kept_edges)) {
            out.empty("MapElem", &[("from", from), ("to", to)]);
        }
    });
}
