//! The types of an AGG file, with the ids by which its graphs refer to them.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::formats::typed::{
    Attribute, EdgeKind, Head, Link, Multiplicity, NodeType, Sort, TypeGraph,
};
use crate::formats::xml::{Checked, Element};
use crate::grammar::draft::Name;

#[derive(Clone, Debug, Default)]
pub struct Schema {
    pub types: TypeGraph,
    /// Whether the file has a type graph, and has not turned it off.
    pub is_checked: bool,
    pub node_ids: FxHashMap<String, usize>,
    pub edge_ids: FxHashMap<String, usize>,
    /// By the label of the attribute.
    pub attribute_ids: FxHashMap<String, JavaAttribute>,
    labels: FxHashSet<String>,
}

#[derive(Clone, Debug)]
pub struct JavaAttribute {
    pub id: String,
    pub type_name: String,
}

/// An attribute as a type declares it: its id, name and Java type.
pub type Declared<'a> = [&'a str; 3];

impl Schema {
    pub fn add_node_type(&mut self, element: Element, [id, name]: [&str; 2]) {
        let name = type_name(element, name, "Node");
        let head = self.label([name.text.clone()]);
        let is_abstract = element.attribute("abstract") == Some("true");
        self.node_ids.insert(id.to_owned(), self.types.nodes.len());
        self.types.nodes.push(NodeType { is_abstract, ..NodeType::new(name, head) });
    }

    pub fn add_node_attributes(&mut self, kind: usize, declared: Vec<Declared>) {
        let owner = self.types.nodes[kind].name.text.clone();
        self.types.nodes[kind].attributes = self.attributes(&owner, declared, true);
    }

    pub fn add_edge_type(&mut self, element: Element, [id, name]: [&str; 2], own: Vec<Declared>) {
        let name = type_name(element, name, "edge");
        let head = self.label([name.text.clone()]);
        let attributes = self.attributes(&head.label, own, false);
        self.edge_ids.insert(id.to_owned(), self.types.edges.len());
        self.types.edges.push(EdgeKind { name, head, attributes });
    }

    /// `bound` gives the text of `sourcemin` and its kin.
    pub fn add_link<'a>(
        &mut self,
        element: Element,
        (kind, ends): (usize, [usize; 2]),
        bound: impl Fn(&str) -> Option<&'a str>,
    ) -> Checked<()> {
        // As in UML, the number at one end is that of the partners of a node at the other.
        let degrees =
            [multiplicity(element, "target", &bound)?, multiplicity(element, "source", &bound)?];
        self.types.links.push(Link { kind, ends, degrees });
        Ok(())
    }

    pub fn node_type(&self, element: Element, id: &str) -> Checked<usize> {
        let unknown = || element.error(format!("there is no node type `{id}`"));
        self.node_ids.get(id).copied().ok_or_else(unknown)
    }

    pub fn edge_type(&self, element: Element, id: &str) -> Checked<usize> {
        let unknown = || element.error(format!("there is no edge type `{id}`"));
        self.edge_ids.get(id).copied().ok_or_else(unknown)
    }

    fn attributes(
        &mut self,
        owner: &str,
        declared: Vec<Declared>,
        of_node: bool,
    ) -> Vec<Attribute> {
        let attribute = |[id, name, type_name]: Declared| {
            let plain = of_node.then(|| name.to_owned());
            let head = self.label(plain.into_iter().chain([format!("{owner}_{name}")]));
            let java = JavaAttribute { id: id.to_owned(), type_name: type_name.to_owned() };
            self.attribute_ids.insert(head.label.clone(), java);
            Attribute { name: name.to_owned(), head, sort: sort(type_name), default: None }
        };
        declared.into_iter().map(attribute).collect()
    }

    /// The first of these that is free, or else the last with a number.
    fn label(&mut self, wanted: impl IntoIterator<Item = String>) -> Head {
        let wanted = wanted.into_iter().collect_vec();
        let numbered = (2..).map(|it| format!("{}_{it}", wanted[wanted.len() - 1]));
        let mut labels = wanted.iter().cloned().chain(numbered);
        Head::plain(labels.find(|it| self.labels.insert(it.clone())).expect("they never end"))
    }
}

pub fn multiplicity<'a>(
    element: Element,
    end: &str,
    bound: impl Fn(&str) -> Option<&'a str>,
) -> Checked<Multiplicity> {
    let read = |which: &str| {
        let text = bound(&format!("{end}{which}"));
        text.map_or(Ok(None), Multiplicity::bound).map_err(|why| element.error(why))
    };
    Ok(Multiplicity { least: read("min")?.unwrap_or(0), most: read("max")? })
}

/// What follows a `%` says how to draw it.
fn type_name(element: Element, styled: &str, otherwise: &str) -> Name {
    let name = styled.split('%').next().filter(|it| !it.is_empty());
    Name { text: name.unwrap_or(otherwise).to_owned(), span: element.span() }
}

fn sort(type_name: &str) -> Result<Sort, String> {
    match type_name.trim_start_matches("java.lang.") {
        "int" | "long" | "Integer" | "Long" => Ok(Sort::Int),
        "double" | "float" | "Double" | "Float" => Ok(Sort::Real),
        "boolean" | "Boolean" => Ok(Sort::Bool),
        "String" => Ok(Sort::Str),
        other => Err(other.to_owned()),
    }
}
