//! Parses terms, conditions, and the values that may follow `in`.

use std::sync::Arc;

use itertools::Itertools;

use super::lexer::{Cursor, Parsed, Token};
use crate::diagnostic::Diagnostic;
use crate::grammar::draft::Name;
use crate::grammar::{Comparison, Condition, Expr, Function, Named, Operator, Table, Values};
use crate::graph::{Term, Terms};

/// Terms are walked by recursion, so their size is bounded.
const MAX_TERM_TOKENS: usize = 1000;
const COMPARING: u8 = Operator::Compare(Comparison::Equal).precedence();

impl Cursor {
    pub fn conditions(&mut self) -> Parsed<Vec<Condition<Name>>> {
        Ok(self.several(Cursor::condition)?.concat())
    }

    /// Those that `and` joins come apart.
    fn condition(&mut self) -> Parsed<Vec<Condition<Name>>> {
        let start = self.position();
        if self.at_membership() {
            let membership = self.membership()?;
            if !["and", "or"].contains(&self.text()) {
                return Ok(vec![membership]);
            }
            self.rewind(start);
        }
        let term = self.term()?;
        if !term.operator().is_some_and(Operator::is_boolean) {
            return Err(self.no_condition(&term).into());
        }
        Ok(Condition::all_of(term))
    }

    /// The error after a term that has no truth value.
    fn no_condition(&self, term: &Expr<Name>) -> Diagnostic {
        let error = *self.expected_one_of(&["==", "!=", "<", "<=", ">", ">=", "in"]);
        match term.as_var().map(|name| &*name.text) {
            Some("not") => error.help("`not` needs parentheses, as in `not (a < b)`"),
            Some(_) if self.text() == "(" => error.help("an edge or a predicate belongs in `keep`"),
            Some(name) if error.help.is_none() => {
                error.help(format!("a boolean is tested by `{name} == true`"))
            }
            _ => error,
        }
    }

    fn at_membership(&self) -> bool {
        self.token() == Token::Word && self.peek(1).1 == "in"
            || self.text() == "(" && self.peek(1).0 == Token::Word && self.peek(2).1 == ","
    }

    /// `x in …`, or `(x, y) in …`.
    pub fn membership(&mut self) -> Parsed<Condition<Name>> {
        let mut names = self.tuple(|cursor| cursor.variable())?;
        self.expect("in")?;
        let span = self.span();
        let width = match self.set()? {
            Named::Values(values) if names.len() == 1 => {
                return Ok(Condition::In(names.remove(0), values));
            }
            Named::Rows(table) if names.len() == table.width() => {
                return Ok(Condition::Row(names, table));
            }
            Named::Rows(table) => table.width(),
            Named::Values(_) | Named::NodeKind => 1,
        };
        let message = format!(
            "each row here has a length of {width}, but that before `in` has {}",
            names.len()
        );
        Err(Diagnostic::error(&span, message).into())
    }

    pub fn variable(&mut self) -> Parsed<Name> {
        if self.token() == Token::Word {
            self.name("a variable")
        } else {
            Err(self.expected("a variable"))
        }
    }

    /// One item, or several in parentheses.
    fn tuple<T>(&mut self, mut item: impl FnMut(&mut Cursor) -> Parsed<T>) -> Parsed<Vec<T>> {
        if !self.accept("(") {
            return Ok(vec![item(self)?]);
        }
        let items = self.several(item)?;
        self.expect(")").map(|()| items)
    }

    /// A list, a range, or the name of a set.
    pub fn set(&mut self) -> Parsed<Named> {
        if self.accept("[") {
            return self.list();
        } else if self.token() == Token::Word {
            return self.named_set();
        } else if !self.at_integer() {
            return Err(self.expected("a list such as `[1, 2]`, a range such as `0..3`, or a set"));
        }
        let low = self.integer()?;
        self.expect("..")?;
        Ok(Named::Values(Values::Range(low, self.integer()?)))
    }

    fn named_set(&mut self) -> Parsed<Named> {
        let Name { text, span } = self.variable()?;
        match self.vocabulary.get(&text) {
            Some(Named::NodeKind) | None => {
                Err(Diagnostic::error(&span, format!("there is no set `{text}`"))
                    .help("`set NAME = […]` must come before the name is used")
                    .suggest(&text, self.vocabulary.keys().map(String::as_str))
                    .into())
            }
            Some(set) => Ok(set.clone()),
        }
    }

