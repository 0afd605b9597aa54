//! Says why a rule does not apply to a graph.

use itertools::Itertools;

use super::{Flow, Frame, Machine};
use crate::grammar::{Atom, Expr, Pattern, Rule, RuleId};
use crate::graph::{EdgeId, Label, NodeNames, Term, push_edge, spell_term};
use crate::language::{print_atom, print_condition, print_pattern, print_term};

/// Whether the rule applies, and where. If not, how far the best match gets.
pub fn why(machine: &Machine, names: &NodeNames, id: RuleId) -> Result<String, String> {
    let inquest = Inquest { machine, names, id, rule: &machine.book[id].rule };
    let mut found = None;
    let _ = machine.each_applicable(id, |frame| {
        found = Some(frame.clone());
        Flow::Break(())
    });
    found.map(|frame| inquest.edges(&frame.edges)).ok_or_else(|| inquest.obstacle())
}

struct Inquest<'a> {
    machine: &'a Machine<'a>,
    names: &'a NodeNames<'a>,
    id: RuleId,
    rule: &'a Rule,
}

impl Inquest<'_> {
    /// The parts of the rule are added one by one, until nothing matches.
    fn obstacle(&self) -> String {
        let Pattern { atoms, calls, conditions, .. } = &self.rule.left;
        let (mut part, mut best) = (Pattern::default(), Frame::new(self.rule));
        for atom in atoms {
            part.atoms.push(atom.clone());
            let Some(frame) = self.first_match(&part, &[]) else {
                return self.at(
                    &best,
                    format!(
                        "there is no {}{}",
                        self.wanted(atom, &best),
                        self.in_its_place(atom, &best)
                    ),
                );
            };
            best = frame;
        }
        for call in calls {
            part.calls.push(call.clone());
            let Some(frame) = self.first_match(&part, &[]) else {
                let values = self.values(call.terms.iter().flat_map(Expr::variables), &best);
                return self
                    .at(&best, format!("`{}` does not hold{values}", print_atom(call, self.rule)));
            };
            best = frame;
        }
        for condition in conditions {
            part.conditions.push(condition.clone());
            let Some(frame) = self.first_match(&part, &[]) else {
                let values = self.values(condition.variables(), &best);
                return self.at(
                    &best,
                    format!("`{}` fails{values}", print_condition(condition, self.rule)),
                );
            };
            best = frame;
        }
        match self.first_match(&part, &self.rule.make) {
            Some(frame) => self.blocker(frame),
            None => {
                let term = self.rule.computed().find(|it| it.evaluate(&best.binding).is_none());
                let term = term.expect("only that can have failed");
                let values = self.values(term.variables(), &best);
                self.at(&best, format!("`{}` has no value{values}", print_term(term, self.rule)))
            }
        }
    }

    fn first_match(&self, left: &Pattern, make: &[Atom]) -> Option<Frame> {
        let part =
            Rule { left: left.clone(), make: make.to_vec(), nacs: Vec::new(), ..self.rule.clone() };
        let (matcher, mut found) = (self.machine.book[self.id].for_rule(part), None);
        let _ = matcher.matches(self.machine.store(), &mut matcher.frame(), None, |frame| {
            found = Some(frame.clone());
            Flow::Break(())
        });
        found
    }

    fn blocker(&self, mut frame: Frame) -> String {
        let (matcher, store) = (&self.machine.book[self.id], self.machine.store());
        let nac = matcher
            .blockers(store, &mut frame)
            .next()
            .expect("a match that does not apply is blocked");
        let mut edges = Vec::new();
        let _ = matcher.occurrences(store, &mut frame, nac, |found| {
            edges = found.to_vec();
            Flow::Break(())
        });
        let with =
            if edges.is_empty() { String::new() } else { format!(" with {}", self.edges(&edges)) };
        self.at(
            &frame,
            format!("`unless {}` holds{with}", print_pattern(&self.rule.nacs[nac], self.rule)),
        )
    }

    fn at(&self, frame: &Frame, fault: String) -> String {
        if frame.edges.is_empty() {
            fault
        } else {
            format!("at {}, {fault}", self.edges(&frame.edges))
        }
    }

    fn edges(&self, edges: &[EdgeId]) -> String {
        let store = self.machine.store();
        edges.iter().map(|&edge| self.spelled(store.label(edge), store.terms(edge))).join(", ")
    }

    fn spelled(&self, label: Label, terms: &[Term]) -> String {
        let mut text = String::new();
        push_edge(&mut text, label, terms, self.names);
        text
    }

    fn wanted(&self, atom: &Atom, frame: &Frame) -> String {
        let (own, written) = (
            self.spelled(atom.label, &atom.instantiate(&frame.binding)),
            print_atom(atom, self.rule),
        );
        if own == written { own } else { format!("{own} for `{written}`") }
    }

    /// An edge that begins with the same node, and preferably has the same label.
    fn in_its_place(&self, atom: &Atom, frame: &Frame) -> String {
        let store = self.machine.store();
        let node = atom
            .terms
            .first()
            .and_then(|it: &Expr| it.evaluate(&frame.binding))
            .filter(|it| it.as_node().is_some());
        let others = store.present().filter(|it| {
            node.is_some() && store.terms(*it).first() == node.as_ref() && !frame.edges.contains(it)
        });
        let nearest = others.min_by_key(|&edge| store.label(edge) != atom.label);
        nearest.map(|edge| format!(", but there is {}", self.edges(&[edge]))).unwrap_or_default()
    }

    fn values<'v>(&self, variables: impl Iterator<Item = &'v usize>, frame: &Frame) -> String {
        let known = variables.unique().filter(|&&var| !frame.binding[var].is_unknown());
        let values = known
            .map(|&var| {
                format!(
                    "{} = {}",
                    self.rule.variables[var],
                    spell_term(frame.binding[var], self.names)
                )
            })
            .join(", ");
        if values.is_empty() { values } else { format!(" for {values}") }
    }
}
