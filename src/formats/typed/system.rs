//! A whole grammar of another tool, as phases of a draft and as a source of inputs.

use itertools::Itertools;

use super::{Rewrite, TypeGraph, generator, simple, source};
use crate::diagnostic::Diagnostic;
use crate::formats::{Inputs, Reading};
use crate::grammar::draft::{Draft, Name, Phase, Rule, Start};

pub struct System {
    pub name: Name,
    pub types: TypeGraph,
    /// If not, the links of `types` are only those that the rules and hosts show.
    pub has_type_graph: bool,
    pub rewrites: Vec<Rewrite>,
    pub control: Control,
    pub hosts: Vec<Start>,
}

/// What the `order` of the rewrites means.
#[derive(Clone, Copy, PartialEq)]
pub enum Control {
    Priorities,
    Layers,
    LoopedLayers,
}

impl System {
    pub fn add_phases(&mut self, reading: &Reading, draft: &mut Draft) {
        self.rewrites.sort_by_key(|it| it.order);
        let mut rules = Vec::new();
        self.rewrites.retain(|rewrite| {
            let lowered = rewrite.clone().lowered(&self.types, &mut draft.cases);
            let name = &rewrite.rule.name.text;
            lowered
                .map(|it| rules.push(it))
                .map_err(|it| reading.reject(name, vec![it], draft))
                .is_ok()
        });
        let simple = self.rewrites.iter().filter(|_| self.types.is_simple);
        let doubled = simple.flat_map(|it| simple::may_double(it, &self.types)).collect_vec();
        let helpers = simple::helpers(&mut rules, &doubled);
        let by_order = self.rewrites.iter().map(|it| it.order).zip(rules).chunk_by(|it| it.0);
        let groups =
            by_order.into_iter().map(|(order, it)| (order, it.map(|it| it.1).collect_vec()));
        let name = &self.name.text;
        if self.control == Control::Layers {
            let phase = |(layer, rules)| Phase {
                name: format!("{name}_{layer}"),
                rules,
                ..Phase::default()
            };
            return draft.phases.extend(groups.map(phase));
        }
        let groups = [helpers].into_iter().chain(groups.map(|it| it.1)).filter(|it| !it.is_empty());
        let groups = groups.collect_vec();
        let is_grouped = |control| groups.len() > 1 && self.control == control;
        let (ordered, looped) =
            (is_grouped(Control::Priorities), is_grouped(Control::LoopedLayers));
        let rules = groups.into_iter().flat_map(|group| group.into_iter().enumerate());
        let rules = rules.map(|(at, rule)| Rule { joins_previous: at > 0, ..rule }).collect();
        draft.phases.push(Phase { name: name.clone(), ordered, looped, rules, ..Phase::default() });
    }

    pub fn add_inputs(self, reading: &Reading, draft: &mut Draft) {
        let has_hosts = self.hosts.iter().any(|host| !host.atoms.is_empty());
        let prefers_types = self.has_type_graph || !has_hosts || !reading.source_types.is_empty();
        if reading.inputs.map_or(!prefers_types, |it| it == Inputs::Hosts) {
            return draft.starts.extend(self.hosts);
        }
        match source::source_types(&self, &reading.source_types) {
            Ok(is_source) => {
                generator::add(&self, &is_source, draft);
                let kinds =
                    is_source.iter().positions(|&it| it).filter(|&it| Some(it) != self.types.top);
                let names = kinds.map(|it| &self.types.nodes[it].name.text).join(", ");
                if reading.source_types.is_empty() && is_source.contains(&false) {
                    let remark = format!("the source types (--source-types) are {names}");
                    draft.remarks.push(Diagnostic::note(remark));
                }
            }
            Err(error) => draft.errors.push(error),
        }
    }
}