    /// After its `[`.
    fn list(&mut self) -> Parsed<Named> {
        let mut rows: Vec<Terms> = Vec::new();
        self.several(|cursor| {
            let (span, before) = (cursor.span(), rows.len());
            rows.extend(cursor.rows()?);
            match rows[before..].iter().all(|row| row.len() == rows[0].len()) {
                true => Ok(()),
                false => Err(Diagnostic::error(
                    &span,
                    format!("the first row has a length of {}, and this has not", rows[0].len()),
                )
                .into()),
            }
        })?;
        self.expect("]")?;
        Ok(match rows[0].len() {
            1 => Named::Values(Values::List(rows.into_iter().flatten().unique().collect())),
            _ => Named::Rows(Arc::new(Table::new(rows))),
        })
    }

    /// One row, or all of a set that is named.
    fn rows(&mut self) -> Parsed<Vec<Terms>> {
        if self.token() != Token::Word || Term::bool_named(self.text()).is_some() {
            return Ok(vec![self.row()?]);
        }
        let span = self.span();
        match self.named_set()? {
            Named::Values(Values::List(list)) => {
                Ok(list.iter().map(|&it| Terms::from([it])).collect())
            }
            Named::Rows(table) => Ok(table.rows.clone()),
            _ => Err(Diagnostic::error(&span, "a range cannot be part of a list").into()),
        }
    }

    /// A value, or several in parentheses.
    pub fn row(&mut self) -> Parsed<Terms> {
        let value = |cursor: &mut Cursor| match Term::bool_named(cursor.text()) {
            Some(value) => {
                cursor.advance();
                Ok(value)
            }
            None => cursor.value("an integer, a string or a boolean"),
        };
        self.tuple(value).map(Terms::from_vec)
    }

    fn at_integer(&self) -> bool {
        self.token() == Token::Integer || self.text() == "-"
    }

    pub fn value(&mut self, what: &str) -> Parsed<Term> {
        if self.peek(usize::from(self.text() == "-")).0 == Token::Real {
            self.real()
        } else if self.at_integer() {
            self.integer().map(Term::int)
        } else if self.accept("?") {
            Ok(Term::unset())
        } else {
            self.string(what).map(|text| Term::string(&text))
        }
    }

    fn real(&mut self) -> Parsed<Term> {
        let sign = if self.accept("-") { -1.0 } else { 1.0 };
        let value = self.text().parse::<f64>().ok().and_then(|it| Term::real(sign * it));
        let value = value.ok_or_else(|| self.error("this real does not fit in 64 bits"))?;
        self.advance();
        Ok(value)
    }

    pub fn term(&mut self) -> Parsed<Expr<Name>> {
        self.operation(0, self.position())
    }

    /// A term whose operators bind tighter than `precedence`, in the term that began at `start`.
    fn operation(&mut self, precedence: u8, start: usize) -> Parsed<Expr<Name>> {
        let mut has_compared = precedence < COMPARING && self.at_membership();
        let mut term =
            if has_compared { self.membership()?.into_term() } else { self.operand(start)? };
        let is_next = |it: &Operator, cursor: &Cursor| {
            it.precedence() > precedence && it.symbol() == cursor.text()
        };
        while let Some(operator) = Operator::all().find(|it| is_next(it, self)) {
            if has_compared && operator.precedence() >= COMPARING {
                let error = *self.error("comparisons do not chain");
                return Err(error.help("write `a < b and b < c`").into());
            }
            has_compared = operator.is_boolean();
            self.advance();
            term = Expr::binary(operator, term, self.operation(operator.precedence(), start)?);
        }
        if self.text() == "in" {
            return Err(self.error("only a variable can stand before `in`"));
        }
        Ok(term)
    }

    fn operand(&mut self, start: usize) -> Parsed<Expr<Name>> {
        if self.position() - start > MAX_TERM_TOKENS {
            return Err(self.error(format!("a term may have {MAX_TERM_TOKENS} tokens at most")));
        }
        if self.peek(1).1 == "(" && self.accept("not") {
            Ok(self.operand(start)?.equal_to(Term::FALSE))
        } else if self.peek(1).1 == "("
            && let Some(function) = Function::named(self.text())
        {
            self.call(function, start)
        } else if self.accept("(") {
            let inner = self.operation(0, start)?;
            self.expect(")")?;
            Ok(inner)
        } else if self.token() == Token::Word {
            self.name("a term").map(Expr::Var)
        } else {
            self.value("a term").map(Expr::Value)
        }
    }

    fn call(&mut self, function: Function, start: usize) -> Parsed<Expr<Name>> {
        let (name, mut arguments) = (self.name("a function")?, Vec::new());
        self.arguments(|cursor| cursor.operation(0, start).map(|it| arguments.push(it)))?;
        let (wanted, given) = (function.parameters().len(), arguments.len());
        if given != wanted {
            let message = format!("`{}` has an arity of {wanted}, not {given}", name.text);
            return Err(Diagnostic::error(&name.span, message).into());
        }
        Ok(Expr::Computed(Operator::Call(function), arguments.into()))
    }
}
