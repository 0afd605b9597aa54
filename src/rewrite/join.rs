//! A pattern compiled into the order in which to look up its edges, and the loop that runs it.

use std::ops::ControlFlow;
use std::sync::Arc;

use smallvec::SmallVec;

use super::{Frame, Host};
use crate::grammar::{Atom, Condition, Expr, Pattern, Rule, Table, Values, Var};
use crate::graph::{Columns, Edge, EdgeId, Label, Term};

/// `Break` ends a search early.
pub type Flow = ControlFlow<()>;

#[derive(Clone, Debug)]
pub struct Join {
    operations: Vec<Operation>,
    atoms: usize,
    /// Whether its edges may be ones that the frame holds already.
    overlaps: bool,
}

#[derive(Clone, Debug)]
enum Operation {
    Lookup(Lookup),
    Check(Condition),
    Call(Label, Vec<Argument>),
    Choose(Var, Values),
    ChooseRow(Vec<Argument>, Arc<Table>),
    /// An equation gives the variable its value, so that the index can find its edge.
    Solve(Var, Expr),
}

#[derive(Clone, Debug)]
struct Lookup {
    atom: usize,
    label: Label,
    arguments: Vec<Argument>,
    /// The positions to ask the index for: those of bound variables, then those of values.
    keys: SmallVec<u8, MAX_KEYS>,
    /// How many of the keys need a column. A value needs none if there is a variable to go by.
    indexed: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Argument {
    Value(Term),
    Compare(Var),
    Bind(Var),
}

const MAX_KEYS: usize = 4;
const UNMATCHED: EdgeId = EdgeId::MAX;

impl Join {
    /// `bound` says which variables have their terms before the join runs. A `seed` atom is
    /// matched first, to an edge that the caller gives.
    pub fn new(pattern: &Pattern, mut bound: Vec<bool>, seed: Option<usize>) -> Join {
        let mut waiting: Vec<&Condition> = pattern.conditions.iter().collect();
        let mut atoms: Vec<usize> = (0..pattern.atoms.len()).filter(|&i| Some(i) != seed).collect();
        let (mut calls, mut operations) = (Vec::from_iter(&pattern.calls), Vec::new());
        if let Some(seed) = seed {
            let mut lookup = Lookup::new(pattern, seed, &mut bound);
            lookup.keys.clear();
            operations.push(Operation::Lookup(lookup));
        }
        loop {
            let ready = waiting.extract_if(.., |it| it.variables().all(|&var| bound[var]));
            operations.extend(ready.cloned().map(Operation::Check));
            let urgency = |&at: &usize| (selectivity(&pattern.atoms[atoms[at]], &bound), !at);
            let best = (0..atoms.len()).max_by_key(urgency);
            let call = (0..calls.len()).max_by_key(|&at| (selectivity(calls[at], &bound), !at));
            // A predicate is dearer than a lookup by a term, and cheaper than a pass over a label.
            let is_joined = |atom: &Atom| atom.variables().any(|var| bound[var]);
            let goes_first = |&call: &usize| {
                best.is_none_or(|best| {
                    is_joined(calls[call]) && !is_joined(&pattern.atoms[atoms[best]])
                })
            };
            let (solved, call) =
                (waiting.iter().find_map(|it| it.solved(&bound)), call.filter(goes_first));
            operations.push(if let Some((var, value)) = solved {
                bound[var] = true;
                Operation::Solve(var, value)
            } else if let Some(call) = call.map(|at| calls.remove(at)) {
                Operation::Call(call.label, arguments(&call.terms, &mut bound))
            } else if let Some(best) = best {
                Operation::Lookup(Lookup::new(pattern, atoms.remove(best), &mut bound))
            } else if waiting.is_empty() {
                break;
            } else {
                Operation::choosing(waiting.remove(0), &mut bound)
            });
        }
        Join { operations, atoms: pattern.atoms.len(), overlaps: pattern.overlaps }
    }

    /// One for each NAC, to run at a match.
    pub fn of_nacs(rule: &Rule) -> Vec<Join> {
        let bound = || (0..rule.variables.len()).map(|var| rule.matches_variable(var)).collect();
        rule.nacs.iter().map(|nac| Join::new(nac, bound(), None)).collect()
    }

