//! Finds the declaration that each name in a text means. Reading needs that, and printing checks it.

mod visible;

use std::hash::Hash;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::kinds::NodeKind;
use super::template::{Definition, Reach, Template};
use crate::grammar::Var;
use crate::graph::Term;
use visible::Visible;

/// It is told of the templates in the order of the text. `T` is what a variable holds.
pub struct Scopes<'a, T> {
    pub declared: Vec<Mention<'a, T>>,
    pub references: Vec<Mention<'a, T>>,
    events: Vec<Event<T>>,
    /// By scope: the declarations that all of it sees. The first is the file.
    hoisted: Vec<Vec<usize>>,
    open_scopes: Vec<usize>,
    /// By node: the scope of the template that declares it.
    own_scopes: FxHashMap<T, usize>,
    /// By node: another whose members it has.
    types: FxHashMap<T, T>,
}

pub struct Mention<'a, T> {
    pub node: T,
    pub template: &'a Template,
    pub var: Var,
    pub is_by_name: bool,
    /// Where it stands in a text that is read.
    pub place: Range<usize>,
}

enum Event<T> {
    Enter(Option<usize>),
    Leave,
    Show(usize),
    /// With the node of which it names a member.
    Refer(usize, Option<T>),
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

    /// The variable among whose members the name is looked up.
    pub fn owner(&self) -> Option<Var> {
        self.template.members.iter().find(|it| it.0 == self.var && self.is_by_name).map(|it| it.1)
    }

    /// What a reference with no name stands for where nothing is declared.
    pub fn otherwise(&self) -> Option<Term> {
        self.template.innermost.iter().find(|it| it.0 == self.var && !self.is_by_name)?.1
    }

    /// A kind of its node that needs no declaration, so that a name is one node in all the text.
    pub fn free_kind(&self, declared_kinds: &[NodeKind]) -> Option<NodeKind> {
        self.kinds()
            .iter()
            .copied()
            .find(|it| self.is_by_name && self.owner().is_none() && !declared_kinds.contains(it))
    }
}

impl<'a, T: Copy + Eq + Hash> Scopes<'a, T> {
    pub fn new() -> Scopes<'a, T> {
        let (declared, references, events, own_scopes, types) = Default::default();
        Scopes {
            declared,
            references,
            events,
            hoisted: vec![Vec::new()],
            open_scopes: vec![0],
            own_scopes,
            types,
        }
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
        template.innermost.iter().for_each(|&(var, _)| self.refer(mention(var), frame));
        self.types.extend(template.types.iter().map(|&(node, other)| (frame[node], frame[other])));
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
            let declared = template.declarations.iter().map(|it| frame[it.var]);
            self.own_scopes.extend(declared.map(|node| (node, self.hoisted.len())));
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

    pub fn refer(&mut self, mention: Mention<'a, T>, frame: &[T]) {
        let owner = mention.owner().map(|var| frame[var]);
        self.events.push(Event::Refer(self.references.len(), owner));
        self.references.push(mention);
    }

    /// By reference, given the name of each declaration and of each reference that has one.
    pub fn resolve<'n>(
        &self,
        definition: &Definition,
        declared_name: impl Fn(usize) -> Option<&'n str>,
        used_name: impl Fn(usize) -> &'n str,
    ) -> Vec<Meaning> {
        let show = |visible: &mut Visible<'n>, number: usize, scope| {
            visible.show(
                number,
                declared_name(number).map(|it| definition.folded(it)),
                self.declared[number].kinds(),
                scope,
            );
        };
        let show_hoisted = |visible: &mut Visible<'n>, scope: usize| {
            self.hoisted[scope].iter().for_each(|&number| show(visible, number, Some(scope)));
        };
        let look_up = |visible: &Visible<'n>, number: usize| {
            let reference = &self.references[number];
            visible.meaning(
                reference.is_by_name.then(|| definition.folded(used_name(number))),
                reference.kinds(),
            )
        };
        let (mut visible, mut marks, mut members) = (Visible::default(), Vec::new(), Vec::new());
        let mut meanings = vec![Meaning::Unknown; self.references.len()];
        show_hoisted(&mut visible, 0);
        for event in &self.events {
            match *event {
                Event::Enter(scope) => {
                    marks.push(visible.mark());
                    scope.iter().for_each(|&scope| show_hoisted(&mut visible, scope));
                }
                Event::Leave => visible.hide_from(marks.pop().expect("a scope was entered")),
                Event::Show(number) => show(&mut visible, number, None),
                Event::Refer(number, None) => meanings[number] = look_up(&visible, number),
                Event::Refer(number, Some(owner)) => members.push((number, owner)),
            }
        }
        if members.is_empty() {
            return meanings;
        }
        // Members come last, since a type may be named after its use.
        let (mut links, mut insides) = (self.types.clone(), FxHashMap::default());
        links.extend(meanings.iter().enumerate().filter_map(|(number, it)| self.link(number, *it)));
        for (number, owner) in members {
            let Some(scope) = self.scope_of(owner, &links) else { continue };
            let inside = insides.entry(scope).or_insert_with(|| {
                let mut inside = Visible::default();
                show_hoisted(&mut inside, scope);
                inside
            });
            meanings[number] = look_up(inside, number);
            links.extend(self.link(number, meanings[number]));
        }
        meanings
    }

    /// While a text is read, a reference and its declaration are still two.
    fn link(&self, reference: usize, meaning: Meaning) -> Option<(T, T)> {
        let Meaning::Declared(declaration) = meaning else { return None };
        Some((self.references[reference].node, self.declared[declaration].node))
            .filter(|(from, to)| from != to)
    }

    /// Where its members are declared. The links may run in a circle.
    fn scope_of(&self, node: T, links: &FxHashMap<T, T>) -> Option<usize> {
        let chain = std::iter::successors(Some(node), |it| links.get(it).copied());
        self.own_scopes.get(&chain.take(links.len() + 1).last()?).copied()
    }
}
