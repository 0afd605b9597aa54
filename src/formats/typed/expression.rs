//! Parses the attribute expressions of AGG, which are Java, and of GROOVE, which are much like it.

use logos::Logos;

use super::operations::Built;
use super::{Sort, Typed, binary, call, unary};
use crate::formats::reading::unsupported;
use crate::grammar::{Expr, Function, Operator};
use crate::graph::Term;
use crate::language::unquote;

#[derive(Logos, Clone, Copy, PartialEq)]
#[logos(skip r"\s+")]
enum Token {
    #[regex(r"[\p{XID_Start}_$][\p{XID_Continue}$]*")]
    Word,
    #[regex("[0-9]+[lL]?")]
    Integer,
    #[regex(r"[0-9]*\.[0-9]+([eE][+-]?[0-9]+)?[dD]?")]
    Real,
    #[regex(r#""([^"\\]|\\.)*""#)]
    String,
    #[regex(r"[-+*/%<>!&|(),.:]|[=!<>]=|&&|\|\|")]
    Symbol,
    Other,
}

/// A variable, or a field such as `int:node.count`.
pub struct Reference<'a> {
    pub sort: Option<Sort>,
    pub owner: Option<&'a str>,
    pub name: &'a str,
}

/// Terms are walked by recursion.
const MAX_TOKENS: usize = 500;
/// Loosest first.
const OPERATORS: [&[&str]; 6] = [
    &["||", "|"],
    &["&&", "&"],
    &["==", "!="],
    &["<", "<=", ">", ">="],
    &["+", "-"],
    &["*", "/", "%"],
];

pub fn parse_expression(text: &str, resolve: &mut dyn FnMut(Reference) -> Built) -> Built {
    let lexed = Token::lexer(text).spanned().take(MAX_TOKENS + 1);
    let tokens: Vec<_> = lexed.map(|(it, at)| (it.unwrap_or(Token::Other), &text[at])).collect();
    if tokens.len() > MAX_TOKENS {
        return Err(unsupported(format_args!("an expression of more than {MAX_TOKENS} tokens")));
    }
    let mut parser = Parser { text, tokens: &tokens, resolve };
    let whole = parser.operation(0)?;
    if !parser.tokens.is_empty() {
        return Err(parser.unreadable());
    }
    // Java tells how far two strings are apart, and the rule language only which comes first.
    let is_order = |it: &&Expr<_>| it.operator() == Some(Operator::Call(Function::Compare));
    let is_sign_test = |it: &&Expr<_>| match it {
        Expr::Computed(Operator::Compare(_), sides) => {
            sides.contains(&Expr::Value(Term::int(0))) && sides.iter().any(|it| is_order(&it))
        }
        _ => false,
    };
    if whole.term.parts().filter(is_order).count() > whole.term.parts().filter(is_sign_test).count()
    {
        return Err(unsupported("a `compareTo` that is not compared with 0"));
    }
    Ok(whole)
}

struct Parser<'a> {
    text: &'a str,
    tokens: &'a [(Token, &'a str)],
    resolve: &'a mut dyn FnMut(Reference) -> Built,
}

impl<'a> Parser<'a> {
    fn peek(&self, ahead: usize) -> &'a str {
        self.tokens.get(ahead).map_or("", |it| it.1)
    }

    fn next(&mut self) -> Result<(Token, &'a str), String> {
        self.tokens.split_off_first().copied().ok_or_else(|| self.unreadable())
    }

    fn accept(&mut self, text: &str) -> bool {
        self.peek(0) == text && self.next().is_ok()
    }

    fn unreadable(&self) -> String {
        unsupported(format_args!("the expression `{}`", self.text.trim()))
    }

    fn operation(&mut self, level: usize) -> Built {
        let Some(symbols) = OPERATORS.get(level) else { return self.operand() };
        let mut left = self.operation(level + 1)?;
        while let Some(symbol) = symbols.iter().find(|it| self.accept(it)) {
            left = binary(symbol, left, self.operation(level + 1)?)?;
        }
        Ok(left)
    }

    fn operand(&mut self) -> Built {
        if let Some(symbol) = ["-", "!"].into_iter().find(|it| self.accept(it)) {
            return unary(symbol, self.operand()?);
        }
        let mut operand = self.primary()?;
        while self.accept(".") {
            let name = self.next()?.1;
            operand = call(name, [vec![operand], self.arguments()?].concat())?;
        }
        Ok(operand)
    }

    fn primary(&mut self) -> Built {
        let sort = Sort::named(self.peek(0)).filter(|_| self.peek(1) == ":");
        if sort.is_some() {
            self.tokens = &self.tokens[2..];
        }
        let value = match self.next()? {
            (Token::Integer, text) => text.trim_end_matches(['l', 'L']).parse().ok().map(Term::int),
            (Token::Real, text) => {
                text.trim_end_matches(['d', 'D']).parse().ok().and_then(Term::real)
            }
            (Token::String, text) => unquote(text).map(|it| Term::string(&it)),
            (Token::Word, word @ ("true" | "false")) => Term::bool_named(word),
            (Token::Word, name) if self.peek(0) == "(" => return call(name, self.arguments()?),
            (Token::Word, name) => return self.reference(name, sort),
            (_, "(") => {
                let inner = self.operation(0)?;
                return if self.accept(")") { Ok(inner) } else { Err(self.unreadable()) };
            }
            _ => None,
        };
        value.map(Typed::constant).ok_or_else(|| self.unreadable())
    }

    fn reference(&mut self, first: &'a str, sort: Option<Sort>) -> Built {
        let has_owner = self.peek(2) != "(" && self.accept(".");
        let (owner, name) = if has_owner { (Some(first), self.next()?.1) } else { (None, first) };
        (self.resolve)(Reference { sort, owner, name })
    }

    fn arguments(&mut self) -> Result<Vec<Typed>, String> {
        let mut arguments = Vec::new();
        let mut opener = "(";
        while self.accept(opener) && self.peek(0) != ")" {
            arguments.push(self.operation(0)?);
            opener = ",";
        }
        if self.accept(")") { Ok(arguments) } else { Err(self.unreadable()) }
    }
}

impl Sort {
    /// As GROOVE calls it.
    pub fn named(name: &str) -> Option<Sort> {
        [Sort::Int, Sort::Real, Sort::Str, Sort::Bool].into_iter().find(|it| it.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Sort::Int => "int",
            Sort::Real => "real",
            Sort::Str => "string",
            Sort::Bool => "bool",
        }
    }
}
