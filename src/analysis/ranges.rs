//! What kinds of term each position of each label can hold, and between which integers.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::grammar::{Comparison, Condition, Expr, Grammar, Operator, Rule, TermKind, Values, Var};
use crate::graph::{Kind, Label, Term};

#[derive(Default)]
pub struct Ranges {
    /// Each with how often it has grown.
    by_position: FxHashMap<(Label, usize), (Range, usize)>,
}

/// A superset of some terms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Range {
    nodes: bool,
    strings: bool,
    /// Whether a string may be one that the grammar does not name.
    joined_strings: bool,
    booleans: bool,
    /// Reals and `?`.
    others: bool,
    /// Wider than terms are, so that a result can be seen to overflow.
    integers: Option<(i128, i128)>,
}

const INTEGERS: (i128, i128) = (i64::MIN as i128, i64::MAX as i128);

const BOOLEANS: Range = Range {
    nodes: false,
    strings: false,
    joined_strings: false,
    booleans: true,
    others: false,
    integers: None,
};
const MAX_SHIFT: i128 = 63;
/// A bound that still moves after a position has grown this often is given up.
const PATIENCE: usize = 24;

impl Ranges {
    pub fn new(grammar: &Grammar) -> Ranges {
        let mut ranges = Ranges::default();
        for edge in grammar.starts.iter().flat_map(|start| &start.graph.edges) {
            for (position, &term) in edge.terms.iter().enumerate() {
                let (known, _) = ranges.by_position.entry((edge.label, position)).or_default();
                *known = known.union(Range::of(term));
            }
        }
        while grammar.rules.iter().fold(false, |grew, rule| ranges.add_made(rule) | grew) {}
        ranges
    }

    pub fn at(&self, label: Label, position: usize) -> Range {
        self.by_position.get(&(label, position)).map_or_else(Range::default, |&(range, _)| range)
    }

    /// Whether the rule's arithmetic has a value at every match.
    pub fn always_defines(&self, rule: &Rule) -> bool {
        rule.computed().all(|term| self.of_term(rule, term).1)
    }

    /// False only if no term can stand for one of the rule's variables.
    pub fn admit(&self, rule: &Rule) -> bool {
        (0..rule.chosen.end).all(|var| self.of_variable(rule, var) != Range::default())
    }

    pub fn of_variable(&self, rule: &Rule, var: Var) -> Range {
        let by_edges = rule.left.atoms.iter().flat_map(|atom| {
            let positions = atom.terms.iter().positions(|term| term.as_var() == Some(&var));
            positions.map(|position| self.at(atom.label, position))
        });
        let by_conditions = rule.left.conditions.iter().filter_map(|it| Range::allowed_by(it, var));
        let fresh = Range { nodes: true, ..Range::default() };
        by_edges.chain(by_conditions).reduce(Range::intersection).unwrap_or(fresh)
    }

    fn add_made(&mut self, rule: &Rule) -> bool {
        let mut grew = false;
        for atom in &rule.make {
            for (position, term) in atom.terms.iter().enumerate() {
                let (made, _) = self.of_term(rule, term);
                let (known, growths) = self.by_position.entry((atom.label, position)).or_default();
                let wider = known.union(made);
                if wider != *known {
                    *known = if *growths < PATIENCE { wider } else { known.widened(wider) };
                    (*growths, grew) = (*growths + 1, true);
                }
            }
        }
        grew
    }

    /// The term's values, and whether it surely has one.
    fn of_term(&self, rule: &Rule, term: &Expr) -> (Range, bool) {
        let (operator, sides) = match term {
            Expr::Var(var) => return (self.of_variable(rule, *var), true),
            Expr::Value(value) => return (Range::of(*value), true),
            Expr::Computed(operator, sides) => (*operator, sides),
        };
        if !operator.is_boolean() && !operator.is_arithmetic() {
            let all = match operator.result() {
                TermKind::Int => Range::between(INTEGERS.0, INTEGERS.1),
                TermKind::Str => Range { strings: true, joined_strings: true, ..Range::default() },
                _ => Range { others: true, ..Range::default() },
            };
            // The result may be too long or too large.
            return (all, false);
        }
        let [(left, has_left), (right, has_right)] =
            [0, 1].map(|it| self.of_term(rule, &sides[it]));
        let has_operands = has_left && has_right;
        if operator.is_boolean() {
            let can_combine =
                matches!(operator, Operator::Compare(_)) || left == BOOLEANS && right == BOOLEANS;
            return (BOOLEANS, has_operands && can_combine);
        }
        let Some((a, b)) = left.integers.zip(right.integers) else {
            return (Range::default(), false);
        };
        let (low, high) = results(operator, a, b);
        let divides = matches!(operator, Operator::Divide | Operator::Remainder);
        let shifts = matches!(operator, Operator::ShiftLeft | Operator::ShiftRight);
        let is_sure = has_operands
            && [left, right]
                .iter()
                .all(|side| *side == Range { integers: side.integers, ..Range::default() })
            && !(shifts && (b.0 < 0 || b.1 > MAX_SHIFT))
            && !(divides && (b.0..=b.1).contains(&0))
            && INTEGERS.0 <= low
            && high <= INTEGERS.1;
        (Range::between(low, high), is_sure)
    }
}

