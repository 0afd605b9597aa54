//! The values in a GROOVE rule: constants, operations on products, and `let:` and `test:`.

use itertools::Itertools;

use super::aspects::Edge;
use super::labels::LabelKind;
use super::rule::Reader;
use super::scope::Scope;
use crate::formats::gxl::vocabulary::unsupported;
use crate::formats::lower::equal;
use crate::formats::typed::{Reference, Sort, Typed, call, parse_expression};
use crate::formats::xml::{Checked, Element};
use crate::grammar::draft::Atom;
use crate::grammar::{Condition, Expr};
use crate::graph::Term;

pub fn constant(element: Element, text: &str, sort: Option<Sort>) -> Checked<Term> {
    let fault = || format!("expected a constant, found `{text}`");
    let typed = parse_expression(text, &mut |_| Err(fault()));
    match typed.and_then(|it| sort.map_or(Ok(it.term.clone()), |sort| it.into_sort(sort))) {
        Ok(Expr::Value(value)) => Ok(value),
        other => Err(element.error(other.err().unwrap_or_else(fault))),
    }
}

/// The field and the expression of a `let:`.
pub fn assignment<'a>(edge: &Edge<'a>) -> Checked<(&'a str, &'a str)> {
    let (field, value) =
        edge.label.text.split_once('=').ok_or_else(|| edge.element.error("`let:` needs a `=`"))?;
    Ok((field.trim().trim_end_matches(':').trim(), value.trim()))
}

pub fn is_operation(edge: &Edge) -> bool {
    Sort::named(edge.label.kind).is_some() && edge.ends[0] != edge.ends[1]
}

impl<'a> Reader<'_, 'a> {
    /// Works off those of the operations whose arguments the scope knows.
    pub fn compute(&self, pending: &mut Vec<&Edge>, scope: &mut Scope) -> Checked<()> {
        while let Some((at, arguments)) =
            pending.iter().enumerate().find_map(|(at, it)| Some((at, self.arguments(it, scope)?)))
        {
            let edge = pending.remove(at);
            let result = call(edge.label.text, arguments).map_err(|why| edge.element.error(why))?;
            match scope.terms.get(&edge.ends[1]) {
                Some(Typed { term: Expr::Value(Term::TRUE), .. }) => {
                    scope.conditions.extend(Condition::all_of(result.term))
                }
                Some(known) => scope.conditions.push(equal(known.term.clone(), result.term)),
                None => _ = scope.terms.insert(edge.ends[1], result),
            }
        }
        Ok(())
    }

    fn arguments(&self, operation: &Edge, scope: &Scope) -> Option<Vec<Typed>> {
        let arguments = self
            .graph
            .edges
            .iter()
            .filter(|it| it.label.kind == "arg" && it.ends[0] == operation.ends[0]);
        let arguments = arguments.sorted_by_key(|it| it.label.text.parse::<usize>().ok());
        arguments.map(|it| scope.terms.get(&it.ends[1]).cloned()).collect()
    }

    pub fn test(&mut self, edge: &Edge, scope: &mut Scope) -> Checked<()> {
        let test = self.expression(edge, edge.label.text, scope)?.into_sort(Sort::Bool);
        scope.conditions.extend(Condition::all_of(test.map_err(|why| edge.element.error(why))?));
        Ok(())
    }

    /// The edge that a `let:` makes, and the one that it takes if it `replaces` one.
    pub fn assign(
        &mut self,
        edge: &Edge,
        replaces: bool,
        scope: &mut Scope,
    ) -> Checked<(Atom, Option<Atom>)> {
        let ((field, text), owner) = (assignment(edge)?, edge.ends[0]);
        let (value, sort) =
            (self.expression(edge, text, scope)?, self.labels.sort_of(self.kinds[owner], field));
        let old = replaces.then(|| self.field(owner, field, value.sort, scope).term);
        self.labels.learn(
            (LabelKind::Edge, field),
            value.sort.or(sort).or(Some(Sort::Int)),
            &self.names[owner],
        );
        let value = sort.map_or(Ok(value.term.clone()), |sort| value.into_sort(sort));
        let value = value.map_err(|why| edge.element.error(why))?;
        Ok((self.field_atom(owner, field, value), old.map(|it| self.field_atom(owner, field, it))))
    }

    fn expression(&mut self, edge: &Edge, text: &str, scope: &mut Scope) -> Checked<Typed> {
        let graph = self.graph;
        let named = |id: &str| graph.nodes.iter().position(|it| it.aspect("id") == Some(id));
        let mut resolve = |Reference { sort, owner, name }: Reference| {
            let unknown =
                || format!("nothing that the rule matches is named `{}`", owner.unwrap_or(name));
            if let Some(value) =
                named(name).filter(|&it| owner.is_none() && graph.nodes[it].value().is_some())
            {
                return scope.terms.get(&value).cloned().ok_or_else(unknown);
            }
            let owner = owner.filter(|&it| it != "self").map_or(Some(edge.ends[0]), named);
            Ok(self.field(
                owner.filter(|it| scope.terms.contains_key(it)).ok_or_else(unknown)?,
                name,
                sort,
                scope,
            ))
        };
        parse_expression(text, &mut resolve).map_err(|why| edge.element.error(why))
    }

    fn field(&mut self, owner: usize, name: &str, sort: Option<Sort>, scope: &mut Scope) -> Typed {
        let key = (owner, name.to_owned());
        if !scope.fields.contains_key(&key) {
            let term = Expr::Var(self.variable(name));
            scope.atoms.push(self.field_atom(owner, name, term.clone()));
            scope.fields.insert(
                key.clone(),
                Typed { term, sort: sort.or(self.labels.sort_of(self.kinds[owner], name)) },
            );
        }
        scope.fields[&key].clone()
    }

    fn field_atom(
        &self,
        owner: usize,
        field: &str,
        value: Expr<crate::grammar::draft::Name>,
    ) -> Atom {
        let owner = &self.names[owner];
        self.labels.atom((LabelKind::Edge, field), [owner.clone().into(), value], owner)
    }

    pub fn refuse_open(&self, operations: &[&Edge]) -> Checked<()> {
        let feature = "an operation on a value that no edge gives";
        operations.first().map_or(Ok(()), |edge| Err(unsupported(edge.element, feature)))
    }
}
