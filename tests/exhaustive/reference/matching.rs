//! Where a rule applies, found by trying every edge for every atom.

use itertools::Itertools;
use ruleprobe::grammar::{
    Atom, Comparison, Condition, Expr, Function, Operator, Pattern, Rule, Values,
};
use ruleprobe::graph::{Edge, Kind, Term};

/// A graph, and what the predicates say of it.
pub struct Scene<'a> {
    pub edges: &'a [Edge],
    pub facts: Vec<Edge>,
}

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
pub fn matches(rule: &Rule, graph: &Scene) -> Vec<Match> {
    let nothing = Match { edges: Vec::new(), binding: vec![None; rule.variables.len()] };
    extensions(&rule.left, graph, nothing).filter(|it| made_edges(rule, it, 0).is_some()).collect()
}

pub fn applicable(rule: &Rule, graph: &Scene) -> Vec<Match> {
    let mut found = matches(rule, graph);
    found.retain(|it| blockers(rule, graph, it).is_empty());
    found
}

/// The positions of the `unless` clauses that block the match.
pub fn blockers(rule: &Rule, graph: &Scene, found: &Match) -> Vec<usize> {
    rule.nacs
        .iter()
        .positions(|nac| extensions(nac, graph, found.clone()).next().is_some())
        .collect()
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
fn extensions<'a>(
    pattern: &'a Pattern,
    graph: &'a Scene,
    mut base: Match,
) -> impl Iterator<Item = Match> {
    if pattern.overlaps {
        base.edges.clear();
    }
    let mut found: Box<dyn Iterator<Item = Match>> = Box::new([base].into_iter());
    for atom in &pattern.atoms {
        let edges = || graph.edges.iter().enumerate();
        found = Box::new(
            found.flat_map(move |it| edges().filter_map(move |edge| with_edge(&it, atom, edge))),
        );
    }
    for call in &pattern.calls {
        found = Box::new(found.flat_map(move |it| {
            graph.facts.iter().filter_map(move |fact| fitted(&it, call, fact))
        }));
    }
    for condition in &pattern.conditions {
        found = Box::new(found.flat_map(|it| solutions(condition, it)));
    }
    found
}

fn with_edge(base: &Match, atom: &Atom, (position, edge): (usize, &Edge)) -> Option<Match> {
    let mut extended = fitted(base, atom, edge).filter(|_| !base.edges.contains(&position))?;
    extended.edges.push(position);
    Some(extended)
}

fn fitted(base: &Match, atom: &Atom, edge: &Edge) -> Option<Match> {
    let mut extended = (atom.label == edge.label).then(|| base.clone())?;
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
        Condition::Row(ref vars, ref table) => {
            let choose = |row: &[Term]| {
                let mut chosen = base.clone();
                let fits = vars
                    .iter()
                    .zip(row)
                    .all(|(&var, &it)| *chosen.binding[var].get_or_insert(it) == it);
                fits.then_some(chosen)
            };
            table.rows.iter().filter_map(|row| choose(row)).collect()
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
        Expr::Computed(Operator::Call(function), arguments) => {
            match (function, value(&arguments[0], binding)?.kind()) {
                (Function::Upper, Kind::Str(text)) => {
                    Some(Term::string(&text.to_ascii_uppercase()))
                }
                (Function::Length, Kind::Str(text)) => Some(Term::int(text.len() as i64)),
                _ => None,
            }
        }
        Expr::Computed(operator, sides) => {
            operate(*operator, value(&sides[0], binding)?, value(&sides[1], binding))
        }
    }
}

/// `right` is `None` if it has no value.
pub fn operate(operator: Operator, left: Term, right: Option<Term>) -> Option<Term> {
    let text = |term: Term| match term.kind() {
        Kind::Str(text) => Some(text.to_owned()),
        Kind::Int(value) => Some(value.to_string()),
        Kind::Bool(value) => Some(value.to_string()),
        Kind::Real(value) => Some(value.to_string()),
        _ => None,
    };
    match (operator, left.kind(), right.map(Term::kind)) {
        (Operator::And, Kind::Bool(false), _) | (Operator::Or, Kind::Bool(true), _) => Some(left),
        (Operator::And | Operator::Or, Kind::Bool(_), Some(Kind::Bool(_))) => right,
        (Operator::Compare(comparison), ..) => Some(Term::bool(compare(comparison, left, right?))),
        (Operator::Concatenate, ..) => Some(text(left)? + &text(right?)?)
            .filter(|it| it.len() <= 4096)
            .map(|it| Term::string(&it)),
        (Operator::AddReals, ..) => Term::real(left.as_number()? + right?.as_number()?),
        (Operator::SubtractReals, ..) => Term::real(left.as_number()? - right?.as_number()?),
        (Operator::MultiplyReals, ..) => Term::real(left.as_number()? * right?.as_number()?),
        (Operator::DivideReals, ..) => Term::real(left.as_number()? / right?.as_number()?),
        (_, Kind::Int(left), Some(Kind::Int(right))) => {
            let (left, right) = (i128::from(left), i128::from(right));
            let power = || (0..64).contains(&right).then(|| 2_i128.pow(right as u32));
            let result = match operator {
                Operator::Add => left + right,
                Operator::Subtract => left - right,
                Operator::Multiply => left * right,
                Operator::Divide => left.checked_div(right)?,
                Operator::Remainder => left.checked_rem(right)?,
                Operator::ShiftLeft => left * power()?,
                Operator::ShiftRight => left.div_euclid(power()?),
                _ => return None,
            };
            result.try_into().ok().map(Term::int)
        }
        _ => None,
    }
}
