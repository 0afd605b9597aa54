//! Puts the parts of an AGG grammar together, by its options.

use super::graph::Graph;
use super::production::Production;
use super::schema::Schema;
use crate::formats::Reading;
use crate::formats::gxl::vocabulary::unsupported;
use crate::formats::typed::{Control, Matching, Rewrite, System};
use crate::formats::xml::{Checked, Element, Errors};
use crate::grammar::draft::{Draft, Name, Rule, Start};
use crate::graph::Namer;

/// The options of a grammar or of a rule, by name.
pub type Tags<'a> = Vec<(&'a str, &'a str)>;

pub struct Parts<'a> {
    pub name: Name,
    pub tags: Tags<'a>,
    pub schema: Schema,
    pub hosts: Vec<(&'a str, Graph<'a>)>,
    pub rules: Vec<WrittenRule<'a>>,
}

pub struct WrittenRule<'a> {
    pub element: Element<'a>,
    pub tags: Tags<'a>,
    pub production: Checked<Production<'a>>,
}

pub fn tag<'a>(tags: &Tags<'a>, name: &str) -> Option<&'a str> {
    tags.iter().find(|it| it.0 == name).map(|it| it.1.trim())
}

impl Parts<'_> {
    pub fn system(mut self, reading: &Reading, draft: &mut Draft) -> System {
        let is_on = |name| tag(&self.tags, name) == Some("true");
        let level = tag(&self.tags, "TypeGraphLevel").unwrap_or("DISABLED");
        self.schema.is_checked &= level != "DISABLED";
        let productions = self.rules.iter().flat_map(|it| &it.production);
        let sides = productions
            .flat_map(|it| [&it.left, &it.right].into_iter().chain(&it.nacs).chain(&it.pacs));
        sides
            .chain(self.hosts.iter().map(|it| &it.1))
            .for_each(|it| it.widen(&mut self.schema.types));
        let matching = Matching {
            is_injective: is_on("injective"),
            checks_identification: is_on("identification"),
            checks_dangling: is_on("dangling"),
            keeps_nacs_outside: true,
            checks_maxima: self.schema.is_checked && level.starts_with("ENABLED_MAX"),
        };
        let (control, order) = match (is_on("layered"), is_on("layeredLoop")) {
            (true, true) => (Control::LoopedLayers, Some("layer")),
            (true, false) => (Control::Layers, Some("layer")),
            _ => (Control::Priorities, is_on("priority").then_some("priority")),
        };
        let mut rewrites = Vec::new();
        for WrittenRule { element, tags, production } in self.rules {
            let text = element.attribute("name").or(element.attribute("id")).unwrap_or("rule");
            let name = Name { text: text.to_owned(), span: element.span() };
            let rule = Rule { extent: element.extent(), ..Rule::empty(name) };
            let read = production.and_then(|mut it| {
                it.nacs.retain(|_| is_on("NACs"));
                let rewrite = it.rewrite(rule, &self.schema, matching)?;
                if self.schema.is_checked
                    && level == "ENABLED_MAX_MIN"
                    && may_break_minimum(&rewrite, &self.schema)
                {
                    return Err(unsupported(element, "a step that ENABLED_MAX_MIN may refuse"));
                }
                Ok(Rewrite { order: order_of(element, &tags, order)?, ..rewrite })
            });
            rewrites.extend(read.map_err(|fault| reading.reject(text, vec![fault], draft)));
        }
        let (types, mut namer) = (self.schema.types, Namer::default());
        let host = |(name, graph): &(&str, Graph)| {
            Some(Start {
                name: Some(namer.like(name)),
                atoms: draft.errors.note(graph.atoms(&types))?,
            })
        };
        let hosts = self.hosts.iter().filter_map(host).collect();
        System {
            name: self.name,
            has_type_graph: self.schema.is_checked,
            types,
            rewrites,
            control,
            hosts,
        }
    }
}

fn order_of(rule: Element, tags: &Tags, kind: Option<&str>) -> Checked<i64> {
    let Some(kind) = kind else { return Ok(0) };
    match (kind, tag(tags, kind).unwrap_or("0").parse()) {
        ("priority", Ok(0)) => Ok(i64::MAX),
        (_, order) => order.map_err(|_| rule.error(format!("its {kind} must be an integer"))),
    }
}

fn may_break_minimum(rewrite: &Rewrite, Schema { types, .. }: &Schema) -> bool {
    let is_of = |nodes: &[crate::formats::typed::Node], kind| {
        nodes.iter().any(|it| types.overlap(it.kind, kind))
    };
    let breaks_link = types.links.iter().any(|link| {
        let is_taken = rewrite.rule.take.iter().any(|it| types.edges[link.kind].head.may_fit(it));
        (0..2).any(|end| {
            link.degrees[end].least > 0 && (is_taken || is_of(&rewrite.created, link.ends[end]))
        })
    });
    let is_needed = |kind: usize| types.nodes[kind].count.least > 0 && is_of(&rewrite.nodes, kind);
    breaks_link || !rewrite.deleted.is_empty() && (0..types.nodes.len()).any(is_needed)
}
