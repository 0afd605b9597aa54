//! A rule of AGG, as graphs with morphisms, and its reading as a rewrite.

use indexmap::IndexMap;
use itertools::{Itertools, izip};

use super::graph::{Graph, Item, Value};
use super::schema::Schema;
use crate::formats::gxl::vocabulary::unsupported;
use crate::formats::lower::{equal, variables};
use crate::formats::typed::{
    Attribute, Matching, Nac, Node, Reference, Rewrite, Sort, TypeGraph, Typed, parse_expression,
};
use crate::formats::xml::{Checked, Element};
use crate::grammar::draft::{Atom, Name, Rule};
use crate::grammar::{Action, Comparison, Condition, Expr};
use crate::graph::{Namer, Term};

pub struct Production<'a> {
    pub left: Graph<'a>,
    pub right: Graph<'a>,
    pub nacs: Vec<Graph<'a>>,
    pub pacs: Vec<Graph<'a>>,
    pub conditions: Vec<Element<'a>>,
}

/// By its name in the file.
type Variables = IndexMap<String, (Name, Sort)>;

/// The edges of a left side or of a condition.
#[derive(Default)]
struct Matched {
    nodes: Vec<Name>,
    /// Those that it does not share with the left side.
    own_nodes: Vec<Node>,
    /// For each node, its type and attributes.
    facts: Vec<Vec<Atom>>,
    /// For each edge of a left side, and each further one of a condition.
    edges: Vec<Atom>,
    conditions: Vec<Condition<Name>>,
    variables: Variables,
}

struct Reader<'a> {
    schema: &'a Schema,
    types: &'a TypeGraph,
    namer: Namer,
}

impl Production<'_> {
    pub fn rewrite(&self, rule: Rule, schema: &Schema, matching: Matching) -> Checked<Rewrite> {
        let mut reader = Reader { schema, types: &schema.types, namer: Namer::default() };
        let mut left = reader.matched(&self.left, &Matched::default())?;
        let mut rewrite = Rewrite { nodes: left.own_nodes.clone(), ..Rewrite::new(rule, matching) };
        for pac in &self.pacs {
            let pac = reader.matched(pac, &left)?;
            let case = positive_case(&rewrite, &left, &pac);
            rewrite.rule.keep.push(case.rule.make[0].clone());
            rewrite.cases.push(case);
            left.variables = pac.variables;
        }
        // AGG passes over a NAC with nothing in it.
        let nacs = self.nacs.iter().filter(|nac| !nac.nodes.is_empty());
        let mut nacs: Vec<_> = nacs.map(|nac| reader.matched(nac, &left)).try_collect()?;
        for &condition in &self.conditions {
            add_condition(condition, &mut left, &mut nacs)?;
        }
        reader.change(&self.right, &left, &mut rewrite)?;
        rewrite.rule.conditions = left.conditions;
        for nac in nacs {
            let (atoms, mut own) = (nac.atoms().collect(), Nac::default());
            (own.nodes, own.pattern.atoms, own.pattern.conditions) =
                (nac.own_nodes, atoms, nac.conditions);
            rewrite.nacs.push(own);
        }
        Ok(rewrite)
    }
}

impl Matched {
    fn atoms(&self) -> impl Iterator<Item = Atom> {
        self.facts.iter().flatten().chain(&self.edges).cloned()
    }
}

/// A PAC is asked as a predicate, since it may share edges with other conditions.
fn positive_case(rewrite: &Rewrite, left: &Matched, pac: &Matched) -> Rewrite {
    let name = &rewrite.rule.name;
    let label = name.renamed(format!("condition {} of {}", rewrite.cases.len() + 1, name.text));
    let own =
        pac.variables.iter().filter(|it| !left.variables.contains_key(it.0)).map(|it| &it.1.0);
    let (atoms, own) = (left.atoms().chain(pac.atoms()).collect_vec(), own.collect_vec());
    let shared = left.nodes.iter().chain(left.variables.values().map(|it| &it.0));
    let shared = shared.filter(|it| variables(&atoms).contains(it)).chain(own).cloned();
    let mut rule = Rule::case(Atom { label, terms: shared.map_into().collect() });
    (rule.keep, rule.conditions) = (atoms, pac.conditions.clone());
    let outside = pac.own_nodes.iter().map(|it| Node { is_apart: true, ..it.clone() });
    let nodes = left.own_nodes.iter().cloned().chain(outside).collect();
    Rewrite { nodes, ..Rewrite::new(rule, Matching { checks_maxima: false, ..rewrite.matching }) }
}

