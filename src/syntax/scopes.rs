//! Finds the declaration that each name in a text means. Reading needs that, and printing checks it.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::kinds::NodeKind;
use super::template::{Reach, Template};
use crate::grammar::Var;
use crate::graph::Term;

/// It is told of the templates in the order of the text. `T` is what a variable holds.
pub struct Scopes<'a, T> {
    pub declared: Vec<Mention<'a, T>>,
    pub references: Vec<Mention<'a, T>>,
    events: Vec<Event>,
    /// By scope: the declarations that all of it sees. The first is the file.
    hoisted: Vec<Vec<usize>>,
    open_scopes: Vec<usize>,
}

pub struct Mention<'a, T> {
    pub node: T,
    pub template: &'a Template,
    pub var: Var,
    pub is_by_name: bool,
    /// Where it stands in a text that is read.
    pub place: Range<usize>,
}

enum Event {
    Enter(Option<usize>),
    Leave,
    Show(usize),
    Refer(usize),
}

#[derive(Clone, Copy)]
pub enum Meaning {
    Declared(usize),
    /// Two declarations of one scope have the name.
    Either(usize, usize),
    Unknown,
}

impl<'a, T> Mention<'a, T> {
    pub fn kinds(&self) -> &'a [NodeKind] {
        &self.template.variables[self.var].kinds.nodes
    }

    /// What a reference with no name stands for where nothing is declared.
    pub fn otherwise(&self) -> Option<Term> {
        self.template.innermost.iter().find(|it| it.0 == self.var && !self.is_by_name)?.1
    }

    /// A kind of its node that needs no declaration, so that a name is one node in all the text.
    pub fn free_kind(&self, declared_kinds: &[NodeKind]) -> Option<NodeKind> {
        self.kinds().iter().copied().find(|it| self.is_by_name && !declared_kinds.contains(it))
    }
}

impl<'a, T: Copy> Scopes<'a, T> {
    pub fn new() -> Scopes<'a, T> {
        let (declared, references, events) = Default::default();
        Scopes { declared, references, events, hoisted: vec![Vec::new()], open_scopes: vec![0] }
    }

    /// Returns the number of the template's first declaration, which the other calls take.
    pub fn open(&mut self, template: &'a Template, frame: &[T], place: Range<usize>) -> usize {
        let mention = |var: Var| Mention {
            node: frame[var],
            template,
            var,
            is_by_name: false,
            place: place.clone(),
        };
        template.innermost.iter().for_each(|&(var, _)| self.refer(mention(var)));
        let first = self.declared.len();
        for (number, declaration) in (first..).zip(&template.declarations) {
            self.declared.push(mention(declaration.var));
            match declaration.reach {
                Reach::Scope => {
                    self.hoisted[*self.open_scopes.last().expect("the file is open")].push(number)
                }
                Reach::Everywhere => self.hoisted[0].push(number),
                Reach::Onward | Reach::Holes(_) => {}
            }
        }
        if template.is_scope {
            self.open_scopes.push(self.hoisted.len());
            self.events.push(Event::Enter(Some(self.hoisted.len())));
            self.hoisted.push(Vec::new());
        }
        first
    }

    pub fn close(&mut self, template: &Template, first: usize) {
        if template.is_scope {
            self.open_scopes.pop();
            self.leave();
        }
        let onward = (first..).zip(&template.declarations).filter(|it| it.1.reach == Reach::Onward);
        self.events.extend(onward.map(|(number, _)| Event::Show(number)));
    }

    /// Whether [`Scopes::leave`] must follow the hole.
    pub fn enter_hole(&mut self, template: &Template, first: usize, var: Var) -> bool {
        let mut has_entered = false;
        for (number, declaration) in (first..).zip(&template.declarations) {
            if matches!(&declaration.reach, Reach::Holes(holes) if holes.contains(&var)) {
                self.events.extend((!has_entered).then_some(Event::Enter(None)));
                self.events.push(Event::Show(number));
                has_entered = true;
            }
        }
        has_entered
    }

    pub fn leave(&mut self) {
        self.events.push(Event::Leave);
    }

    pub fn refer(&mut self, mention: Mention<'a, T>) {
        self.events.push(Event::Refer(self.references.len()));
        self.references.push(mention);
    }

    /// By reference, given the name of each declaration and of each reference that has one.
    pub fn resolve<'n>(
        &self,
        declared_name: impl Fn(usize) -> Option<&'n str>,
        used_name: impl Fn(usize) -> &'n str,
    ) -> Vec<Meaning> {
        let mut visible = Visible::default();
        let show = |visible: &mut Visible<'n>, number: usize, scope| {
            let names = [None].into_iter().chain(declared_name(number).map(Some));
            for key in itertools::iproduct!(names, self.declared[number].kinds().iter().copied()) {
                visible.show(key, number, scope);
            }
        };
        self.hoisted[0].iter().for_each(|&number| show(&mut visible, number, Some(0)));
        let (mut meanings, mut marks) = (Vec::with_capacity(self.references.len()), Vec::new());
        for event in &self.events {
            match *event {
                Event::Enter(scope) => {
                    marks.push(visible.keys.len());
                    let hoisted = scope.iter().flat_map(|&scope| &self.hoisted[scope]);
                    hoisted.for_each(|&number| show(&mut visible, number, scope));
                }
                Event::Leave => visible.hide_from(marks.pop().expect("a scope was entered")),
                Event::Show(number) => show(&mut visible, number, None),
                Event::Refer(number) => {
                    let reference = &self.references[number];
                    let name = reference.is_by_name.then(|| used_name(number));
                    meanings.push(visible.meaning(name, reference.kinds()));
                }
            }
        }
        meanings
    }
}

type Key<'n> = (Option<&'n str>, NodeKind);

#[derive(Default)]
struct Visible<'n> {
    /// The nearest is last.
    by_key: FxHashMap<Key<'n>, Vec<Entry>>,
    keys: Vec<Key<'n>>,
}

struct Entry {
    age: usize,
    declaration: usize,
    hoisted_to: Option<usize>,
}

impl<'n> Visible<'n> {
    fn show(&mut self, key: Key<'n>, declaration: usize, hoisted_to: Option<usize>) {
        self.by_key.entry(key).or_default().push(Entry {
            age: self.keys.len(),
            declaration,
            hoisted_to,
        });
        self.keys.push(key);
    }

    fn hide_from(&mut self, mark: usize) {
        for key in self.keys.drain(mark..) {
            self.by_key.get_mut(&key).and_then(Vec::pop);
        }
    }

    fn meaning(&self, name: Option<&'n str>, kinds: &[NodeKind]) -> Meaning {
        let stacks = kinds.iter().filter_map(|&kind| self.by_key.get(&(name, kind)));
        match stacks.max_by_key(|stack| stack.last().map(|it| it.age)).map(Vec::as_slice) {
            Some([.., a, b]) if a.hoisted_to.is_some() && a.hoisted_to == b.hoisted_to => {
                Meaning::Either(a.declaration, b.declaration)
            }
            Some([.., nearest]) => Meaning::Declared(nearest.declaration),
            _ => Meaning::Unknown,
        }
    }
}