fn results(operator: Operator, a: (i128, i128), b: (i128, i128)) -> (i128, i128) {
    let magnitude = |(low, high): (i128, i128)| low.abs().max(high.abs());
    let signed = |bound: i128, is_negative: bool| (if is_negative { -bound } else { 0 }, bound);
    match operator {
        Operator::Add => (a.0 + b.0, a.1 + b.1),
        Operator::Subtract => (a.0 - b.1, a.1 - b.0),
        Operator::Multiply => {
            let corners = [a.0 * b.0, a.0 * b.1, a.1 * b.0, a.1 * b.1];
            corners.into_iter().minmax().into_option().expect("there are four")
        }
        Operator::ShiftLeft => results(Operator::Multiply, a, (1, 1 << b.1.clamp(0, MAX_SHIFT))),
        Operator::ShiftRight => (a.0.min(0), a.1.max(0)),
        Operator::Divide => signed(magnitude(a) / b.0.max(1), a.0 < 0 || b.0 < 0),
        Operator::Remainder => signed(magnitude(a).min(magnitude(b) - 1).max(0), a.0 < 0),
        _ => unreachable!("it is not arithmetic"),
    }
}

impl Range {
    pub fn contains(self, term: Term) -> bool {
        term.is_unknown() || self.union(Range::of(term)) == self
    }

    pub fn is_only_nodes(self) -> bool {
        !self.strings && !self.booleans && !self.others && self.integers.is_none()
    }

    pub fn has_nodes(self) -> bool {
        self.nodes
    }

    /// All of them named by the grammar.
    pub fn is_only_strings(self) -> bool {
        self == Range { strings: true, ..Range::default() }
    }

    fn of(term: Term) -> Range {
        match term.kind() {
            Kind::Int(value) => Range::between(value.into(), value.into()),
            Kind::Str(_) => Range { strings: true, ..Range::default() },
            Kind::Bool(_) => BOOLEANS,
            Kind::Real(_) | Kind::Unset => Range { others: true, ..Range::default() },
            _ => Range { nodes: true, ..Range::default() },
        }
    }

    fn between(low: i128, high: i128) -> Range {
        let (low, high) = (low.max(INTEGERS.0), high.min(INTEGERS.1));
        Range { integers: (low <= high).then_some((low, high)), ..Range::default() }
    }

    fn allowed_by(condition: &Condition, var: Var) -> Option<Range> {
        if let Some((_, values)) = condition.memberships().find(|(member, _)| **member == var) {
            return match *values {
                Values::Range(low, high) => Some(Range::between(low.into(), high.into())),
                Values::List(ref list) => list.iter().copied().map(Range::of).reduce(Range::union),
            };
        }
        match *condition {
            Condition::Compare(comparison, Expr::Var(member), Expr::Value(bound))
                if member == var =>
            {
                let bound = i128::from(bound.as_int()?);
                Some(match comparison {
                    Comparison::Equal => Range::between(bound, bound),
                    Comparison::NotEqual => return None,
                    Comparison::Less => Range::between(i128::MIN, bound - 1),
                    Comparison::LessOrEqual => Range::between(i128::MIN, bound),
                    Comparison::Greater => Range::between(bound + 1, i128::MAX),
                    Comparison::GreaterOrEqual => Range::between(bound, i128::MAX),
                })
            }
            _ => None,
        }
    }

    fn union(self, other: Range) -> Range {
        let both = self.integers.into_iter().chain(other.integers);
        let integers = both.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        Range {
            nodes: self.nodes || other.nodes,
            strings: self.strings || other.strings,
            joined_strings: self.joined_strings || other.joined_strings,
            booleans: self.booleans || other.booleans,
            others: self.others || other.others,
            integers,
        }
    }

    fn intersection(self, other: Range) -> Range {
        let both = self.integers.zip(other.integers);
        let integers = both.and_then(|(a, b)| Range::between(a.0.max(b.0), a.1.min(b.1)).integers);
        Range {
            nodes: self.nodes && other.nodes,
            strings: self.strings && other.strings,
            joined_strings: self.joined_strings && other.joined_strings,
            booleans: self.booleans && other.booleans,
            others: self.others && other.others,
            integers,
        }
    }

    /// `wider`, with each bound that has moved taken as far as it can go.
    fn widened(self, wider: Range) -> Range {
        let bounds = self.integers.zip(wider.integers).map(|(old, new)| {
            (
                if new.0 < old.0 { INTEGERS.0 } else { old.0 },
                if new.1 > old.1 { INTEGERS.1 } else { old.1 },
            )
        });
        Range { integers: bounds.or(wider.integers), ..wider }
    }
}
