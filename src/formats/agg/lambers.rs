//! Reads the 2004 dialect of GTXL, in which a rule lists what it preserves, deletes and creates.
//!
//! AGG's export does not tell constants from variables, so a text is a constant unless it reads as
//! an expression over the rule's variables.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::grammar::{Parts, Tags, WrittenRule};
use super::graph::{Graph, Item, Value};
use super::production::Production;
use super::schema::{Declared, Schema};
use crate::formats::Reading;
use crate::formats::gxl::attr;
use crate::formats::gxl::vocabulary::unsupported;
use crate::formats::typed::{Sort, System, Typed, parse_expression};
use crate::formats::xml::{Checked, Element};
use crate::grammar::draft::{Draft, Name};

pub fn is_lambers(root: Element) -> bool {
    root.is("gtxl") || root.attribute("approach").is_some()
}

pub fn read_lambers(
    root: Element,
    name: String,
    reading: &Reading,
    draft: &mut Draft,
) -> Checked<System> {
    let gts = if root.is("gts") { root } else { root.child("gts")? };
    if let Some(other) = gts.children().find(|it| it.is("transformationUnit") || it.is("condition"))
    {
        return Err(unsupported(other, &format!("the {other} of a whole grammar")));
    }
    let mut tags = tags(gts);
    // A file that AGG did not write has no options, and means what its approach says.
    if gts.children_named("attr").all(|it| attr::name_of(it) != "AttrHandler") {
        let is_dpo = if gts.attribute("approach") == Some("DPO") { "true" } else { "false" };
        tags.extend([
            ("NACs", "true"),
            ("dangling", is_dpo),
            ("identification", is_dpo),
            ("TypeGraphLevel", "ENABLED"),
        ]);
    }
    let mut schema = root.optional_child("graph")?.map_or_else(|| Ok(Schema::default()), schema)?;
    let mut hosts = Vec::new();
    for host in gts.children_named("initial").flat_map(|it| it.children_named("graph")) {
        let mut side = Side::default();
        side.add(host, &mut schema, &[])?;
        hosts.push((host.attribute("id").unwrap_or("host"), side.graph));
    }
    let rule = |element| WrittenRule {
        element,
        tags: self::tags(element),
        production: production(element, &mut schema),
    };
    let rules = gts.children_named("rule").map(rule).collect();
    Ok(Parts { name: Name { text: name, span: gts.span() }, tags, schema, hosts, rules }
        .system(reading, draft))
}

fn tags(owner: Element<'_>) -> Tags<'_> {
    owner.children_named("attr").map(|it| (attr::name_of(it), text_of(it))).collect()
}

fn text_of(attr: Element<'_>) -> &str {
    attr.children().last().map_or("", Element::text)
}

/// The export puts an id before the name of an edge type in some places, and a `#` in others.
fn type_id(reference: &str) -> &str {
    let name = reference.trim_start_matches('#');
    let is_id = |it: &str| it.strip_prefix('I').is_some_and(|it| it.parse::<u32>().is_ok());
    name.split_once(':').filter(|it| is_id(it.0)).map_or(name, |it| it.1)
}

fn schema(graph: Element) -> Checked<Schema> {
    let mut schema = Schema::default();
    fn declared(owner: Element<'_>) -> Vec<Declared<'_>> {
        let attrs =
            owner.children_named("attr").filter(|it| it.attribute("kind") == Some("AttrType"));
        attrs.map(|it| ["", attr::name_of(it), text_of(it).trim()]).collect()
    }
    for node in graph.children_named("node") {
        schema.add_node_type(node, [node.required_attribute("id")?; 2]);
        schema.is_checked = true;
    }
    for edge in graph.children_named("edge") {
        let id = type_id(edge.required_attribute("id")?);
        if !schema.edge_ids.contains_key(id) {
            schema.add_edge_type(edge, [id; 2], declared(edge));
        }
        let end = |name| schema.node_type(edge, edge.required_attribute(name)?);
        let link = (schema.edge_ids[id], [end("from")?, end("to")?]);
        schema.add_link(edge, link, |name| attr::all(edge, name).next().map(text_of))?;
    }
    for (kind, node) in graph.children_named("node").enumerate() {
        schema.add_node_attributes(kind, declared(node));
        for parent in node.children_named("parent") {
            let parent = schema.node_type(parent, parent.required_attribute("pid")?)?;
            schema.types.nodes[kind].parents.push(parent);
        }
    }
    Ok(schema)
}

/// A graph that grows by the items of several elements.
#[derive(Clone, Default)]
struct Side<'a> {
    graph: Graph<'a>,
    /// With whether it is that of a node.
    ids: FxHashMap<&'a str, (bool, usize)>,
}

impl<'a> Side<'a> {
    /// The same items, each as the image of itself.
    fn mapped(&self) -> Side<'a> {
        let mut side = self.clone();
        for items in [&mut side.graph.nodes, &mut side.graph.edges] {
            for (origin, item) in items.iter_mut().enumerate() {
                (item.origin, item.values) = (Some(origin), Vec::new());
            }
        }
        side
    }

    fn add(&mut self, holder: Element<'a>, schema: &mut Schema, variables: &[&str]) -> Checked<()> {
        if let Some(other) =
            holder.children().find(|it| !["node", "edge", "attr", "type"].contains(&it.name()))
        {
            return Err(unsupported(other, &format!("{other} in {holder}")));
        }
        for element in holder.children_named("node").chain(holder.children_named("edge")) {
            let (is_node, kind) = (element.is("node"), kind_of(element, schema)?);
            let mut item = Item::new(element, kind, Vec::new());
            for (end, name) in ["from", "to"].into_iter().enumerate().filter(|_| !is_node) {
                let node = self.ids.get(element.required_attribute(name)?).filter(|it| it.0);
                item.ends[end] =
                    node.ok_or_else(|| element.error(format!("its `{name}` is no node here")))?.1;
            }
            element
                .children_named("attr")
                .try_for_each(|it| set(&mut item, it, schema, variables))?;
            let items = if is_node { &mut self.graph.nodes } else { &mut self.graph.edges };
            self.ids.extend(element.attribute("id").map(|id| (id, (is_node, items.len()))));
            items.push(item);
        }
        for attr in holder.children_named("attr") {
            match attr.attribute("idref").and_then(|it| self.ids.get(it)) {
                Some(&(true, node)) => set(&mut self.graph.nodes[node], attr, schema, variables)?,
                Some(&(false, edge)) => set(&mut self.graph.edges[edge], attr, schema, variables)?,
                None => {}
            }
        }
        Ok(())
    }
}