    /// For each lookup: its label, and the positions of which it wants a column.
    pub(super) fn wanted_columns(&self) -> impl Iterator<Item = (Label, &[u8])> {
        self.operations.iter().filter_map(|operation| match operation {
            Operation::Lookup(Lookup { label, keys, indexed, .. }) => {
                Some((*label, &keys[..keys.len().min(*indexed)]))
            }
            _ => None,
        })
    }

    /// Adds the columns that a store must index for this join to be quick.
    pub fn request_columns(&self, columns: &mut Columns) {
        for (label, positions) in self.wanted_columns() {
            for position in positions {
                if !columns[label].contains(position) {
                    columns[label].push(*position);
                }
            }
        }
    }

    /// Calls `found` for each occurrence, with its edges added to the frame's.
    #[inline]
    pub fn run<H: Host>(
        &self,
        host: &H,
        frame: &mut Frame,
        seed: Option<EdgeId>,
        found: &mut dyn FnMut(&mut Frame) -> Flow,
    ) -> Flow {
        let base = frame.edges.len();
        (0..self.atoms).for_each(|_| frame.edges.push(UNMATCHED));
        let mut run = Run { host, base, first_rival: if self.overlaps { base } else { 0 }, found };
        let flow = match (seed, self.operations.split_first()) {
            (Some(edge), Some((Operation::Lookup(lookup), rest))) => {
                run.try_edge(lookup, edge, rest, frame)
            }
            _ => run.proceed(&self.operations, frame),
        };
        frame.edges.truncate(base);
        flow
    }
}

impl Lookup {
    fn new(pattern: &Pattern, index: usize, bound: &mut [bool]) -> Lookup {
        let atom = &pattern.atoms[index];
        let positions = |wanted: &dyn Fn(&Expr) -> bool| {
            (0..atom.terms.len()).filter(|&at| wanted(&atom.terms[at])).map(|at| at as u8).collect()
        };
        let joined: Vec<_> = positions(&|term| term.as_var().is_some_and(|&it| bound[it]));
        let values = positions(&|term| matches!(term, Expr::Value(value) if *value != Term::ANY));
        let indexed = if joined.is_empty() { values.len() } else { joined.len() };
        let keys = joined.into_iter().chain(values).take(MAX_KEYS).collect();
        Lookup {
            atom: index,
            label: atom.label,
            arguments: arguments(&atom.terms, bound),
            keys,
            indexed,
        }
    }
}

impl Operation {
    fn choosing(condition: &Condition, bound: &mut [bool]) -> Operation {
        match condition {
            Condition::In(var, values) => {
                bound[*var] = true;
                Operation::Choose(*var, values.clone())
            }
            Condition::Row(vars, table) => {
                let terms = Vec::from_iter(vars.iter().copied().map(Expr::Var));
                Operation::ChooseRow(arguments(&terms, bound), Arc::clone(table))
            }
            Condition::Compare(..) => unreachable!("what it compares is bound before it"),
        }
    }
}

fn arguments(terms: &[Expr], bound: &mut [bool]) -> Vec<Argument> {
    let argument = |term: &Expr| match *term {
        Expr::Var(var) if std::mem::replace(&mut bound[var], true) => Argument::Compare(var),
        Expr::Var(var) => Argument::Bind(var),
        Expr::Value(value) => Argument::Value(value),
        Expr::Computed(..) => unreachable!("the resolver refuses a computed term in a pattern"),
    };
    terms.iter().map(argument).collect()
}

/// Whether the terms fit. Even if not, some variables may have been given theirs.
#[inline(always)]
fn bind(arguments: &[Argument], terms: &[Term], binding: &mut [Term]) -> bool {
    for (argument, &term) in arguments.iter().zip(terms) {
        match *argument {
            Argument::Bind(var) => binding[var] = term,
            Argument::Compare(var) if binding[var] == term => {}
            Argument::Value(value) if value == term => {}
            Argument::Compare(_) | Argument::Value(_) => return false,
        }
    }
    true
}

/// Higher for an atom that fewer edges should fit.
fn selectivity(atom: &Atom, bound: &[bool]) -> (bool, usize, usize) {
    let joined = atom.variables().filter(|&var| bound[var]).count();
    let values = atom.terms.len() - atom.variables().count();
    (joined + values == atom.terms.len(), joined, values)
}

struct Run<'a, H> {
    host: &'a H,
    base: usize,
    /// From here on, the frame's edges cannot be used again.
    first_rival: usize,
    found: &'a mut dyn FnMut(&mut Frame) -> Flow,
}

