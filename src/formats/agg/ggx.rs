//! Reads the elements of a `.ggx` file.

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::grammar::{Parts, Tags, WrittenRule, tag};
use super::graph::{Graph, Item, Value};
use super::hosts::Hosts;
use super::production::Production;
use super::schema::{Declared, Schema, multiplicity};
use crate::diagnostic::{Diagnostic, Result};
use crate::formats::Reading;
use crate::formats::gxl::vocabulary::unsupported;
use crate::formats::typed::{Attribute, System};
use crate::formats::xml::{Checked, Document, Element};
use crate::grammar::draft::{Draft, Name};

pub fn read_grammar(path: &Path, reading: &Reading, draft: &mut Draft) -> Result<System> {
    let document = Document::read(path)?;
    let (root, schema) = open(&document)?;
    let tags = tags(root);
    if let Some(scheme) = root.children_named("RuleScheme").find(is_enabled) {
        let name = scheme.attribute("name").unwrap_or_default();
        reading.reject(name, vec![unsupported(scheme, "amalgamation")], draft);
    }
    let constraints =
        root.children_named("Constraints").flat_map(|it| it.children_named("Formula"));
    if let Some(formula) =
        constraints.filter(is_enabled).find(|_| tag(&tags, "consistency") == Some("true"))
    {
        return Err(
            unsupported(formula, "the option `consistency`, with graph constraints,").into()
        );
    }
    if let Some(saved) =
        root.children_named("RuleSequences").find(|it| it.children().next().is_some())
    {
        let remark =
            format!("the rule sequences saved in {} are passed over", saved.span().source.name);
        draft.remarks.push(Diagnostic::note(remark));
    }
    let hosts = root
        .children_named("Graph")
        .map(|it| Checked::Ok((it.attribute("name").unwrap_or("host"), graph(it, &schema)?.0)));
    let rule = |element| WrittenRule {
        element,
        tags: self::tags(element),
        production: production(element, &schema),
    };
    let rules = root.children_named("Rule").filter(is_enabled).map(rule).collect();
    let name = Name { text: crate::formats::stem(path), span: root.span() };
    draft.hosts.get_or_insert_with(|| Arc::new(Hosts::new(&document, root, schema.clone())));
    Ok(Parts { name, tags, hosts: hosts.try_collect()?, rules, schema }.system(reading, draft))
}

/// The element of the whole grammar, and its types.
pub fn open(document: &Document) -> Checked<(Element<'_>, Schema)> {
    let root = document.root().child("GraphTransformationSystem")?;
    if root.attribute("directed") == Some("false") {
        return Err(unsupported(root, "a grammar of undirected graphs"));
    } else if root.attribute("parallel") == Some("false") {
        return Err(unsupported(root, "a grammar without parallel edges"));
    }
    Ok((root, schema(root.child("Types")?)?))
}

fn tags(owner: Element<'_>) -> Tags<'_> {
    let tagged = owner.children_named("TaggedValue");
    tagged.filter_map(|it| it.attribute("Tag").zip(it.attribute("TagValue"))).collect()
}

fn is_enabled(element: &Element) -> bool {
    element.attribute("enabled") != Some("false")
}

fn schema(types: Element) -> Checked<Schema> {
    let mut schema = Schema::default();
    for own in types.children_named("NodeType") {
        schema.add_node_type(own, id_and_name(own)?);
    }
    for own in types.children_named("EdgeType") {
        schema.add_edge_type(own, id_and_name(own)?, declared(own));
    }
    for (kind, own) in types.children_named("NodeType").enumerate() {
        schema.add_node_attributes(kind, declared(own));
        for parent in own.children_named("Parent") {
            let parent = schema.node_type(parent, parent.required_attribute("pID")?)?;
            schema.types.nodes[kind].parents.push(parent);
        }
    }
    let Some(element) = types.optional_child("Graph")? else { return Ok(schema) };
    let (graph, _) = graph(element, &schema)?;
    schema.is_checked = !graph.nodes.is_empty();
    for node in &graph.nodes {
        let own = &mut schema.types.nodes[node.kind];
        own.count = multiplicity(node.element, "source", |it| node.element.attribute(it))?;
        set_defaults(node, &mut own.attributes);
    }
    // A type that the type graph lacks has no instances.
    for (kind, own) in schema.types.nodes.iter_mut().enumerate() {
        own.is_abstract |= schema.is_checked && graph.nodes.iter().all(|it| it.kind != kind);
    }
    for edge in &graph.edges {
        let link = (edge.kind, edge.ends.map(|end| graph.nodes[end].kind));
        schema.add_link(edge.element, link, |it| edge.element.attribute(it))?;
        set_defaults(edge, &mut schema.types.edges[edge.kind].attributes);
    }
    Ok(schema)
}

fn set_defaults(item: &Item, attributes: &mut [Attribute]) {
    for attribute in attributes {
        attribute.default = item.value(attribute).and_then(|it| it.constant(attribute).ok());
    }
}

fn id_and_name(own: Element<'_>) -> Checked<[&str; 2]> {
    let name = own.attribute("name").or(own.attribute("label")).unwrap_or_default();
    Ok([own.required_attribute("ID")?, name])
}

fn declared<'a>(owner: Element<'a>) -> Vec<Declared<'a>> {
    let read = |it: Element<'a>| {
        ["ID", "attrname", "typename"].map(|name| it.attribute(name).unwrap_or_default())
    };
    owner.children_named("AttrType").map(read).collect()
}

