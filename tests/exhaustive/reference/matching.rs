//! Where a rule applies, found by trying every edge for every atom.

use itertools::Itertools;
use ruleprobe::grammar::{Atom, Comparison, Condition, Expr, Operator, Pattern, Rule, Values};
use ruleprobe::graph::{Edge, Term};

#[derive(Clone)]
pub struct Match {
    /// For each atom, the position of its edge in the graph.
    pub edges: Vec<usize>,
    /// By variable.
    pub binding: Vec<Option<Term>>,
}

impl Match {
    /// Swapping equal edges gives no other match.
    pub fn is_same(&self, other: &Match) -> bool {
        self.binding == other.binding && self.edges.iter().all(|edge| other.edges.contains(edge))
    }
}

/// The matches, whether or not an `unless` blocks them.
pub fn matches(rule: &Rule, graph: &[Edge]) -> Vec<Match> {
    let nothing = Match { edges: Vec::new(), binding: vec![None; rule.variables.len()] };
    let mut found = extensions(&rule.left, graph, nothing);
    found.retain(|it| made_edges(rule, it, 0).is_some());
    found
}

pub fn applicable(rule: &Rule, graph: &[Edge]) -> Vec<Match> {
    let mut found = matches(rule, graph);
    found.retain(|it| blockers(rule, graph, it).is_empty());
    found
}

/// The positions of the `unless` clauses that block the match.
pub fn blockers(rule: &Rule, graph: &[Edge], found: &Match) -> Vec<usize> {
    rule.nacs.iter().positions(|nac| !extensions(nac, graph, found.clone()).is_empty()).collect()
}

/// `None` if some arithmetic has no result.
pub fn made_edges(rule: &Rule, found: &Match, first_fresh_node: u32) -> Option<Vec<Edge>> {
    let mut binding = found.binding.clone();
    for (var, node) in rule.fresh.clone().zip(first_fresh_node..) {
        binding[var] = Some(Term::node(node));
    }
    let edge = |atom: &Atom| {
        let terms = atom.terms.iter().map(|term| value(term, &binding));
        Some(Edge { label: atom.label, terms: terms.collect::<Option<_>>()? })
    };
    rule.make.iter().map(edge).collect()
}

/// Every way to give the pattern further edges.
fn extensions(pattern: &Pattern, graph: &[Edge], base: Match) -> Vec<Match> {
    let mut found = vec![base];
    for atom in &pattern.atoms {
        let pairs = found.iter().cartesian_product(graph.iter().enumerate());
        found = pairs.filter_map(|(it, edge)| with_edge(it, atom, edge)).collect();
    }
    for condition in &pattern.conditions {
        found = found.into_iter().flat_map(|it| solutions(condition, it)).collect();
    }
    found
}

fn with_edge(base: &Match, atom: &Atom, (position, edge): (usize, &Edge)) -> Option<Match> {
    if atom.label != edge.label || base.edges.contains(&position) {
        return None;
    }
    let mut extended = base.clone();
    extended.edges.push(position);
    for (wanted, &term) in atom.terms.iter().zip(&edge.terms) {
        if let Expr::Var(var) = *wanted {
            extended.binding[var].get_or_insert(term);
        }
        if value(wanted, &extended.binding) != Some(term) {
            return None;
        }
    }
    Some(extended)
}

fn solutions(condition: &Condition, base: Match) -> Vec<Match> {
    match *condition {
        Condition::Compare(comparison, ref left, ref right) => {
            let sides = value(left, &base.binding).zip(value(right, &base.binding));
            let holds = sides.is_some_and(|(left, right)| compare(comparison, left, right));
            if holds { vec![base] } else { Vec::new() }
        }
        Condition::In(var, ref values) => {
            let values = match *values {
                Values::List(ref list) => list.clone(),
                Values::Range(low, high) => (low..=high).map(Term::int).collect(),
            };
            let choose = |term| {
                let mut chosen = base.clone();
                (*chosen.binding[var].get_or_insert(term) == term).then_some(chosen)
            };
            values.into_iter().filter_map(choose).collect()
        }
    }
}

fn compare(comparison: Comparison, left: Term, right: Term) -> bool {
    match (comparison, left.as_int().zip(right.as_int())) {
        (Comparison::Equal, _) => left == right,
        (Comparison::NotEqual, _) => left != right,
        (_, None) => false,
        (Comparison::Less, Some((left, right))) => left < right,
        (Comparison::LessOrEqual, Some((left, right))) => left <= right,
        (Comparison::Greater, Some((left, right))) => left > right,
        (Comparison::GreaterOrEqual, Some((left, right))) => left >= right,
    }
}

fn value(term: &Expr, binding: &[Option<Term>]) -> Option<Term> {
    match term {
        Expr::Var(var) => binding[*var],
        Expr::Value(value) => Some(*value),
        Expr::Binary(operator, sides) => {
            let wide = |side| Some(i128::from(value(side, binding)?.as_int()?));
            let (left, right) = (wide(&sides[0])?, wide(&sides[1])?);
            let result = match operator {
                Operator::Add => left + right,
                Operator::Subtract => left - right,
                Operator::Multiply => left * right,
                Operator::Divide => left.checked_div(right)?,
                Operator::Remainder => left.checked_rem(right)?,
            };
            result.try_into().ok().map(Term::int)
        }
    }
}