impl<H: Host> Run<'_, H> {
    fn proceed(&mut self, mut operations: &[Operation], frame: &mut Frame) -> Flow {
        while let Some((operation, rest)) = operations.split_first() {
            match operation {
                Operation::Check(condition) if self.host.holds(condition, &frame.binding) => {}
                Operation::Check(_) => return Flow::Continue(()),
                Operation::Solve(var, value) => match value.evaluate(&frame.binding) {
                    Some(value) => frame.binding[*var] = value,
                    None => return Flow::Continue(()),
                },
                Operation::Choose(var, values) => {
                    return values.iter().try_for_each(|value| {
                        frame.burn()?;
                        frame.binding[*var] = value;
                        self.proceed(rest, frame)
                    });
                }
                Operation::ChooseRow(arguments, table) => {
                    return table.rows.iter().try_for_each(|row| {
                        frame.burn()?;
                        self.try_terms(arguments, row, rest, frame)
                    });
                }
                Operation::Call(label, arguments) => {
                    return self.call(*label, arguments, rest, frame);
                }
                Operation::Lookup(lookup) => return self.look_up(lookup, rest, frame),
            }
            operations = rest;
        }
        (self.found)(frame)
    }

    #[inline(never)]
    fn call(
        &mut self,
        label: Label,
        arguments: &[Argument],
        rest: &[Operation],
        frame: &mut Frame,
    ) -> Flow {
        let given = |argument: &Argument| match *argument {
            Argument::Value(value) => value,
            Argument::Compare(var) if !arguments.contains(&Argument::Bind(var)) => {
                frame.binding[var]
            }
            Argument::Compare(_) | Argument::Bind(_) => Term::ANY,
        };
        let call = Edge { label, terms: arguments.iter().map(given).collect() };
        self.host.each_answer(call, frame, &mut |terms, frame| {
            self.try_terms(arguments, terms, rest, frame)
        })
    }

    fn try_terms(
        &mut self,
        arguments: &[Argument],
        terms: &[Term],
        rest: &[Operation],
        frame: &mut Frame,
    ) -> Flow {
        if bind(arguments, terms, &mut frame.binding) {
            self.proceed(rest, frame)
        } else {
            Flow::Continue(())
        }
    }

    fn look_up(&mut self, lookup: &Lookup, rest: &[Operation], frame: &mut Frame) -> Flow {
        let (keys, binding) = (&lookup.keys[..], &frame.binding[..]);
        let mut terms = [Term::ANY; MAX_KEYS];
        for (term, &position) in terms.iter_mut().zip(keys) {
            *term = match lookup.arguments[usize::from(position)] {
                Argument::Value(value) => value,
                Argument::Compare(var) | Argument::Bind(var) => binding[var],
            };
        }
        let known = keys.iter().zip(&terms).map(|(&position, &term)| (position.into(), term));
        for edge in self.host.candidates(lookup.label, known) {
            frame.burn()?;
            self.try_edge(lookup, edge, rest, frame)?;
        }
        Flow::Continue(())
    }

    #[inline]
    fn try_edge(
        &mut self,
        lookup: &Lookup,
        edge: EdgeId,
        rest: &[Operation],
        frame: &mut Frame,
    ) -> Flow {
        if !bind(&lookup.arguments, self.host.terms(edge).as_ref(), &mut frame.binding)
            || H::INJECTIVE && frame.edges[self.first_rival..].contains(&edge)
        {
            return Flow::Continue(());
        }
        frame.edges[self.base + lookup.atom] = edge;
        let flow = self.proceed(rest, frame);
        frame.edges[self.base + lookup.atom] = UNMATCHED;
        flow
    }
}
