//! Host graphs in `.ggx` files. One is written into a copy of its grammar, so that AGG can run it.

use std::sync::Arc;

use itertools::Itertools;

use super::ggx;
use super::schema::Schema;
use crate::diagnostic::{Result, Source};
use crate::formats::typed::{Attribute, Instance};
use crate::formats::xml::{Document, Element, Writer, can_hold};
use crate::grammar::HostFormat;
use crate::grammar::draft::graph_of;
use crate::graph::{Graph, Term};

#[derive(Debug)]
pub struct Hosts {
    source: Arc<Source>,
    /// Where the root begins, and where the first host graph belongs.
    cuts: [usize; 2],
    schema: Schema,
    /// Of an id that the grammar does not use.
    first_number: usize,
}

/// The first of the file, which is the one that AGG opens.
pub fn read_host(source: &Arc<Source>) -> Result<Graph> {
    let document = Document::parse(source)?;
    let (root, schema) = ggx::open(&document)?;
    let host = root.children_named("Graph").next();
    let (graph, _) = ggx::graph(host.ok_or_else(|| root.error("it has no host graph"))?, &schema)?;
    graph_of(&graph.atoms(&schema.types)?)
}

impl Hosts {
    pub fn new(document: &Document, root: Element, schema: Schema) -> Hosts {
        let whole = document.root().span();
        let after_types = root.children().skip_while(|it| !it.is("Types")).nth(1);
        let end = whole.source.text.rfind("</GraphTransformationSystem").unwrap_or(whole.bytes.end);
        let cuts = [whole.bytes.start, after_types.map_or(end, |it| it.span().bytes.start)];
        // Every id takes more than a byte, and they are numbered in turn.
        Hosts { first_number: whole.source.text.len(), source: whole.source, cuts, schema }
    }

    fn write_graph(&self, out: &mut Writer, instance: &Instance) {
        let Schema { types, node_ids, edge_ids, .. } = &self.schema;
        let id = |number: usize| format!("I{}", self.first_number + number);
        let type_id = |ids: &rustc_hash::FxHashMap<String, usize>, kind| {
            ids.iter().find(|it| *it.1 == kind).map(|it| it.0.clone()).unwrap_or_default()
        };
        let (nodes, edges) = (instance.nodes.len(), instance.edges.len());
        out.element(
            "Graph",
            &[("ID", &id(nodes + edges)), ("kind", "HOST"), ("name", "Input")],
            |out| {
                for (number, node) in instance.nodes.iter().enumerate() {
                    out.element(
                        "Node",
                        &[("ID", &id(number)), ("type", &type_id(node_ids, node.kind))],
                        |out| {
                            node.values
                                .iter()
                                .for_each(|&(attribute, it)| self.write_value(out, attribute, it));
                            let [x, y] = instance.position(number).map(|it| it.to_string());
                            out.empty("NodeLayout", &[("X", &x), ("Y", &y)]);
                        },
                    );
                }
                for (number, edge) in (nodes..).zip(&instance.edges) {
                    let ([source, target], kind) =
                        (edge.ends.map(id), type_id(edge_ids, edge.kind));
                    let ends = [
                        ("ID", &*id(number)),
                        ("source", &source),
                        ("target", &target),
                        ("type", &kind),
                    ];
                    out.element("Edge", &ends, |out| {
                        let values = types.edges[edge.kind].attributes.iter().zip(edge.values);
                        values.for_each(|(attribute, &it)| self.write_value(out, attribute, it));
                    });
                }
            },
        );
    }

    fn write_value(&self, out: &mut Writer, attribute: &Attribute, value: Term) {
        let (java, Some(text)) = (&self.schema.attribute_ids[&attribute.head.label], value.text())
        else {
            return;
        };
        let element = java
            .type_name
            .trim_start_matches("java.lang.")
            .to_lowercase()
            .replace("integer", "int");
        out.line("Attribute", &[("constant", "true"), ("type", &java.id)], |out| {
            out.element("Value", &[], |out| out.text_element(&element, &text));
        });
    }
}

impl HostFormat for Hosts {
    fn extension(&self) -> &'static str {
        "ggx"
    }

    fn read(&self, source: &Arc<Source>) -> Result<Graph> {
        read_host(source)
    }

    fn write(&self, graph: &Graph) -> std::result::Result<String, String> {
        let instance = Instance::of(graph, &self.schema.types)?;
        if let Some(text) =
            graph.edges.iter().flat_map(|it| &it.terms).find(|it| !it.as_str().is_none_or(can_hold))
        {
            return Err(format!("XML cannot hold {text}"));
        }
        let (host, [root, place]) =
            (Writer::fragment(|out| self.write_graph(out, &instance)), self.cuts);
        let (before, after) = (&self.source.text[root..place], &self.source.text[place..]);
        Ok([r#"<?xml version="1.0" encoding="UTF-8"?>"#, before, &host, after].iter().join("\n"))
    }
}
