//! Generating rules for the graphs of a type graph.
//!
//! A rule adds one node or one edge. A new node carries a nonterminal for each minimum that it must
//! meet, which another rule takes away once the edges are there.

use itertools::{Itertools, iproduct};

use super::multiplicity::further_edges;
use super::values::values_of;
use super::{Attribute, Head, Link, Matching, Node, Rewrite, System, TypeGraph, TypeId};
use crate::grammar::draft::{Atom, Draft, Name, Pattern, Rule, Start};
use crate::grammar::{Condition, Expr, Values};
use crate::graph::{Namer, Term};

/// The search tries the combinations of one rule's choices, so further ones get rules of their own.
const MAX_COMBINATIONS: usize = 64;
/// A type that has subtypes is mostly meant to be abstract, whether or not it says so.
const COST_OF_A_SUPERTYPE: usize = 5;

pub fn add(system: &System, is_source: &[bool], draft: &mut Draft) {
    let types = &system.types;
    let kinds = (0..types.nodes.len()).filter(|&it| is_source[it] && !types.nodes[it].is_abstract);
    let kinds = kinds.collect_vec();
    let occurs = |kind: TypeId| kinds.iter().any(|&it| types.is_a(it, kind));
    let links = types.links.iter().filter(|link| link.ends.into_iter().all(occurs)).collect_vec();
    let labels = draft.atoms().map(|atom| &atom.label);
    let names = Namer::avoiding(labels.chain(draft.rules().map(|it| &it.name)).map(|it| &it.text));
    let mut generator = Generator { system, types, names, draft, needs: Vec::new() };
    for (&link, end) in iproduct!(&links, 0..2).filter(|(it, end)| it.degrees[*end].least > 0) {
        generator.add_minimum(link, end);
    }
    kinds.iter().for_each(|&kind| generator.add_node(kind));
    for kind in (0..types.nodes.len()).filter(|&it| occurs(it)) {
        generator.add_flags(kind);
        generator.add_least_count(kind);
    }
    for link in links {
        generator.add_edge(link, ["source", "target"]);
        if types.overlap(link.ends[0], link.ends[1]) {
            generator.add_edge(link, ["node"; 2]);
        }
    }
}

struct Generator<'a> {
    system: &'a System,
    types: &'a TypeGraph,
    /// For rules and nonterminals.
    names: Namer,
    draft: &'a mut Draft,
    /// The nonterminals that the nodes of a type begin with.
    needs: Vec<(TypeId, Head)>,
}

