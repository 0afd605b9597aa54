//! Holds the rules to the declarations of their labels.

use indexmap::IndexMap;
use itertools::{Itertools, iproduct};

use super::draft::{Atom, Draft, Name, Rule};
use super::{Action, Comparison, Condition, Expr, Named, Operator, Slot, TermKind, Values};
use crate::diagnostic::{Diagnostic, Span};
use crate::graph::Term;

/// None, if no label is declared.
pub fn faults(draft: &Draft) -> Vec<Diagnostic> {
    if draft.declarations.is_empty() {
        return Vec::new();
    }
    let mut checker =
        Checker { draft, slots: IndexMap::new(), uses: Vec::new(), faults: Vec::new() };
    for (name, slots) in &draft.declarations {
        if checker.slots.insert(&name.text, slots).is_some() {
            checker.fault(&name.span, format!("`{}` is declared twice", name.text));
        }
    }
    let labels = draft.atoms().map(|atom| &atom.label).chain(&draft.nonterminals);
    labels.unique_by(|label| &label.text).for_each(|label| checker.label(label));
    for start in &draft.starts {
        checker.uses.clear();
        start.atoms.iter().for_each(|atom| checker.atom(atom));
    }
    draft.all_rules().for_each(|rule| checker.rule(rule));
    checker.faults
}

struct Checker<'a> {
    draft: &'a Draft,
    slots: IndexMap<&'a str, &'a [Slot]>,
    /// Those of the variables in scope.
    uses: Vec<(&'a str, Place)>,
    faults: Vec<Diagnostic>,
}

/// Where a term stands, as a message says it, and what may stand there.
#[derive(Clone)]
struct Place {
    role: String,
    kinds: Vec<TermKind>,
}

impl Place {
    fn of(role: impl Into<String>, kinds: &[TermKind]) -> Place {
        Place { role: role.into(), kinds: kinds.to_vec() }
    }

    fn admits(&self, term: Term) -> bool {
        self.kinds.iter().any(|kind| kind.admits(term))
    }

    fn meets(&self, other: &Place) -> bool {
        iproduct!(&self.kinds, &other.kinds).any(|(own, other)| own.meets(other))
    }

    fn described(&self) -> String {
        format!("{} ({})", self.role, self.kinds.iter().join(" | "))
    }
}

impl<'a> Checker<'a> {
    fn fault(&mut self, span: &Span, message: String) {
        self.faults.push(Diagnostic::error(span, message));
    }

    fn label(&mut self, label: &Name) {
        let Name { text, span } = label;
        if self.slots.contains_key(&**text) || self.draft.node_markers.contains(text) {
            return;
        }
        let error = |span| Diagnostic::error(span, format!("`{text}` is not declared"));
        self.faults.push(match self.draft.cases.iter().find(|case| case.name.text == *text) {
            Some(case) => error(&case.name.span).help("`label` declares a predicate too"),
            None => error(span)
                .help("a grammar that declares one label declares them all")
                .suggest(text, self.slots.keys().copied()),
        });
    }

    fn rule(&mut self, rule: &'a Rule) {
        self.uses.clear();
        rule.take.iter().chain(&rule.keep).for_each(|atom| self.atom(atom));
        let chosen = rule.conditions.iter().flat_map(Condition::memberships).map(|it| &*it.0.text);
        let of_match = self.uses.iter().map(|it| it.0).chain(chosen).collect_vec();
        // A comparison may be what narrows a term down to the kind that `make` wants.
        self.comparisons(&rule.conditions, &rule.name.span);
        let before_make = self.uses.clone();
        rule.actions.iter().for_each(|action| self.action(action));
        rule.make.iter().for_each(|atom| self.atom(atom));
        self.memberships(&rule.conditions);
        for name in self.uses.iter().map(|it| it.0).unique().collect_vec() {
            if !of_match.contains(&name) {
                self.fresh(rule, name);
            }
        }
        for nac in &rule.nacs {
            self.uses.clone_from(&before_make);
            nac.atoms.iter().for_each(|atom| self.atom(atom));
            self.comparisons(&nac.conditions, &rule.name.span);
            self.memberships(&nac.conditions);
        }
    }

    fn fresh(&mut self, rule: &'a Rule, text: &str) {
        let mut made = rule.make.iter().flat_map(|atom| &atom.terms).filter_map(Expr::as_var);
        if let Some(name) = made.find(|name| name.text == text) {
            self.variable(name, Place::of("bound by nothing, and so new", &[TermKind::AnyNode]));
        }
    }

    fn atom(&mut self, atom: &'a Atom) {
        let slots = self.slots.get(&*atom.label.text).copied();
        let slots = slots.filter(|slots| slots.len() == atom.terms.len()).unwrap_or_default();
        for (term, slot) in atom.terms.iter().zip(slots) {
            let place =
                Place::of(format!("the `{}` of `{}`", slot.name, atom.label.text), &slot.kinds);
            self.term(term, place, &atom.label.span);
        }
    }

    fn action(&mut self, action: &'a Action<Name, Atom>) {
        action.atoms().for_each(|atom| self.atom(atom));
        let Some(node) = action.variables().next() else { return };
        self.variable(
            node,
            Place::of(format!("named by `{}`", action.keyword()), &[TermKind::AnyNode]),
        );
        if let Action::Merge(node, into) = action {
            self.alike(node, into);
        }
    }