/// Each id with whether it is that of a node, and the item's index.
type Ids<'a> = FxHashMap<&'a str, (bool, usize)>;

pub fn graph<'a>(element: Element<'a>, schema: &Schema) -> Checked<(Graph<'a>, Ids<'a>)> {
    let (mut graph, mut ids) = (Graph::default(), Ids::default());
    for node in element.children_named("Node") {
        let kind = schema.node_type(node, node.required_attribute("type")?)?;
        ids.insert(node.required_attribute("ID")?, (true, graph.nodes.len()));
        graph.nodes.push(Item::new(
            node,
            kind,
            values(node, schema, schema.types.attributes(kind).collect())?,
        ));
    }
    for edge in element.children_named("Edge") {
        let kind = schema.edge_type(edge, edge.required_attribute("type")?)?;
        let end = |name| match ids.get(edge.required_attribute(name)?) {
            Some(&(true, node)) => Ok(node),
            _ => Err(edge.error(format!("its `{name}` is no node of this graph"))),
        };
        let (ends, attributes) =
            ([end("source")?, end("target")?], &schema.types.edges[kind].attributes);
        ids.insert(edge.required_attribute("ID")?, (false, graph.edges.len()));
        graph.edges.push(Item {
            ends,
            ..Item::new(edge, kind, values(edge, schema, attributes.iter().collect())?)
        });
    }
    Ok((graph, ids))
}

fn values<'a>(
    item: Element<'a>,
    schema: &Schema,
    attributes: Vec<&Attribute>,
) -> Checked<Vec<(String, Value<'a>)>> {
    let mut values = Vec::new();
    for element in item.children_named("Attribute") {
        let id = element.required_attribute("type")?;
        let attribute = attributes.iter().find(|it| schema.attribute_ids[&it.head.label].id == id);
        let attribute =
            attribute.ok_or_else(|| element.error(format!("its type has no attribute `{id}`")))?;
        let (held, is_constant) =
            (innermost(element), element.attribute("constant") == Some("true"));
        if !held.text().trim().is_empty() || is_constant && held.is("string") {
            values
                .push((attribute.name.clone(), Value { element, text: held.text(), is_constant }));
        }
    }
    Ok(values)
}

/// A value may be wrapped as Java would store it.
fn innermost(element: Element<'_>) -> Element<'_> {
    std::iter::successors(Some(element), |it| it.children().next()).last().unwrap_or(element)
}

fn production<'a>(rule: Element<'a>, schema: &Schema) -> Checked<Production<'a>> {
    let refused = [
        (rule.attribute("name").is_some_and(|it| it.starts_with("2rule_")), "a second-order rule"),
        (rule.attribute("trigger") == Some("true"), "a trigger rule"),
    ];
    if let Some((_, feature)) = refused.into_iter().find(|it| it.0) {
        return Err(unsupported(rule, feature));
    }
    let sides = rule.children_named("Graph").collect_array();
    let [left, right] = sides.ok_or_else(|| rule.error("it needs two graphs, its sides"))?;
    let (left, ids) = graph(left, schema)?;
    let extension = |owner: Element<'a>, side| extension(owner, side, (&left, &ids), schema);
    let (mut nacs, mut pacs, mut conditions) = (Vec::new(), Vec::new(), Vec::new());
    for part in rule.children_named("ApplCondition").flat_map(Element::children).filter(is_enabled)
    {
        match part.name() {
            "NAC" => nacs.push(extension(part, part.child("Graph")?)?),
            "PAC" => pacs.push(extension(part, part.child("Graph")?)?),
            "AttrCondition" => conditions.extend(part.children().filter(is_enabled).map(innermost)),
            "NestedAC" => return Err(unsupported(part, "a nested condition")),
            _ => return Err(unsupported(part, &format!("the condition {part}"))),
        }
    }
    conditions.retain(|it| !it.text().trim().is_empty());
    Ok(Production { right: extension(rule, right)?, left, nacs, pacs, conditions })
}

/// A graph whose items know their origins, by the `Morphism` of its owner.
fn extension<'a>(
    owner: Element,
    side: Element<'a>,
    (left, left_ids): (&Graph, &Ids),
    schema: &Schema,
) -> Checked<Graph<'a>> {
    let (mut graph, ids) = graph(side, schema)?;
    for pair in owner.children_named("Morphism").flat_map(|it| it.children_named("Mapping")) {
        let (from, to) = (
            left_ids.get(pair.required_attribute("orig")?),
            ids.get(pair.required_attribute("image")?),
        );
        let (origin, image) = match from.zip(to) {
            Some((&(true, origin), &(true, image))) => (origin, &mut graph.nodes[image]),
            Some((&(false, origin), &(false, image)))
                if left.edges[origin].kind == graph.edges[image].kind =>
            {
                (origin, &mut graph.edges[image])
            }
            _ => return Err(pair.error("this maps no item of the left side to one like it")),
        };
        if image.origin.replace(origin).is_some_and(|other| other != origin) {
            return Err(unsupported(pair, "merging"));
        }
    }
    Ok(graph)
}
