//! The context-free grammar that the templates of a syntax amount to.

use std::sync::Arc;

use indexmap::IndexSet;

use super::lookahead::Lookahead;
use super::tokens::{Terminal, literals};
use crate::grammar::{Expr, Var};
use crate::graph::Term;
use crate::syntax::kinds::{Kinds, ValueKind};
use crate::syntax::strings::Quoting;
use crate::syntax::template::{
    ATOMIC, Definition, Form, Hole, Level, Part, Repeat, Style, Template,
};

/// An index into [`Productions::symbols`]: a production, read up to there.
pub type Dot = u32;

#[derive(Default)]
pub struct Productions {
    /// Those of all productions in a row, each with the number of its production.
    pub symbols: Vec<(Symbol, usize)>,
    /// The last is that of the whole text.
    pub all: Vec<Production>,
    pub by_nonterminal: Vec<Vec<usize>>,
    pub terminals: IndexSet<Terminal>,
    pub lookahead: Lookahead,
}

pub struct Production {
    pub nonterminal: usize,
    pub level: Level,
    pub first: Dot,
    pub sense: Sense,
}

#[derive(Clone, Copy)]
pub enum Symbol {
    Terminal(usize),
    Call(Call),
    End,
}

#[derive(Clone, Copy)]
pub struct Call {
    pub nonterminal: usize,
    pub level: Level,
    /// Whether its text must be empty, or must not.
    pub is_empty: Option<bool>,
    /// The variable that it gives a term to.
    pub hole: Option<Var>,
}

/// What a production adds to the graph.
pub enum Sense {
    Nothing,
    /// For a member of a list, with the variable that counts them and its first value.
    Template(Arc<Template>, Option<(Var, i64)>),
    Constant(Term),
    Integer,
    /// With the kinds that the string must be of.
    Text(Quoting, Kinds),
    Name,
}

/// What a hole can hold.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Filling {
    style: Style,
    kinds: Kinds,
    /// For a string with no marks of its own.
    until: Option<Terminal>,
}

struct Builder<'d> {
    definition: &'d Definition,
    productions: Productions,
    /// By nonterminal. One that is only part of a template has its own number here.
    fillings: IndexSet<Result<Filling, usize>>,
}

impl Productions {
    pub fn of(definition: &Definition) -> Productions {
        let mut builder =
            Builder { definition, productions: Productions::default(), fillings: IndexSet::new() };
        let (whole, file) = (builder.part_of_a_template(), builder.part_of_a_template());
        builder.add_template(file, definition.file(), None, None);
        let mut next = 0;
        while let Some(filling) = builder.fillings.get_index(next).cloned() {
            filling.iter().for_each(|filling| builder.add_filling(next, filling));
            next += 1;
        }
        let symbols = vec![Call::to(file).into(), builder.terminal(Terminal::End)];
        builder.add(whole, ATOMIC, Sense::Nothing, symbols);
        let mut productions = builder.productions;
        productions.drop_the_barren();
        Productions { lookahead: Lookahead::of(&productions), ..productions }
    }

    /// Such as a block of statements in place of an expression, which `any` would allow.
    fn drop_the_barren(&mut self) {
        let mut fertile = vec![Vec::new(); self.by_nonterminal.len()];
        loop {
            let ends = |symbol: &Symbol| !matches!(symbol, Symbol::Call(it) if Vec::is_empty(&fertile[it.nonterminal]));
            let is_fertile = |&production: &usize| {
                let symbols = self.symbols[self.all[production].first as usize..].iter();
                symbols.take_while(|it| it.1 == production).all(|it| ends(&it.0))
            };
            let of = |all: &Vec<usize>| all.iter().copied().filter(is_fertile).collect();
            let more: Vec<Vec<usize>> = self.by_nonterminal.iter().map(of).collect();
            if more == fertile {
                return self.by_nonterminal = fertile;
            }
            fertile = more;
        }
    }

    pub fn symbol(&self, dot: Dot) -> Symbol {
        self.symbols[dot as usize].0
    }

    pub fn at(&self, dot: Dot) -> &Production {
        &self.all[self.symbols[dot as usize].1]
    }
}

impl Call {
    fn to(nonterminal: usize) -> Call {
        Call { nonterminal, level: 0, is_empty: None, hole: None }
    }

    fn with_text(self, has_text: bool) -> Symbol {
        Call { is_empty: Some(!has_text), ..self }.into()
    }

