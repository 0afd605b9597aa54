//! Parses edges, terms and conditions.

use itertools::Itertools;

use super::lexer::{Cursor, Parsed, Token};
use crate::grammar::draft::{Atom, Name, Pattern};
use crate::grammar::{Comparison, Condition, Expr, Operator, Values};
use crate::graph::Term;

/// Terms are walked by recursion, so their size is bounded.
const MAX_TERM_TOKENS: usize = 1000;

impl Cursor {
    pub fn pattern(&mut self) -> Parsed<Pattern> {
        let atoms = self.atoms()?;
        let conditions = if self.accept("if") { self.conditions()? } else { Vec::new() };
        Ok(Pattern { atoms, conditions })
    }

    pub fn atoms(&mut self) -> Parsed<Vec<Atom>> {
        self.several(Cursor::atom)
    }

    pub fn atom(&mut self) -> Parsed<Atom> {
        let label = self.name("an edge")?;
        let mut terms = Vec::new();
        self.arguments(|cursor| cursor.term().map(|term| terms.push(term)))?;
        Ok(Atom { label, terms })
    }

    /// The parentheses after a label, if there are any.
    #[inline]
    pub fn arguments(&mut self, mut term: impl FnMut(&mut Cursor) -> Parsed<()>) -> Parsed<()> {
        if self.accept("(") && !self.accept(")") {
            self.several(&mut term)?;
            if !self.accept(")") {
                return Err(self.expected_one_of(&[",", ")"]));
            }
        }
        Ok(())
    }

    pub fn conditions(&mut self) -> Parsed<Vec<Condition<Name>>> {
        self.several(Cursor::condition)
    }

    fn condition(&mut self) -> Parsed<Condition<Name>> {
        let left = self.term()?;
        if self.text() == "in" {
            let Expr::Var(name) = left else {
                return Err(self.error("only a variable can stand before `in`"));
            };
            self.advance();
            return Ok(Condition::In(name, self.values()?));
        }
        match Comparison::ALL.into_iter().find(|comparison| self.accept(comparison.symbol())) {
            Some(comparison) => Ok(Condition::Compare(comparison, left, self.term()?)),
            None => Err(self.expected_one_of(&["==", "!=", "<", "<=", ">", ">=", "in"])),
        }
    }

    fn values(&mut self) -> Parsed<Values> {
        if self.accept("[") {
            let list = self.several(|cursor| cursor.value("an integer or a string"))?;
            self.expect("]")?;
            return Ok(Values::List(list.into_iter().unique().collect()));
        }
        if !self.at_integer() {
            return Err(self.expected("a list such as `[1, 2]` or a range such as `0..3`"));
        }
        let low = self.integer()?;
        self.expect("..")?;
        Ok(Values::Range(low, self.integer()?))
    }

    fn at_integer(&self) -> bool {
        self.token() == Token::Integer || self.text() == "-"
    }

    pub fn value(&mut self, what: &str) -> Parsed<Term> {
        if self.at_integer() {
            self.integer().map(Term::int)
        } else {
            self.string(what).map(|text| Term::string(&text))
        }
    }

    pub fn term(&mut self) -> Parsed<Expr<Name>> {
        self.operation(0, self.position())
    }

    /// A term whose operators bind tighter than `precedence`, in the term that began at `start`.
    fn operation(&mut self, precedence: u8, start: usize) -> Parsed<Expr<Name>> {
        let mut term = self.operand(start)?;
        while let Some(operator) = Operator::ALL
            .into_iter()
            .find(|operator| operator.precedence() > precedence && self.accept(operator.symbol()))
        {
            term = Expr::binary(operator, term, self.operation(operator.precedence(), start)?);
        }
        Ok(term)
    }

    fn operand(&mut self, start: usize) -> Parsed<Expr<Name>> {
        if self.position() - start > MAX_TERM_TOKENS {
            return Err(self.error(format!("a term may have {MAX_TERM_TOKENS} tokens at most")));
        }
        if self.accept("(") {
            let inner = self.operation(0, start)?;
            self.expect(")")?;
            Ok(inner)
        } else if self.token() == Token::Word {
            self.name("a term").map(Expr::Var)
        } else {
            self.value("a term").map(Expr::Value)
        }
    }
}
