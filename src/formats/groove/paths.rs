//! The expressions that an edge of a rule may have for a label, such as `next.-owner` or `?x[a,b]`.

use logos::Logos;

use super::aspects::{Edge, LITERAL};
use super::labels::{LabelKind, Labels};
use crate::formats::gxl::vocabulary::unsupported;
use crate::formats::lower::not_all;
use crate::formats::xml::Checked;
use crate::grammar::draft::{Atom, Name, Pattern, Rule};
use crate::grammar::{Comparison, Condition, Expr, Values};
use crate::graph::Term;

#[derive(Clone)]
pub enum Path<'a> {
    Label(LabelKind, &'a str),
    Wildcard(Wildcard<'a>),
    /// `=`.
    Same,
    Not(Box<Path<'a>>),
    Inverse(Box<Path<'a>>),
    /// Once or more.
    Repeat(Box<Path<'a>>),
    Sequence(Box<[Path<'a>; 2]>),
    Choice(Box<[Path<'a>; 2]>),
}

#[derive(Clone)]
pub struct Wildcard<'a> {
    pub kind: LabelKind,
    pub name: Option<&'a str>,
    labels: Vec<&'a str>,
    /// Whether the label must be none of `labels`.
    excludes: bool,
}

#[derive(Logos, Clone, Copy, PartialEq)]
#[logos(skip r"\s+")]
enum Token {
    #[regex(r"[\p{XID_Continue}$#][\p{XID_Continue}$-]*")]
    Word,
    #[regex(r"'[^'\\]*'")]
    Quoted,
    #[regex(r"[-.|*+?!=(){}\[\],^:]")]
    Symbol,
}

/// Paths are walked by recursion.
const MAX_TOKENS: usize = 200;

impl<'a> Path<'a> {
    pub fn of(edge: &Edge<'a>) -> Checked<Path<'a>> {
        let (kind, text) = (LabelKind::of(&edge.label), edge.label.text);
        if edge.label.kind == LITERAL
            || !text.starts_with('-') && !text.contains(|it| ".|*+?!=(){}'".contains(it))
        {
            return Ok(Path::Label(kind, text));
        }
        let tokens = Token::lexer(text).spanned().map(|(it, at)| Some((it.ok()?, &text[at])));
        let path = tokens.collect::<Option<Vec<_>>>().filter(|it| it.len() <= MAX_TOKENS).and_then(
            |tokens| {
                let mut parser = Parser { tokens: &tokens, kind };
                parser.choice().filter(|_| parser.tokens.is_empty())
            },
        );
        path.ok_or_else(|| unsupported(edge.element, &format!("the label `{text}`")))
    }

    pub fn has_named_wildcard(&self) -> bool {
        match self {
            Path::Label(..) | Path::Same => false,
            Path::Wildcard(it) => it.name.is_some(),
            Path::Not(inner) | Path::Inverse(inner) | Path::Repeat(inner) => {
                inner.has_named_wildcard()
            }
            Path::Sequence(both) | Path::Choice(both) => both.iter().any(Path::has_named_wildcard),
        }
    }

    /// A call that holds between the ends of each such path. It adds the cases, named after `rule`.
    pub fn call(
        &self,
        ends: [Expr<Name>; 2],
        rule: &Name,
        labels: &Labels,
        cases: &mut Vec<Rule>,
    ) -> Atom {
        let [a, b, c] = ["a", "b", "c"].map(|it| rule.renamed(it));
        let between = |from: &Name, to: &Name| [from, to].map(|it| Expr::Var(it.clone()));
        let mut call = |path: &Path, from, to| path.call(between(from, to), rule, labels, cases);
        let case = |to: &Name, keep| Rule {
            keep,
            ..Rule::case(Atom { label: rule.clone(), terms: between(&a, to).into() })
        };
        let end = |kind| if kind == LabelKind::Edge { &b } else { &a };
        let mut own = match self {
            Path::Label(kind, text) => {
                vec![case(end(*kind), vec![labels.atom((*kind, text), between(&a, &b), rule)])]
            }
            Path::Wildcard(it) => {
                let atom = it.kind.atom(between(&a, &b), c.clone().into(), rule);
                vec![Rule {
                    conditions: Vec::from_iter(it.guard(&c)),
                    ..case(end(it.kind), vec![atom])
                }]
            }
            Path::Same => vec![case(&a, vec![labels.mark(&a)])],
            Path::Not(inner) => {
                let (nacs, same) =
                    (vec![Pattern::of([call(inner, &a, &b)])], call(&Path::Same, &b, &b));
                vec![Rule { nacs, ..case(&b, vec![labels.mark(&a), same]) }]
            }
            Path::Inverse(inner) => vec![case(&b, vec![call(inner, &b, &a)])],
            Path::Repeat(inner) => {
                let step = call(inner, &a, &b);
                let rest = Atom { label: rule.clone(), terms: between(&b, &c).into() };
                vec![case(&b, vec![step.clone()]), case(&c, vec![step, rest])]
            }
            Path::Sequence(both) => {
                vec![case(&c, vec![call(&both[0], &a, &b), call(&both[1], &b, &c)])]
            }
            Path::Choice(both) => both.iter().map(|it| case(&b, vec![call(it, &a, &b)])).collect(),
        };
        // Only now is its number known, so far the rule's name stands for it.
        let label = rule.renamed(format!("path {} of {}", cases.len() + 1, rule.text));
        for case in &mut own {
            let recursive =
                case.keep.iter_mut().skip(1).filter(|_| matches!(self, Path::Repeat(_)));
            recursive.chain(&mut case.make).for_each(|it| it.label = label.clone());
            case.name = label.clone();
        }
        cases.extend(own);
        Atom { label, terms: ends.into() }
    }
}

impl Wildcard<'_> {
    pub fn guard(&self, label: &Name) -> Option<Condition<Name>> {
        let values = self.labels.iter().map(|it| Term::string(it));
        let differs =
            |it| Condition::Compare(Comparison::NotEqual, label.clone().into(), Expr::Value(it));
        match (self.labels.is_empty(), self.excludes) {
            (true, _) => None,
            (_, true) => Some(not_all([not_all(values.map(differs))])),
            (_, false) => Some(Condition::In(
                label.clone(),
                Values::List(itertools::Itertools::unique(values).collect()),
            )),
        }
    }
}

struct Parser<'t, 'a> {
    tokens: &'t [(Token, &'a str)],
    /// That of a label with no prefix of its own.
    kind: LabelKind,
}

impl<'a> Parser<'_, 'a> {
    fn accept(&mut self, symbol: &str) -> bool {
        self.tokens.first() == Some(&(Token::Symbol, symbol))
            && self.tokens.split_off_first().is_some()
    }

    fn word(&mut self) -> Option<&'a str> {
        let (token, text) = *self.tokens.first().filter(|it| it.0 != Token::Symbol)?;
        self.tokens = &self.tokens[1..];
        Some(if token == Token::Quoted { text.trim_matches('\'') } else { text })
    }

    fn choice(&mut self) -> Option<Path<'a>> {
        if self.accept("!") {
            return Some(Path::Not(self.choice()?.into()));
        }
        let first = self.sequence()?;
        Some(if self.accept("|") { Path::Choice([first, self.choice()?].into()) } else { first })
    }

    fn sequence(&mut self) -> Option<Path<'a>> {
        let mut first = self.operand()?;
        while let Some(symbol) = ["+", "*"].into_iter().find(|it| self.accept(it)) {
            first = Path::Repeat(first.into());
            first = if symbol == "*" { Path::Choice([Path::Same, first].into()) } else { first };
        }
        Some(if self.accept(".") {
            Path::Sequence([first, self.sequence()?].into())
        } else {
            first
        })
    }

    fn operand(&mut self) -> Option<Path<'a>> {
        if let Some((_, close)) = [("(", ")"), ("{", "}")].into_iter().find(|it| self.accept(it.0))
        {
            return self.choice().filter(|_| self.accept(close));
        } else if self.accept("-") {
            return Some(Path::Inverse(self.operand()?.into()));
        } else if self.accept("=") {
            return Some(Path::Same);
        }
        let (kind, rest) = match self.tokens {
            [(_, "type"), (_, ":"), rest @ ..] => (LabelKind::Type, rest),
            [(_, "flag"), (_, ":"), rest @ ..] => (LabelKind::Flag, rest),
            all => (self.kind, all),
        };
        self.tokens = rest;
        if !self.accept("?") {
            return Some(Path::Label(kind, self.word()?));
        }
        let mut wildcard =
            Wildcard { kind, name: self.word(), labels: Vec::new(), excludes: false };
        if self.accept("[") {
            wildcard.excludes = self.accept("^");
            while wildcard.labels.is_empty() || self.accept(",") {
                wildcard.labels.push(self.word()?);
            }
            self.accept("]").then_some(())?;
        }
        Some(Path::Wildcard(wildcard))
    }
}
