//! The cases of the predicates, made ready for matching.

use std::sync::OnceLock;

use itertools::Itertools;

use super::{Flow, Frame, Host, Join};
use crate::grammar::{Atom, Expr, Predicates, Rule};
use crate::graph::{ByLabel, Columns, Edge, Label, Term, Terms};

#[derive(Debug, Default)]
pub struct Definitions {
    cases: ByLabel<Vec<Case>>,
    groups: ByLabel<usize>,
}

#[derive(Debug)]
struct Case {
    rule: Rule,
    /// By the bits of the positions whose terms a call gives. Few are ever asked for.
    joins: Vec<OnceLock<Join>>,
    nacs: Vec<Join>,
    /// The label of its first atom, with each position of that which a position of the head fills.
    entries: Vec<(Label, usize, usize)>,
}

/// Later terms of a call only filter its answers.
const MAX_GIVEN: usize = 8;

impl Definitions {
    pub fn new(predicates: &Predicates) -> Definitions {
        let mut definitions = Definitions::default();
        for rule in &predicates.cases {
            let label = rule.make[0].label;
            definitions.groups[label] = predicates.group(label).expect("it has a case");
            definitions.cases[label].push(Case {
                joins: vec![OnceLock::new(); 1 << label.arity().min(MAX_GIVEN)],
                nacs: Join::of_nacs(rule),
                entries: entries(rule),
                rule: rule.clone(),
            });
        }
        definitions
    }

    /// Adds the positions by which some call may look an edge up.
    pub fn request_columns(predicates: &Predicates, columns: &mut Columns) {
        for case in &predicates.cases {
            let uses = case.atoms().chain(case.calls()).flat_map(|atom| atom.variables()).counts();
            for atom in case.patterns().flat_map(|pattern| &pattern.atoms) {
                for position in
                    atom.terms.iter().positions(|it| it.as_var().is_some_and(|var| uses[var] > 1))
                {
                    if !columns[atom.label].contains(&(position as u8)) {
                        columns[atom.label].push(position as u8);
                    }
                }
            }
        }
    }

    pub fn are_in_one_group(&self, a: Label, b: Label) -> bool {
        self.groups[a] == self.groups[b]
    }

    /// The heads that fit the call, in which [`Term::ANY`] is open. `None` if the fuel ends.
    pub fn derive(&self, host: &impl Host, call: &Edge, fuel: &mut u64) -> Option<Vec<Terms>> {
        let (mut heads, is_test) = (Vec::new(), !call.terms.contains(&Term::ANY));
        for case in &self.cases[call.label] {
            if (heads.is_empty() || !is_test) && case.may_answer(host, &call.terms) {
                case.derive(host, &call.terms, fuel, &mut |head| {
                    heads.push(head);
                    if is_test { Flow::Break(()) } else { Flow::Continue(()) }
                });
            }
        }
        (*fuel > 0).then_some(heads)
    }
}

fn entries(case: &Rule) -> Vec<(Label, usize, usize)> {
    let Some(Atom { label, terms, .. }) = case.left.atoms.first() else { return Vec::new() };
    let in_head =
        |term: &Expr| term.as_var().and(case.make[0].terms.iter().position(|it| it == term));
    terms.iter().enumerate().filter_map(|(at, term)| Some((*label, at, in_head(term)?))).collect()
}

impl Case {
    /// A predicate over all constructs has many cases, of which most lack their first edge.
    #[inline]
    fn may_answer(&self, host: &impl Host, terms: &[Term]) -> bool {
        let has_edge = |(label, at, given): (Label, usize, usize)| {
            terms[given] == Term::ANY
                || host.candidates(label, [(at, terms[given])].into_iter()).next().is_some()
        };
        self.rule.make[0].may_fit(terms) && self.entries.iter().copied().all(has_edge)
    }

    fn derive(
        &self,
        host: &impl Host,
        terms: &[Term],
        fuel: &mut u64,
        found: &mut dyn FnMut(Terms) -> Flow,
    ) {
        let (head, mut frame) =
            (&self.rule.make[0], Frame { fuel: *fuel, ..Frame::new(&self.rule) });
        let given = head.terms.iter().zip(terms).take(MAX_GIVEN).enumerate();
        let mut positions = 0;
        for (position, (wanted, &term)) in given.filter(|(_, (_, term))| **term != Term::ANY) {
            if let Expr::Var(var) = *wanted {
                (positions, frame.binding[var]) = (positions | 1 << position, term);
            }
        }
        let join = self.joins[positions].get_or_init(|| {
            Join::new(
                &self.rule.left,
                frame.binding.iter().map(|&it| it != Term::ANY).collect(),
                None,
            )
        });
        let _ = join.run(host, &mut frame, None, &mut |frame| {
            let own = head.instantiate(&frame.binding);
            let fits = own
                .iter()
                .zip(terms)
                .all(|(&own, &it)| own != Term::ANY && (it == own || it == Term::ANY));
            let mut occurs =
                |nac: &Join| nac.run(host, frame, None, &mut |_| Flow::Break(())).is_break();
            if fits && !self.nacs.iter().any(&mut occurs) { found(own) } else { Flow::Continue(()) }
        });
        *fuel = frame.fuel;
    }
}