impl Generator<'_> {
    fn rewrite(&mut self, place: &Name, words: &[&str]) -> Rewrite {
        let name = self.names.like(&words.iter().filter(|it| !it.is_empty()).join("_"));
        let matching = Matching { is_injective: true, checks_maxima: true, ..Matching::default() };
        Rewrite::new(Rule::empty(place.renamed(name)), matching)
    }

    fn nonterminal(&mut self, rule: &Name) -> Head {
        let name =
            self.names.like(&format!("Lacks_{}", rule.text.split_once('_').unwrap_or_default().1));
        self.draft.nonterminals.push(rule.renamed(&name));
        Head::plain(name)
    }

    fn finish(&mut self, rewrite: Rewrite) {
        let rule = rewrite.lowered(self.types, &mut self.draft.cases);
        self.draft.generating.push(rule.expect("it deletes no node or edge"));
    }

    fn add_node(&mut self, kind: TypeId) {
        let (types, own) = (self.types, &self.types.nodes[kind].name);
        let (mut rewrite, node) = (self.rewrite(own, &["new", &own.text]), own.renamed("node"));
        let needs = self.needs.iter().filter(|it| types.is_a(kind, it.0)).map(|it| it.1.on(&node));
        rewrite.rule.make = types.typing(kind, &node).chain(needs).collect();
        rewrite.rule.cost = if types.is_leaf(kind) { 1 } else { COST_OF_A_SUPERTYPE };
        let (mut combinations, mut later) = (1, Vec::new());
        for attribute in types.attributes(kind).filter(|it| it.sort.is_ok()) {
            let values = values_of(attribute, (attribute.head.clone(), 1), &self.system.rewrites);
            let chooser = if combinations * values.len() <= MAX_COMBINATIONS {
                combinations *= values.len();
                &mut rewrite
            } else {
                let mut setter = self.rewrite(own, &["set", &own.text, &attribute.name]);
                setter.rule.take.push(self.nonterminal(&setter.rule.name).on(&node));
                rewrite.rule.make.extend(setter.rule.take.clone());
                later.push_mut(setter)
            };
            let value = choose(chooser, attribute, values);
            chooser.rule.make.push(attribute.head.atom(own, [node.clone().into(), value]));
        }
        rewrite.created.push(Node { name: node, kind, is_apart: false });
        [rewrite].into_iter().chain(later).for_each(|it| self.finish(it));
    }

    fn add_flags(&mut self, kind: TypeId) {
        let own = &self.types.nodes[kind];
        for flag in &own.flags {
            let word = flag.last.and_then(Term::as_str).unwrap_or(&flag.label);
            let mut rewrite = self.rewrite(&own.name, &["mark", &own.name.text, word]);
            let node = own.name.renamed("node");
            rewrite.rule.keep.push(own.head.on(&node));
            make_once(&mut rewrite, flag.on(&node));
            self.finish(rewrite);
        }
    }

    fn add_edge(&mut self, link: &Link, ends: [&str; 2]) {
        let (types, edge) = (self.types, &self.types.edges[link.kind]);
        let [source, target] = link.ends.map(|it| &*types.nodes[it].name.text);
        let word = if ends[0] == ends[1] { "loop" } else { "link" };
        let mut rewrite = self.rewrite(&edge.name, &[word, source, &edge.name.text, target]);
        let ends = ends.map(|it| edge.name.renamed(it));
        for (name, kind) in ends.iter().cloned().zip(link.ends) {
            rewrite.rule.keep.push(types.nodes[kind].head.on(&name));
            match rewrite.nodes.iter_mut().find(|it| it.name == name) {
                Some(same) if types.is_a(kind, same.kind) => same.kind = kind,
                Some(_) => {}
                None => rewrite.nodes.push(Node { name, kind, is_apart: false }),
            }
        }
        let mut atom = edge.between(ends.each_ref());
        for (position, attribute) in (2..).zip(&edge.attributes) {
            let values = values_of(attribute, (edge.head.clone(), position), &self.system.rewrites);
            atom.terms[position] = choose(&mut rewrite, attribute, values);
        }
        match types.is_simple {
            true => make_once(&mut rewrite, atom),
            false => rewrite.rule.make.push(atom),
        }
        self.finish(rewrite);
    }

    fn add_minimum(&mut self, link: &Link, end: usize) {
        let (types, edge) = (self.types, &self.types.edges[link.kind]);
        let [own, other] = [end, 1 - end].map(|it| &*types.nodes[link.ends[it]].name.text);
        let words = ["check", own, &edge.name.text, ["to", "from"][end], other];
        let (mut rewrite, node) = (self.rewrite(&edge.name, &words), edge.name.renamed("node"));
        let (need, least) = (self.nonterminal(&rewrite.rule.name), link.degrees[end].least);
        rewrite.rule.take.push(need.on(&node));
        rewrite.rule.keep =
            further_edges(types, (link, end), &node, least, &mut Namer::default()).pattern.atoms;
        self.needs.push((link.ends[end], need));
        self.finish(rewrite);
    }

    fn add_least_count(&mut self, kind: TypeId) {
        let own = &self.types.nodes[kind];
        if own.count.least > 0 {
            let mut rewrite = self.rewrite(&own.name, &["count", &own.name.text]);
            let need = self.nonterminal(&rewrite.rule.name).atom(&own.name, []);
            let nodes = (0..own.count.least).map(|_| own.head.on(&own.name.renamed("_")));
            (rewrite.rule.take, rewrite.rule.keep) = (vec![need.clone()], nodes.collect());
            self.draft.starts.push(Start { name: None, atoms: vec![need] });
            self.draft.generating.push(rewrite.rule);
        }
    }
}

fn choose(rewrite: &mut Rewrite, attribute: &Attribute, values: Vec<Term>) -> Expr<Name> {
    if values.len() < 2 {
        return Expr::Value(values.first().copied().unwrap_or_else(Term::unset));
    }
    let name = rewrite.rule.name.renamed(rewrite.namer().like(&format!("{}_", attribute.name)));
    rewrite.rule.conditions.push(Condition::In(name.clone(), Values::List(values)));
    name.into()
}

fn make_once(rewrite: &mut Rewrite, atom: Atom) {
    rewrite.rule.nacs.push(Pattern::of([atom.clone()]));
    rewrite.rule.make.push(atom);
}