    fn comparisons(&mut self, conditions: &'a [Condition<Name>], rule: &Span) {
        for condition in conditions {
            let span = condition.variables().next().map_or(rule, |name| &name.span);
            if let Condition::Compare(comparison, left, right) = condition {
                self.operands(Operator::Compare(*comparison), &[left, right], span);
            }
        }
    }

    fn memberships(&mut self, conditions: &'a [Condition<Name>]) {
        conditions
            .iter()
            .flat_map(Condition::memberships)
            .for_each(|(name, values)| self.membership(name, values));
    }

    fn membership(&mut self, name: &'a Name, values: &Values) {
        // A set may have more values than the term can hold. One that no set has is misspelt.
        let is_in_a_set = |&value: &Term| {
            self.draft.vocabulary.values().any(|set| match set {
                Named::Values(values) => values.contains(value),
                Named::Rows(table) => table.rows.iter().any(|row| row.contains(&value)),
                Named::NodeKind => false,
            })
        };
        if let Values::List(list) = values {
            let strangers = list.iter().copied().filter(|it| !is_in_a_set(it)).collect_vec();
            strangers.into_iter().for_each(|value| self.may_equal(name, value));
        }
        let listed = TermKind::Set(values.to_string(), values.clone());
        self.variable(name, Place::of("one of some values", &[listed]));
    }

    fn term(&mut self, term: &'a Expr<Name>, place: Place, span: &Span) {
        match term {
            Expr::Var(name) => self.variable(name, place),
            Expr::Value(value) if !place.admits(*value) => {
                self.fault(span, format!("{value} cannot be {}", place.described()));
            }
            Expr::Value(_) => {}
            Expr::Computed(operator, sides) => {
                let result = result_of(*operator);
                if !result.meets(&place) {
                    self.fault(
                        span,
                        format!("{} cannot be {}", result.described(), place.described()),
                    );
                }
                self.operands(*operator, &sides.iter().collect_vec(), span);
            }
        }
    }

    fn operands(&mut self, operator: Operator, sides: &[&'a Expr<Name>], span: &Span) {
        if let Operator::Compare(Comparison::Equal | Comparison::NotEqual) = operator {
            self.equated([sides[0], sides[1]], span);
        }
        for (at, side) in sides.iter().enumerate() {
            let kinds = operand_of(operator, at);
            let outside = self.uses.len();
            self.term(
                side,
                Place::of(format!("an operand of `{}`", operator.symbol()), kinds),
                span,
            );
            // What one alternative asks of a variable, the other need not.
            if operator == Operator::Or && side.is_computed() {
                self.uses.truncate(outside);
            }
        }
    }

    /// Two terms that can never be equal are compared by mistake.
    fn equated(&mut self, sides: [&'a Expr<Name>; 2], span: &Span) {
        match sides {
            [Expr::Var(a), Expr::Var(b)] => self.alike(a, b),
            [Expr::Var(name), Expr::Value(value)] | [Expr::Value(value), Expr::Var(name)] => {
                self.may_equal(name, *value)
            }
            [Expr::Computed(operator, _), other] | [other, Expr::Computed(operator, _)] => {
                let outside = self.uses.len();
                self.term(other, result_of(*operator), span);
                self.uses.truncate(outside);
            }
            [Expr::Value(_), Expr::Value(_)] => {}
        }
    }

    fn places_of(&self, name: &Name) -> impl Iterator<Item = &Place> + Clone {
        self.uses.iter().filter(|it| it.0 == name.text).map(|it| &it.1)
    }

    fn may_equal(&mut self, name: &Name, value: Term) {
        let place = self.places_of(name).find(|place| !place.admits(value)).map(Place::described);
        if let Some(place) = place {
            self.fault(&name.span, format!("`{}` is {place}, so it is never {value}", name.text));
        }
    }

    fn alike(&mut self, a: &Name, b: &Name) {
        let clash = iproduct!(self.places_of(a), self.places_of(b)).find(|(a, b)| !a.meets(b));
        if let Some([own, other]) = clash.map(|(a, b)| [a, b].map(Place::described)) {
            self.fault(&a.span, format!("`{}` is {own}, but `{}` is {other}", a.text, b.text));
        }
    }

    fn variable(&mut self, name: &'a Name, place: Place) {
        let clash =
            self.places_of(name).find(|earlier| !earlier.meets(&place)).map(Place::described);
        if let Some(earlier) = clash {
            self.fault(
                &name.span,
                format!("`{}` cannot be both {earlier} and {}", name.text, place.described()),
            );
        } else if name.text != "_" {
            self.uses.push((&name.text, place));
        }
    }
}

fn operand_of(operator: Operator, at: usize) -> &'static [TermKind] {
    match operator {
        Operator::Compare(Comparison::Equal | Comparison::NotEqual) => &[TermKind::Any],
        Operator::Concatenate => &[TermKind::Str, TermKind::Int, TermKind::Bool, TermKind::Real],
        Operator::And | Operator::Or => &[TermKind::Bool],
        Operator::Call(function) => function.parameters()[at],
        _ if operator.result() == TermKind::Real => &[TermKind::Int, TermKind::Real],
        _ => &[TermKind::Int],
    }
}

fn result_of(operator: Operator) -> Place {
    Place::of(format!("the result of `{}`", operator.symbol()), &[operator.result()])
}