/// One that speaks of the variables of a NAC is a part of that NAC.
fn add_condition(element: Element, left: &mut Matched, nacs: &mut [Matched]) -> Checked<()> {
    let read = |scope: &Matched| computed(element, element.text(), Sort::Bool, &scope.variables);
    let fault = match read(left) {
        Ok(term) => {
            left.conditions.extend(Condition::all_of(term));
            return Ok(());
        }
        Err(fault) => fault,
    };
    let homes = nacs.iter_mut().filter_map(|nac| Some((read(nac).ok()?, nac))).collect_vec();
    if homes.is_empty() {
        return Err(fault);
    }
    homes.into_iter().for_each(|(term, nac)| nac.conditions.extend(Condition::all_of(term)));
    Ok(())
}

fn computed(
    element: Element,
    text: &str,
    sort: Sort,
    variables: &Variables,
) -> Checked<Expr<Name>> {
    let mut resolve = |Reference { owner, name, .. }: Reference| match (owner, variables.get(name))
    {
        (None, Some((name, sort))) => Ok(Typed { term: name.clone().into(), sort: Some(*sort) }),
        _ => {
            let name = owner.unwrap_or(name);
            Err(crate::formats::reading::unsupported(format_args!(
                "`{name}`, which no match binds,"
            )))
        }
    };
    let typed = parse_expression(text, &mut resolve);
    typed.and_then(|it| it.into_sort(sort)).map_err(|why| element.error(why))
}