    pub fn takes(self, production: &Production, is_empty: bool) -> bool {
        self.nonterminal == production.nonterminal
            && self.level <= production.level
            && self.is_empty != Some(!is_empty)
    }
}

impl From<Call> for Symbol {
    fn from(call: Call) -> Symbol {
        Symbol::Call(call)
    }
}

impl Builder<'_> {
    fn nonterminal(&mut self, filling: Result<Filling, usize>) -> usize {
        let number = self.fillings.insert_full(filling).0;
        self.productions.by_nonterminal.resize(self.fillings.len(), Vec::new());
        number
    }

    fn part_of_a_template(&mut self) -> usize {
        self.nonterminal(Err(self.fillings.len()))
    }

    fn terminal(&mut self, terminal: Terminal) -> Symbol {
        Symbol::Terminal(self.productions.terminals.insert_full(terminal).0)
    }

    fn literals(&mut self, text: &str, hole_follows: bool) -> Vec<Symbol> {
        literals(text, hole_follows, self.definition)
            .into_iter()
            .map(|it| self.terminal(it))
            .collect()
    }

    fn add(&mut self, nonterminal: usize, level: Level, sense: Sense, symbols: Vec<Symbol>) {
        let Productions { symbols: row, all, by_nonterminal, .. } = &mut self.productions;
        let (number, first) = (all.len(), row.len() as Dot);
        by_nonterminal[nonterminal].push(number);
        all.push(Production { nonterminal, level, first, sense });
        row.extend(symbols.into_iter().chain([Symbol::End]).map(|symbol| (symbol, number)));
    }

    fn add_token(&mut self, nonterminal: usize, sense: Sense, terminal: Terminal) {
        let symbols = vec![self.terminal(terminal)];
        self.add(nonterminal, ATOMIC, sense, symbols);
    }

    fn add_filling(&mut self, nonterminal: usize, Filling { style, kinds, until }: &Filling) {
        match *style {
            Style::Quoted(quoting) => {
                let terminal = until.clone().unwrap_or(Terminal::Quoted(quoting));
                self.add_token(nonterminal, Sense::Text(quoting, kinds.clone()), terminal);
            }
            Style::Name if !kinds.nodes.is_empty() => {
                self.add_token(nonterminal, Sense::Name, Terminal::Name);
                self.add_values(
                    nonterminal,
                    kinds.values.iter().filter(|&&it| it != ValueKind::Text),
                );
            }
            Style::Name => self.add_values(nonterminal, kinds.values.iter()),
            Style::Form(form) => self.add_form(nonterminal, form, kinds),
        }
    }

    fn add_values<'k>(&mut self, nonterminal: usize, kinds: impl Iterator<Item = &'k ValueKind>) {
        for &kind in kinds {
            match kind {
                ValueKind::Integer(low, high) => {
                    self.add_token(nonterminal, Sense::Integer, Terminal::Integer(low, high))
                }
                ValueKind::QuotedText => {}
                ValueKind::Text => {
                    let kinds = Kinds { nodes: Vec::new(), values: vec![kind] };
                    self.add_token(nonterminal, Sense::Text(Quoting::Raw, kinds), Terminal::Name);
                }
                ValueKind::Exactly(value) => {
                    let text = value.text().expect("it is no node");
                    let may_run_on = text.chars().count() == 1 && self.definition.joins_holes();
                    let symbols = self.literals(&text, may_run_on);
                    self.add(nonterminal, ATOMIC, Sense::Constant(value), symbols);
                }
            }
        }
    }

    fn add_form(&mut self, nonterminal: usize, form: Form, kinds: &Kinds) {
        let definition = self.definition;
        let spells_values = definition.spells_values(form);
        let mut left = kinds.clone();
        if !spells_values {
            self.add_values(nonterminal, std::mem::take(&mut left.values).iter());
        }
        let mut has_operators = false;
        for template in definition.of_form(form) {
            let subject = match template.subject {
                Some(Expr::Var(var)) => Some((var, left.meet(&template.variables[var].kinds))),
                Some(Expr::Value(value)) if left.admits_value(value) => None,
                _ => continue,
            };
            if subject.as_ref().is_none_or(|(_, kinds)| *kinds != Kinds::default()) {
                self.add_template(nonterminal, template, subject.as_ref(), None);
                has_operators |= template.level != ATOMIC;
            }
        }
        if has_operators {
            let [open, close] = definition.brackets().map(|it| self.literals(it, false));
            self.add(
                nonterminal,
                ATOMIC,
                Sense::Nothing,
                [open, vec![Call::to(nonterminal).into()], close].concat(),
            );
        }
    }

    /// `subject` says which kinds the hole that asks for the template allows.
    fn add_template(
        &mut self,
        nonterminal: usize,
        template: &Arc<Template>,
        subject: Option<&(Var, Kinds)>,
        order: Option<(Var, i64)>,
    ) {
        let symbols = self.symbols(&template.parts, template, subject);
        self.add(
            nonterminal,
            template.level,
            Sense::Template(Arc::clone(template), order),
            symbols,
        );
    }

    fn symbols(
        &mut self,
        parts: &[Part],
        template: &Template,
        subject: Option<&(Var, Kinds)>,
    ) -> Vec<Symbol> {
        let (mut symbols, mut eaten) = (Vec::new(), 0);
        for (at, part) in parts.iter().enumerate() {
            let (before, after) = (&parts[..at], &parts[at + 1..]);
            match part {
                Part::Break { .. } => {}
                Part::Text(text) => {
                    let hole_follows = matches!(after.first(), Some(Part::Hole(_)));
                    symbols
                        .extend(self.literals(&text[std::mem::take(&mut eaten)..], hole_follows));
                }
                Part::Hole(hole) => {
                    let until = until(hole, before, after);
                    eaten = until.as_ref().and(next_letter(after)).map_or(0, char::len_utf8);
                    symbols.push(self.call(hole, template, subject, until).into());
                }
                Part::Optional(before, hole, after) => {
                    let (optional, call) = (
                        self.part_of_a_template(),
                        self.call(hole, template, subject, until(hole, &[], &[])),
                    );
                    let [before, after] =
                        [before, after].map(|it| self.symbols(it, template, subject));
                    self.add(
                        optional,
                        ATOMIC,
                        Sense::Nothing,
                        [before, vec![call.with_text(true)], after].concat(),
                    );
                    self.add(optional, ATOMIC, Sense::Nothing, vec![call.with_text(false)]);
                    symbols.push(Call::to(optional).into());
                }
                Part::Group(group, repeat) => {
                    symbols.push(self.group(group, repeat.as_ref(), subject))
                }
            }
        }
        symbols
    }

    fn call(
        &mut self,
        hole: &Hole,
        template: &Template,
        subject: Option<&(Var, Kinds)>,
        until: Option<Terminal>,
    ) -> Call {
        let narrower = subject.filter(|it| it.0 == hole.var).map(|it| &it.1);
        let kinds = narrower.unwrap_or(&template.variables[hole.var].kinds).clone();
        let nonterminal = self.nonterminal(Ok(Filling { style: hole.style, kinds, until }));
        Call { nonterminal, level: hole.level.unwrap_or(0), is_empty: None, hole: Some(hole.var) }
    }

    fn group(
        &mut self,
        group: &Arc<Template>,
        repeat: Option<&Repeat>,
        subject: Option<&(Var, Kinds)>,
    ) -> Symbol {
        let [member, some, any] = [(); 3].map(|()| self.part_of_a_template());
        self.add_template(member, group, subject, repeat.and_then(|it| it.order));
        let member = Call::to(member).with_text(true);
        self.add(some, ATOMIC, Sense::Nothing, vec![member]);
        if let Some(repeat) = repeat {
            let separator = self.symbols(&repeat.separator, group, None);
            self.add(
                some,
                ATOMIC,
                Sense::Nothing,
                [vec![Call::to(some).into()], separator, vec![member]].concat(),
            );
        }
        self.add(any, ATOMIC, Sense::Nothing, Vec::new());
        self.add(any, ATOMIC, Sense::Nothing, vec![Call::to(some).into()]);
        Call::to(any).into()
    }
}

fn next_letter(parts: &[Part]) -> Option<char> {
    if let Some(Part::Text(text)) = parts.first() { text.chars().next() } else { None }
}

fn until(hole: &Hole, before: &[Part], after: &[Part]) -> Option<Terminal> {
    let skips =
        !matches!(before.last(), Some(Part::Text(text)) if !text.ends_with(char::is_whitespace));
    matches!(hole.style, Style::Quoted(quoting) if quoting.mark().is_none())
        .then(|| Terminal::Until { end: next_letter(after).unwrap_or('\n'), skips })
}
