//! A GROOVE graph as its file has it: edges whose labels begin with aspects, such as `del:`.

use indexmap::IndexMap;

use crate::formats::gxl::attr;
use crate::formats::gxl::vocabulary::unsupported;
use crate::formats::typed::Sort;
use crate::formats::xml::{Checked, Document, Element};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Reader,
    Eraser,
    Creator,
    Embargo,
    /// It is created, and must not be there before.
    Adder,
}

pub struct AspectGraph<'a> {
    pub element: Element<'a>,
    pub nodes: Vec<Node<'a>>,
    /// Without remarks, and without the loops that only describe a node.
    pub edges: Vec<Edge<'a>>,
}

pub struct Node<'a> {
    pub element: Element<'a>,
    pub role: Role,
    /// What its loops say about it, such as `int:5` or `prod:`.
    pub aspects: Vec<Label<'a>>,
}

pub struct Edge<'a> {
    pub element: Element<'a>,
    pub ends: [usize; 2],
    pub label: Label<'a>,
}

#[derive(Clone, Default)]
pub struct Label<'a> {
    pub role: Option<Role>,
    /// Such as `abs`, or `in` with its argument.
    pub modifiers: Vec<(&'a str, &'a str)>,
    /// The aspect that gives the text its meaning, such as `let` or `int`. Empty for a plain label.
    pub kind: &'a str,
    pub text: &'a str,
}

/// The kind of a label that follows a lone `:`, and so is no expression.
pub const LITERAL: &str = ":";
const ROLES: [(&str, Role); 5] = [
    ("use", Role::Reader),
    ("del", Role::Eraser),
    ("new", Role::Creator),
    ("not", Role::Embargo),
    ("cnew", Role::Adder),
];
const MODIFIERS: [&str; 5] = ["abs", "in", "out", "part", "mult"];
const QUANTIFIERS: [&str; 5] = ["forall", "forallx", "exists", "existsx", "nested"];
const OF_NODES: [&str; 9] =
    ["prod", "id", "color", "edge", "import", "par", "parout", "parin", "ask"];
const OF_EDGES: [&str; 9] = ["type", "flag", "rem", "let", "test", "arg", "or", "sub", "path"];

impl<'a> Label<'a> {
    fn parse(element: Element, whole: &'a str) -> Checked<Label<'a>> {
        let mut label = Label { text: whole, ..Label::default() };
        while let Some((prefix, rest)) = label.text.split_once(':') {
            let (word, argument) = prefix.split_once('=').unwrap_or((prefix, ""));
            let role = ROLES.iter().find(|it| it.0 == word).map(|it| it.1);
            if !word.chars().all(char::is_alphabetic) {
                break;
            } else if QUANTIFIERS.contains(&word) || role.is_some() && !argument.is_empty() {
                return Err(unsupported(element, "a quantifier"));
            }
            label.text = rest;
            if role.is_some() {
                label.role = role;
            } else if MODIFIERS.contains(&word) {
                label.modifiers.push((word, argument));
            } else if prefix.is_empty() {
                return Ok(Label { kind: LITERAL, ..label });
            } else if OF_NODES.contains(&word)
                || OF_EDGES.contains(&word)
                || Sort::named(word).is_some()
            {
                return Ok(Label { kind: word, ..label });
            } else {
                return Err(unsupported(element, &format!("the aspect `{word}:`")));
            }
        }
        Ok(label)
    }

    pub fn modifier(&self, name: &str) -> Option<&'a str> {
        self.modifiers.iter().find(|it| it.0 == name).map(|it| it.1)
    }

    /// Whether, on a loop, it speaks of the node. In a type graph, `int:count` is an attribute.
    fn is_of_node(&self) -> bool {
        let is_constant = !crate::graph::is_node_name(self.text);
        OF_NODES.contains(&self.kind)
            || ["", "rem"].contains(&self.kind) && self.text.is_empty()
            || Sort::named(self.kind).is_some() && is_constant
    }
}

impl<'a> Node<'a> {
    pub fn aspect(&self, kind: &str) -> Option<&'a str> {
        self.aspects.iter().find(|it| it.kind == kind).map(|it| it.text)
    }

    /// Of a node that stands for a value: its sort, and the text of the constant or none.
    pub fn value(&self) -> Option<(Sort, &'a str)> {
        self.aspects.iter().find_map(|it| Some((Sort::named(it.kind)?, it.text)))
    }
}

impl<'a> AspectGraph<'a> {
    pub fn read(document: &'a Document) -> Checked<AspectGraph<'a>> {
        let element = document.root().child("graph")?;
        let mut nodes = IndexMap::new();
        for node in element.children_named("node") {
            let own = Node { element: node, role: Role::Reader, aspects: Vec::new() };
            nodes.insert(node.required_attribute("id")?, own);
        }
        let mut loose = Vec::new();
        for edge in element.children_named("edge") {
            let ends = [edge.required_attribute("from")?, edge.required_attribute("to")?];
            if let Some(id) = ends.iter().find(|it| !nodes.contains_key(*it)) {
                return Err(edge.error(format!("this graph has no node `{id}`")));
            }
            let text = attr::all(edge, "label")
                .next()
                .ok_or_else(|| edge.error("this edge has no label"))?;
            loose.push((edge, ends, text.child("string")?.text().trim()));
        }
        // The edges of a remark hold any text.
        loose
            .iter()
            .filter(|it| it.1[0] == it.1[1] && it.2 == "rem:")
            .for_each(|it| _ = nodes.shift_remove(it.1[0]));
        let mut edges = Vec::new();
        for (element, ends, text) in loose {
            let [Some(source), Some(target)] = ends.map(|id| nodes.get_index_of(id)) else {
                continue;
            };
            let label = Label::parse(element, text)?;
            if source == target && label.is_of_node() {
                nodes[source].role = label.role.unwrap_or(nodes[source].role);
                nodes[source].aspects.push(label);
            } else if label.kind != "rem" {
                edges.push(Edge { element, ends: [source, target], label });
            }
        }
        Ok(AspectGraph { element, nodes: nodes.into_values().collect(), edges })
    }

    /// Its own, or else that of an end which is not merely read.
    pub fn role_of(&self, edge: &Edge) -> Role {
        let ends = edge.ends.map(|end| self.nodes[end].role);
        let inherited = [Role::Embargo, Role::Adder, Role::Creator, Role::Eraser]
            .into_iter()
            .find(|it| ends.contains(it));
        edge.label.role.filter(|&it| it != Role::Reader).or(inherited).unwrap_or(Role::Reader)
    }
}