impl Reader<'_> {
    fn matched(&mut self, graph: &Graph, left: &Matched) -> Checked<Matched> {
        let types = self.types;
        let mut own = Matched { variables: left.variables.clone(), ..Matched::default() };
        // Expressions are read last, since they may use the variables of any item.
        let mut pending = Vec::new();
        for node in &graph.nodes {
            let name = self.node_name(node, left);
            own.own_nodes.extend(node.origin.is_none().then(|| Node {
                name: name.clone(),
                kind: node.kind,
                is_apart: false,
            }));
            let mut facts = vec![types.nodes[node.kind].head.on(&name)];
            for attribute in types.attributes(node.kind) {
                let Some(value) = node.value(attribute) else { continue };
                let term = self.matched_term(value, attribute, &mut own, &mut pending)?;
                facts.push(attribute.head.atom(&name, [name.clone().into(), term]));
            }
            own.nodes.push(name);
            own.facts.push(facts);
        }
        for edge in &graph.edges {
            let kind = &types.edges[edge.kind];
            let mut atom = kind.between(edge.ends.map(|end| &own.nodes[end]));
            for (position, attribute) in (2..).zip(&kind.attributes) {
                let Some(value) = edge.value(attribute) else {
                    atom.terms[position] = edge.name(self.namer.like(&attribute.name)).into();
                    continue;
                };
                let term = self.matched_term(value, attribute, &mut own, &mut pending)?;
                match edge.origin.map(|it| &left.edges[it].terms[position]) {
                    Some(known) if *known == term => {}
                    Some(_) if !value.is_constant => {
                        let feature = "a variable or expression on an edge that a condition shares with the left side";
                        return Err(unsupported(value.element, feature));
                    }
                    Some(known) => own.conditions.push(equal(known.clone(), term.clone())),
                    None if value.is_constant => {}
                    None => own.conditions.push(is_set(term.clone())),
                }
                atom.terms[position] = term;
            }
            own.edges.extend(edge.origin.is_none().then_some(atom));
        }
        for (name, value, sort) in pending {
            let term = computed(value.element, value.text, sort, &own.variables)?;
            own.conditions.push(equal(Expr::Var(name), term));
        }
        Ok(own)
    }

    fn node_name(&mut self, node: &Item, left: &Matched) -> Name {
        let own =
            || node.name(self.namer.like(&self.types.nodes[node.kind].name.text.to_lowercase()));
        node.origin.map_or_else(own, |origin| left.nodes[origin].clone())
    }

    fn matched_term<'v>(
        &mut self,
        value: Value<'v>,
        attribute: &Attribute,
        own: &mut Matched,
        pending: &mut Vec<(Name, Value<'v>, Sort)>,
    ) -> Checked<Expr<Name>> {
        let (sort, text) = (value.sort(attribute)?, value.text.trim());
        let mut new =
            |wanted: &str| Name { text: self.namer.like(wanted), span: value.element.span() };
        if value.is_constant {
            return value.constant(attribute).map(Expr::Value);
        } else if crate::graph::is_node_name(text) {
            let variable =
                own.variables.entry(text.to_owned()).or_insert_with(|| (new(text), sort));
            return Ok(variable.0.clone().into());
        }
        Ok(pending.push_mut((new(&attribute.name), value, sort)).0.clone().into())
    }

    /// Parts the left side into what is taken and what is kept, and adds what is made.
    fn change(&mut self, right: &Graph, left: &Matched, rewrite: &mut Rewrite) -> Checked<()> {
        let (types, rule) = (self.types, &mut rewrite.rule);
        let (mut facts, mut names) = (left.facts.clone(), Vec::new());
        for node in &right.nodes {
            let name = self.node_name(node, left);
            if node.origin.is_none() {
                rule.make.extend(types.typing(node.kind, &name));
                rewrite.created.push(Node { name: name.clone(), kind: node.kind, is_apart: false });
            }
            for attribute in types.attributes(node.kind) {
                let Some(term) = self.made_term(node, attribute, left)? else { continue };
                let with = |term| attribute.head.atom(&name, [name.clone().into(), term]);
                let (new, old) = (with(term), node.origin.map(|it| &mut facts[it]));
                match old.map(|old| (old.iter().position(|it| it.label == new.label), old)) {
                    Some((Some(at), old)) if old[at] == new => continue,
                    Some((Some(at), old)) => rule.take.push(old.remove(at)),
                    Some((None, _)) => {
                        rule.actions.push(Action::Remove(with(name.renamed("_").into())))
                    }
                    None => {}
                }
                rule.make.push(new);
            }
            names.push(name);
        }
        for (origin, name, facts) in izip!(0.., &left.nodes, facts) {
            let is_kept = right.nodes.iter().any(|it| it.origin == Some(origin));
            if is_kept { &mut rule.keep } else { &mut rule.take }.extend(facts);
            rewrite.deleted.extend((!is_kept).then(|| name.clone()));
        }
        let mut is_kept = vec![false; left.edges.len()];
        for edge in &right.edges {
            let (kind, old) = (&types.edges[edge.kind], edge.origin.map(|it| &left.edges[it]));
            let mut atom = kind.between(edge.ends.map(|end| &names[end]));
            for (position, attribute) in (2..).zip(&kind.attributes) {
                let before =
                    old.map_or(Expr::Value(Term::unset()), |it| it.terms[position].clone());
                atom.terms[position] = self.made_term(edge, attribute, left)?.unwrap_or(before);
            }
            match edge.origin {
                Some(origin) if old == Some(&atom) => is_kept[origin] = true,
                _ => rule.make.push(atom),
            }
        }
        for (atom, is_kept) in left.edges.iter().zip(is_kept) {
            if is_kept { &mut rule.keep } else { &mut rule.take }.push(atom.clone());
        }
        Ok(())
    }

    fn made_term(
        &self,
        item: &Item,
        attribute: &Attribute,
        left: &Matched,
    ) -> Checked<Option<Expr<Name>>> {
        let term = match item.value(attribute) {
            None => {
                return Ok(attribute.default.filter(|_| item.origin.is_none()).map(Expr::Value));
            }
            Some(value) if value.is_constant => Expr::Value(value.constant(attribute)?),
            Some(value) => {
                computed(value.element, value.text, value.sort(attribute)?, &left.variables)?
            }
        };
        let java = &self.schema.attribute_ids[&attribute.head.label];
        if term.is_computed() && java.type_name.eq_ignore_ascii_case("float") {
            return Err(unsupported(item.element, "arithmetic on a `float`"));
        }
        Ok(Some(term))
    }
}

/// A variable matches only an attribute that has a value.
fn is_set(term: Expr<Name>) -> Condition<Name> {
    Condition::Compare(Comparison::NotEqual, term, Expr::Value(Term::unset()))
}
