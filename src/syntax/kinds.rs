//! What can stand at each position of a label: as declared, or else as the rules suggest.

use indexmap::IndexSet;
use itertools::{Itertools, iproduct};
use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

use crate::grammar::{Expr, Grammar, Named, Operator, Rule, TermKind, Values};
use crate::graph::{Kind, Label, Term, is_identifier};

pub type NodeKind = usize;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Kinds {
    pub nodes: Vec<NodeKind>,
    pub values: Vec<ValueKind>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum ValueKind {
    Integer(i64, i64),
    Text,
    /// Any string, but only where a hole has quotes.
    QuotedText,
    Exactly(Term),
}

pub const ANY_INTEGER: ValueKind = ValueKind::Integer(i64::MIN, i64::MAX);
const BOOLEANS: [ValueKind; 2] = [ValueKind::Exactly(Term::FALSE), ValueKind::Exactly(Term::TRUE)];

pub struct Signatures {
    pub anything: Kinds,
    by_position: FxHashMap<(Label, usize), Kinds>,
}

impl ValueKind {
    pub fn admits(self, term: Term) -> bool {
        match (self, term.kind()) {
            (ValueKind::Integer(low, high), Kind::Int(value)) => (low..=high).contains(&value),
            (ValueKind::Text | ValueKind::QuotedText, Kind::Str(_)) => true,
            _ => self == ValueKind::Exactly(term),
        }
    }

    fn meet(self, other: ValueKind) -> Option<ValueKind> {
        match (self, other) {
            (ValueKind::Exactly(term), wider) | (wider, ValueKind::Exactly(term)) => {
                wider.admits(term).then_some(ValueKind::Exactly(term))
            }
            (ValueKind::Integer(a, b), ValueKind::Integer(c, d)) => {
                (a.max(c) <= b.min(d)).then(|| ValueKind::Integer(a.max(c), b.min(d)))
            }
            (ValueKind::Text, ValueKind::QuotedText) | (ValueKind::QuotedText, ValueKind::Text) => {
                Some(ValueKind::QuotedText)
            }
            _ => (self == other).then_some(self),
        }
    }
}

impl Kinds {
    pub fn of_values(values: &Values) -> Kinds {
        let values = match values {
            Values::List(list) => list.iter().map(|&it| ValueKind::Exactly(it)).collect(),
            Values::Range(low, high) => vec![ValueKind::Integer(*low, *high)],
        };
        Kinds { nodes: Vec::new(), values }
    }

    pub fn meet(&self, other: &Kinds) -> Kinds {
        let values = iproduct!(&self.values, &other.values).filter_map(|(a, b)| a.meet(*b));
        Kinds {
            nodes: self.nodes.iter().copied().filter(|it| other.nodes.contains(it)).collect(),
            values: values.unique().collect(),
        }
    }

    pub fn admits_value(&self, term: Term) -> bool {
        self.values.iter().any(|it| it.admits(term))
    }

    fn add(&mut self, other: Kinds) {
        self.nodes = self.nodes.iter().copied().chain(other.nodes).sorted().dedup().collect();
        self.values = self.values.iter().copied().chain(other.values).unique().collect();
    }

    fn of_value_kinds(values: impl IntoIterator<Item = ValueKind>) -> Kinds {
        Kinds { nodes: Vec::new(), values: values.into_iter().collect() }
    }

    fn anything(node_kinds: usize) -> Kinds {
        let values = [ANY_INTEGER, ValueKind::Text].into_iter().chain(BOOLEANS);
        Kinds { nodes: (0..node_kinds).collect(), ..Kinds::of_value_kinds(values) }
    }
}

impl Signatures {
    pub fn of(grammar: &Grammar) -> Signatures {
        match grammar.declarations.labels.is_empty() {
            true => Flows::of(grammar).signatures(grammar),
            false => Signatures::declared(grammar),
        }
    }

    pub fn at(&self, label: Label, position: usize) -> &Kinds {
        self.by_position.get(&(label, position)).unwrap_or(&self.anything)
    }

    fn declared(grammar: &Grammar) -> Signatures {
        let vocabulary = grammar.declarations.vocabulary.iter();
        let names: IndexSet<_> =
            vocabulary.filter(|it| matches!(it.1, Named::NodeKind)).map(|it| it.0).collect();
        let anything = Kinds::anything(names.len().max(1));
        let of_kind = |kind: &TermKind| match kind {
            TermKind::Any => anything.clone(),
            TermKind::AnyNode => Kinds { values: Vec::new(), ..anything.clone() },
            TermKind::Int => Kinds::of_value_kinds([ANY_INTEGER]),
            // A template prints reals, but reads none.
            TermKind::Real => Kinds::default(),
            TermKind::Str => Kinds::of_value_kinds([ValueKind::Text]),
            TermKind::Bool => Kinds::of_value_kinds(BOOLEANS),
            TermKind::Node(name) => {
                Kinds { nodes: names.get_index_of(name).into_iter().collect(), values: Vec::new() }
            }
            TermKind::Set(_, values) => Kinds::of_values(values),
        };
        let mut by_position = FxHashMap::<_, Kinds>::default();
        for (&label, slots) in &grammar.declarations.labels {
            for (position, slot) in slots.iter().enumerate() {
                let kinds = by_position.entry((label, position)).or_default();
                slot.kinds.iter().for_each(|kind| kinds.add(of_kind(kind)));
            }
        }
        Signatures { anything, by_position }
    }
}

/// Classes of the positions that a variable or a start node links, and what is put into them.
#[derive(Default)]
struct Flows {
    positions: IndexSet<(Label, usize)>,
    links: Vec<(usize, usize)>,
    /// `None` stands for a node.
    sources: Vec<(usize, Option<ValueKind>)>,
}

impl Flows {
    fn of(grammar: &Grammar) -> Flows {
        let mut flows = Flows::default();
        for start in &grammar.starts {
            let mut first = FxHashMap::default();
            for edge in &start.graph.edges {
                for (position, &term) in edge.terms.iter().enumerate() {
                    let at = flows.positions.insert_full((edge.label, position)).0;
                    flows
                        .links
                        .extend(term.as_node().map(|it| (at, *first.entry(it).or_insert(at))));
                    flows.put(at, term);
                }
            }
        }
        grammar.rules.iter().chain(&grammar.predicates.cases).for_each(|rule| flows.add(rule));
        flows
    }

    fn add(&mut self, rule: &Rule) {
        let mut first = FxHashMap::default();
        for atom in rule.atoms().chain(rule.calls()) {
            for (position, term) in atom.terms.iter().enumerate() {
                let at = self.positions.insert_full((atom.label, position)).0;
                match term {
                    Expr::Var(var) => self.links.push((at, *first.entry(*var).or_insert(at))),
                    Expr::Value(value) => self.put(at, *value),
                    Expr::Computed(operator, _) => match operator.result() {
                        TermKind::Str => self.put(at, Term::string("text")),
                        TermKind::Bool => self.put(at, Term::TRUE),
                        _ => self.put(at, Term::int(0)),
                    },
                }
            }
        }
        let conditions = rule.left.conditions.iter().flat_map(|it| it.memberships());
        for (var, values) in conditions {
            let Some(&at) = first.get(var) else { continue };
            match values {
                Values::List(list) => list.iter().for_each(|&value| self.put(at, value)),
                Values::Range(..) => self.put(at, Term::int(0)),
            }
        }
        let computed =
            rule.computed().filter(|it| it.operator().is_some_and(Operator::is_arithmetic));
        let operands = computed.flat_map(Expr::parts).filter_map(|it| first.get(it.as_var()?));
        operands.for_each(|&at| self.put(at, Term::int(0)));
        self.sources.extend(rule.fresh.clone().filter_map(|var| Some((*first.get(&var)?, None))));
        for action in &rule.actions {
            self.links.extend(
                action
                    .variables()
                    .filter_map(|var| first.get(var).copied())
                    .collect_tuple::<(_, _)>(),
            );
        }
    }

    /// A text may hold other numbers and names than the rules choose, but no other operators.
    fn put(&mut self, at: usize, term: Term) {
        let kinds = match term.kind() {
            Kind::Int(_) => vec![Some(ANY_INTEGER)],
            Kind::Bool(_) => BOOLEANS.map(Some).into(),
            Kind::Str(text) if is_identifier(text) => vec![Some(ValueKind::Text)],
            Kind::Str(_) => vec![Some(ValueKind::Exactly(term)), Some(ValueKind::QuotedText)],
            Kind::Real(_) | Kind::Unset => vec![Some(ValueKind::Exactly(term))],
            Kind::Node(_) | Kind::Unknown(_) => vec![None],
        };
        self.sources.extend(kinds.into_iter().map(|kind| (at, kind)));
    }

    fn signatures(self, grammar: &Grammar) -> Signatures {
        let mut classes = UnionFind::new(self.positions.len());
        self.links.iter().for_each(|&(a, b)| _ = classes.union(a, b));
        // Translating rules alone do not show all that can be nested.
        let tells_nodes_apart = !grammar.levels[0].rules.is_empty();
        let mut sorts = IndexSet::new();
        let mut node_of = |class| {
            let sort = sorts.insert_full(if tells_nodes_apart { class } else { 0 }).0;
            Kinds { nodes: vec![sort], values: Vec::new() }
        };
        let mut by_class = FxHashMap::<_, Kinds>::default();
        for (at, source) in self.sources {
            let class = classes.find(at);
            let kinds = source.map_or_else(|| node_of(class), |it| Kinds::of_value_kinds([it]));
            by_class.entry(class).or_default().add(kinds);
        }
        let of_position = |(at, position)| {
            let class = classes.find(at);
            (position, by_class.entry(class).or_insert_with(|| node_of(class)).clone())
        };
        let by_position = self.positions.into_iter().enumerate().map(of_position).collect();
        Signatures { anything: Kinds::anything(sorts.len().max(1)), by_position }
    }
}
