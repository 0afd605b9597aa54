//! Adds a GTXL file to a draft: its start graphs, its declarations, and its rules by level.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::{any_graph, embedded, rule};
use crate::diagnostic::{Diagnostic, Source};
use crate::formats::gxl::attr;
use crate::formats::gxl::hypergraph::{Hypergraph, refuse_term};
use crate::formats::gxl::vocabulary::{allow_elements, allow_only};
use crate::formats::lower::Nodes;
use crate::formats::xml::{Checked, Element, Errors};
use crate::formats::{Inputs, Reading};
use crate::grammar::draft::{Draft, Name, Phase, Rule, Start};

/// What a file is for, by its place among the files of a grammar.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It has the start graphs, and its level 0 generates.
    Generator,
    /// Each of its levels is a phase.
    Translator,
}

pub fn read_root(
    root: Element,
    (stem, role): (&str, Role),
    reading: &Reading,
    draft: &mut Draft,
    nodes: &mut Nodes,
) {
    FileReader { stem, role, reading, draft, nodes }.root(root);
}

struct FileReader<'a> {
    stem: &'a str,
    role: Role,
    reading: &'a Reading,
    draft: &'a mut Draft,
    nodes: &'a mut Nodes,
}

impl FileReader<'_> {
    fn root(&mut self, root: Element) {
        if root.is("GTS") {
            let knows_attr = |it: &str| matches!(it, "nonterminal" | "forbid" | "phase" | "syntax");
            allow_only(root, &["Initial", "Rule"], knows_attr, &mut self.draft.errors);
            self.declarations(root);
            self.starts(root);
            let phases = self.declared_phases(root);
            self.levels(root.children_named("Rule"), phases);
            self.choose_inputs(root);
        } else if root.is("Rule") {
            self.levels([root], BTreeMap::new());
        } else {
            let message = format!("expected a grammar, which begins with `<GTS>`, found {root}");
            self.draft.errors.push(root.error(message));
        }
    }

    /// With an empty `Initial`, and no rule that applies to the empty one, no rule could ever fire.
    fn choose_inputs(&mut self, root: Element) {
        let is_open = root
            .children_named("Initial")
            .exactly_one()
            .is_ok_and(|it| it.children().next().is_none());
        let needs_edges = |rule: &Rule| !rule.take.is_empty() || !rule.keep.is_empty();
        let rules = &self.draft.generating;
        let is_stuck = is_open && !rules.is_empty() && rules.iter().all(needs_edges);
        let wants_any = self.reading.inputs.map_or(is_stuck, |it| it == Inputs::Types);
        if self.role == Role::Translator || !wants_any {
            return;
        }
        let name = Name { text: self.stem.to_owned(), span: root.span() };
        let rules = std::mem::take(&mut self.draft.generating);
        self.draft.generating = any_graph::generating_rules(&name, &rules, self.draft, self.nodes);
        self.draft.starts.clear();
        self.draft
            .phases
            .insert(0, Phase { name: name.text, partial: true, rules, ..Phase::default() });
        if self.reading.inputs.is_none() {
            let remark = "the grammar has no start graph, so any graph over its labels is an input";
            self.draft.remarks.push(Diagnostic::note(remark));
        }
    }

    fn declarations(&mut self, root: Element) {
        let Draft { nonterminals, forbidden, syntaxes, errors, .. } = self.draft;
        for attr in attr::all(root, "nonterminal") {
            let label = errors.note(attr::name(attr));
            nonterminals.extend(label.map(|text| Name { text: text.into(), span: attr.span() }));
        }
        let patterns = attr::all(root, "forbid").flat_map(|it| errors.note(embedded::pattern(it)));
        for mut rule in patterns.map(|pattern| pattern.into_rule("forbid")) {
            rule.read_booleans();
            forbidden.push(rule);
        }
        let blocks = attr::all(root, "syntax").flat_map(|it| errors.note(attr::name(it)));
        syntaxes.extend(blocks.map(|text| Source::new("a `syntax` attribute", text).whole()));
    }

    fn starts(&mut self, root: Element) {
        let mut graphs = Vec::new();
        for initial in root.children_named("Initial") {
            allow_elements(initial, &["Graph"], &mut self.draft.errors);
            let before = graphs.len();
            for graph in initial.children_named("Graph") {
                graphs.push((graph, Hypergraph::read(graph, &mut self.draft.errors)));
            }
            if graphs.len() == before {
                graphs.push((initial, Hypergraph::default()));
            }
        }
        if self.role == Role::Translator {
            let filled = graphs.iter().filter(|(_, it)| it.nodes.len() + it.edges.len() > 0);
            self.draft.errors.extend(filled.map(|(element, _)| {
                let help = "its input is what the first file generates, so empty its `<Initial>`";
                element.error("a file after the first cannot have a start graph").help(help)
            }));
            return;
        }
        let mut used = BTreeSet::new();
        for (element, graph) in &graphs {
            let own = self.draft.errors.note(attr::get(*element, "start", attr::name)).flatten();
            let by_id = || (graphs.len() > 1).then(|| element.attribute("id").unwrap_or("start"));
            // Start graphs of one name would be joined.
            let distinct = |wanted: &str| {
                let numbered = (2..).map(|number| format!("{wanted}_{number}"));
                std::iter::once(wanted.to_owned())
                    .chain(numbered)
                    .find(|it| used.insert(it.clone()))
            };
            self.start(own.as_deref().or_else(by_id).and_then(distinct), graph);
        }
    }

    fn start(&mut self, name: Option<String>, graph: &Hypergraph) {
        let names = graph.node_names();
        let atoms = graph.edges.iter().map(|edge| edge.atom(&names, refuse_term));
        let atoms = atoms.filter_map(|atom| self.draft.errors.note(atom)).collect();
        for (node, text, degree) in itertools::izip!(&graph.nodes, names, graph.degrees()) {
            if degree == 0 {
                let node = Name { text, span: node.element.span() };
                self.nodes.add_bare_start_node(name.clone(), node);
            }
        }
        self.draft.starts.push(Start { name, atoms });
    }

    fn declared_phases(&mut self, root: Element) -> BTreeMap<i64, Phase> {
        let errors = &mut self.draft.errors;
        let mut phases = BTreeMap::new();
        for attr in attr::all(root, "phase") {
            let knows_attr = |name: &str| matches!(name, "level" | "ordered" | "partial");
            allow_only(attr, &["string"], knows_attr, errors);
            let Some((level, phase)) = errors.note(level(attr)).zip(errors.note(phase(attr)))
            else {
                continue;
            };
            if level == 0 && self.role == Role::Generator {
                errors.push(attr.error("level 0 generates, so a phase needs a `level` above it"));
            } else if phases.insert(level, phase).is_some() {
                errors.push(attr.error(format!("there is already a phase of level {level}")));
            }
        }
        phases
    }

    fn levels<'a>(
        &mut self,
        elements: impl IntoIterator<Item = Element<'a>>,
        mut declared: BTreeMap<i64, Phase>,
    ) {
        let mut levels: BTreeMap<_, _> = declared.keys().map(|&it| (it, Vec::new())).collect();
        for (number, element) in (1..).zip(elements) {
            let level = self.draft.errors.note(level(element)).unwrap_or(0);
            levels.entry(level).or_default().extend(self.rule(element, number));
        }
        if self.role == Role::Generator {
            self.draft.generating.extend(levels.remove(&0).unwrap_or_default());
        }
        let count = levels.len();
        for (level, rules) in levels {
            let name = match self.role {
                Role::Generator => format!("level_{level}"),
                Role::Translator if count == 1 => self.stem.to_owned(),
                Role::Translator => format!("{}_{level}", self.stem),
            };
            self.draft.phases.push(match declared.remove(&level) {
                Some(phase) => Phase { rules, ..phase },
                None => Phase { name, partial: true, rules, ..Phase::default() },
            });
        }
    }

    fn rule(&mut self, element: Element, number: usize) -> Option<Rule> {
        let mut errors = Vec::new();
        let own = errors.note(attr::get(element, "rule", attr::name)).flatten();
        let given = own.as_deref().or(element.attribute("id")).or(element.attribute("name"));
        let text = given.map_or_else(|| format!("{}_{number}", self.stem), str::to_owned);
        let name = Name { text: text.clone(), span: element.span() };
        let read = rule::read(element, name, self.reading, &mut errors);
        if !errors.is_empty() {
            self.reading.reject(&text, errors, self.draft);
            return None;
        }
        let (rule, nodes) = read?;
        self.nodes.add_rule(&rule, nodes);
        Some(rule)
    }
}

fn level(owner: Element) -> Checked<i64> {
    let read = |attr: Element| match attr::int(attr)? {
        ..0 => Err(attr.error("a level cannot be negative")),
        level => Ok(level),
    };
    Ok(attr::get(owner, "level", read)?.unwrap_or(0))
}

fn phase(attr: Element) -> Checked<Phase> {
    Ok(Phase {
        name: attr::name(attr)?.into(),
        ordered: attr::get(attr, "ordered", attr::bool)?.unwrap_or(false),
        partial: attr::get(attr, "partial", attr::bool)?.unwrap_or(true),
        ..Phase::default()
    })
}