/// With no type graph, a type is known once an item has it.
fn kind_of(item: Element, schema: &mut Schema) -> Checked<usize> {
    let id = type_id(
        item.optional_child("type")?.and_then(|it| it.attribute("href")).unwrap_or_default(),
    );
    match (item.is("node"), schema.is_checked) {
        (true, false) if !schema.node_ids.contains_key(id) => schema.add_node_type(item, [id; 2]),
        (false, false) if !schema.edge_ids.contains_key(id) => {
            schema.add_edge_type(item, [id; 2], Vec::new())
        }
        _ => {}
    }
    if item.is("node") { schema.node_type(item, id) } else { schema.edge_type(item, id) }
}

fn set<'a>(
    item: &mut Item<'a>,
    element: Element<'a>,
    schema: &Schema,
    variables: &[&str],
) -> Checked<()> {
    let (name, text, types) = (attr::name_of(element), text_of(element), &schema.types);
    if element.attribute("kind") == Some("Layout") {
        return Ok(());
    }
    let declared = match item.element.is("node") {
        true => types.attributes(item.kind).find(|it| it.name == name),
        false => types.edges[item.kind].attributes.iter().find(|it| it.name == name),
    };
    let undeclared =
        || unsupported(element, &format!("the attr `{name}`, which no type graph declares,"));
    let is_string = declared.ok_or_else(undeclared)?.sort == Ok(Sort::Str);
    let mut has_variable = false;
    let read = parse_expression(text, &mut |it| {
        has_variable = true;
        let known = Typed::constant(crate::graph::Term::string(""));
        variables
            .contains(&it.name)
            .then_some(Typed { sort: None, ..known })
            .ok_or_else(String::new)
    });
    let is_constant = !has_variable || is_string && read.is_err_and(|why| why.is_empty());
    if is_string || !text.trim().is_empty() {
        item.values.push((name.to_owned(), Value { element, text, is_constant }));
    }
    Ok(())
}

fn production<'a>(rule: Element<'a>, schema: &mut Schema) -> Checked<Production<'a>> {
    if let Some(other) = rule.children().find(|it| it.is("postcondition") || it.is("embedding")) {
        return Err(unsupported(other, &other.to_string()));
    }
    let declared = rule.children().filter(|it| it.is("variable") || it.is("parameter"));
    let variables = declared.filter_map(|it| it.attribute("name")).collect_vec();
    let (preserved, mut left) = (rule.child("preserved")?, Side::default());
    if let Some(map) = preserved.children_named("map").next() {
        return Err(unsupported(map, "merging"));
    }
    left.add(preserved.child("graph")?, schema, &variables)?;
    let mut right = left.mapped();
    left.add(rule.child("deleted")?, schema, &variables)?;
    right.add(rule.child("created")?, schema, &variables)?;
    let (mut nacs, mut pacs, mut conditions) = (Vec::new(), Vec::new(), Vec::new());
    let mut pending = rule.children_named("precondition").collect_vec();
    while let Some(part) = pending.pop() {
        match part.name() {
            "precondition" | "condition" | "conjunction" => {
                pending.extend(part.children().collect_vec().into_iter().rev())
            }
            "attrCondition" => conditions.push(part),
            "graphCondition" if part.children().all(|it| it.is("attr")) => {
                return Err(unsupported(
                    part,
                    "a condition with no further item, whose test the export has lost,",
                ));
            }
            "graphCondition" => {
                let mut side = left.mapped();
                side.add(part, schema, &variables)?;
                if part.attribute("nac") == Some("false") { &mut pacs } else { &mut nacs }
                    .push(side.graph);
            }
            _ => return Err(unsupported(part, &format!("a condition with {part}"))),
        }
    }
    Ok(Production { left: left.graph, right: right.graph, nacs, pacs, conditions })
}
