//! Answers predicates from the top down, with a table for each call, so that cycles end.
//!
//! Recursion goes through a list of pending calls and not through the stack, as a chain of scopes
//! may be long.

use std::cell::{Cell, RefCell};

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::definitions::Definitions;
use super::{Flow, Frame, Host};
use crate::graph::{Edge, EdgeId, Label, Term, Terms};

/// A host together with all that its predicates say. The host must not change meanwhile.
pub struct Deriving<'a, H> {
    definitions: &'a Definitions,
    host: &'a H,
    tables: RefCell<IndexMap<Edge, Table, FxBuildHasher>>,
    pending: RefCell<Vec<usize>>,
    /// The table whose cases are being matched.
    asker: Cell<Option<(usize, Label)>>,
}

#[derive(Default)]
struct Table {
    answers: IndexSet<Terms, FxBuildHasher>,
    /// The tables of its group that have read it since it last grew.
    readers: SmallVec<usize, 2>,
    is_pending: bool,
}

impl<'a, H: Host> Deriving<'a, H> {
    pub fn new(definitions: &'a Definitions, host: &'a H) -> Self {
        let (tables, pending, asker) = Default::default();
        Deriving { definitions, host, tables, pending, asker }
    }

    fn queue(&self, table: usize) {
        if !std::mem::replace(&mut self.tables.borrow_mut()[table].is_pending, true) {
            self.pending.borrow_mut().push(table);
        }
    }

    /// Fills the table, and all of its group that it reads.
    fn complete(&self, table: usize, fuel: &mut u64) -> Flow {
        let (outer, waiting) = (self.asker.get(), self.pending.borrow().len());
        self.queue(table);
        while self.pending.borrow().len() > waiting {
            let table = self.pending.borrow_mut().pop().expect("there are some");
            let call = self.tables.borrow().get_index(table).expect("it was made").0.clone();
            self.tables.borrow_mut()[table].is_pending = false;
            self.asker.set(Some((table, call.label)));
            let heads = self.definitions.derive(self, &call, fuel);
            self.asker.set(outer);
            let Some(heads) = heads else { return Flow::Break(()) };
            self.add(table, heads).into_iter().for_each(|reader| self.queue(reader));
        }
        Flow::Continue(())
    }

    /// Returns those that must read the table again.
    fn add(&self, table: usize, heads: Vec<Terms>) -> SmallVec<usize, 2> {
        let Table { answers, readers, .. } = &mut self.tables.borrow_mut()[table];
        let count = answers.len();
        answers.extend(heads);
        if answers.len() > count { std::mem::take(readers) } else { SmallVec::new() }
    }
}

impl<H: Host> Host for Deriving<'_, H> {
    const INJECTIVE: bool = H::INJECTIVE;

    #[inline]
    fn candidates(
        &self,
        label: Label,
        known: impl Iterator<Item = (usize, Term)>,
    ) -> impl Iterator<Item = EdgeId> {
        let mut known = known.peekable();
        if self.asker.get().is_some() {
            self.host.note_lookup(label, known.peek().copied());
        }
        self.host.candidates(label, known)
    }

    #[inline]
    fn terms(&self, edge: EdgeId) -> impl AsRef<[Term]> {
        self.host.terms(edge)
    }

    fn each_answer(
        &self,
        call: Edge,
        frame: &mut Frame,
        found: &mut dyn FnMut(&[Term], &mut Frame) -> Flow,
    ) -> Flow {
        let asker =
            self.asker.get().filter(|it| self.definitions.are_in_one_group(it.1, call.label));
        let (table, is_new) = {
            let mut tables = self.tables.borrow_mut();
            let (count, entry) = (tables.len(), tables.entry(call));
            let table = entry.index();
            entry.or_default().readers.extend(asker.map(|(asker, _)| asker));
            (table, table == count)
        };
        match asker {
            Some(_) if is_new => self.queue(table),
            None if is_new => self.complete(table, &mut frame.fuel)?,
            _ => {}
        }
        frame.burn()?;
        let answer = |nth| self.tables.borrow()[table].answers.get_index(nth).cloned();
        (0..).map_while(answer).try_for_each(|terms| {
            frame.burn()?;
            found(&terms, frame)
        })
    }
}
