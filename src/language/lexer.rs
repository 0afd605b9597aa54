//! Tokens, and a cursor over them that words its own errors.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use logos::Logos;

use crate::diagnostic::{Diagnostic, Source, Span};
use crate::grammar::Vocabulary;
use crate::grammar::draft::Name;

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
// Files that were joined carry their byte order marks in the middle.
#[logos(skip r"[\s\u{feff}]+")]
#[logos(skip(r"//[^\r\n]*", allow_greedy = true))]
pub enum Token {
    #[regex(r"[\p{XID_Start}_]\p{XID_Continue}*")]
    Word,
    #[regex("[0-9]+")]
    Integer,
    #[regex(r"[0-9]+\.[0-9]+([eE][+-]?[0-9]+)?")]
    Real,
    #[regex(r#""([^"\\\r\n]|\\[^\r\n])*""#)]
    String,
    #[regex(r#""([^"\\\r\n]|\\[^\r\n])*"#)]
    OpenString,
    #[regex(r"[{}()\[\],+\-*/%<>=:|?]|[+\-*/]\.|==|!=|<=|>=|<<|>>|\+\+|\.\.")]
    Symbol,
    Stray,
    End,
}

/// The text that a [`Token::String`] stands for, if JSON allows it.
pub fn unquote(literal: &str) -> Option<Cow<'_, str>> {
    if !literal.bytes().any(|byte| matches!(byte, ..b' ' | b'\\')) {
        return Some(literal[1..literal.len() - 1].into());
    }
    // JSON wants a tab escaped, but people type it.
    serde_json::from_str(&literal.replace('\t', "\\t")).ok().map(Cow::Owned)
}

/// Boxed, so that the parser's results stay small.
pub type Parsed<T> = Result<T, Box<Diagnostic>>;

/// The furthest that [`Cursor::peek`] looks.
const LOOKAHEAD: usize = 2;
const TOKENS_AT_ONCE: usize = 256;

pub struct Cursor {
    source: Arc<Source>,
    /// The part of the source that is read.
    bytes: Range<usize>,
    /// Those lexed so far. The last of all is [`Token::End`].
    tokens: Vec<(Token, Range<usize>)>,
    at: usize,
    /// The sets and kinds of node that have been declared so far.
    pub vocabulary: Vocabulary,
}

impl Cursor {
    pub fn new(source: &Arc<Source>) -> Cursor {
        Cursor::within(&source.whole())
    }

    pub fn within(span: &Span) -> Cursor {
        let mut cursor = Cursor {
            source: Arc::clone(&span.source),
            bytes: span.bytes.clone(),
            tokens: Vec::new(),
            at: 0,
            vocabulary: Vocabulary::new(),
        };
        cursor.lex_more();
        cursor
    }

    fn lex_more(&mut self) {
        let Range { start, end } = self.bytes;
        let end_of = |tokens: &[(Token, Range<usize>)]| tokens.last().map_or(start, |it| it.1.end);
        let mut lexer = Token::lexer(&self.source.text[..end]);
        lexer.bump(end_of(&self.tokens));
        for _ in 0..TOKENS_AT_ONCE {
            let Some(token) = lexer.next() else {
                let end = end_of(&self.tokens);
                return self.tokens.push((Token::End, end..end));
            };
            self.tokens.push((token.unwrap_or(Token::Stray), lexer.span()));
        }
    }

    /// Frees the tokens that were passed. Earlier positions mean nothing afterwards.
    pub fn forget(&mut self) {
        if self.at >= TOKENS_AT_ONCE {
            self.tokens.drain(..std::mem::take(&mut self.at));
        }
    }

    pub fn token(&self) -> Token {
        self.tokens[self.at].0
    }

    pub fn text(&self) -> &str {
        self.peek(0).1
    }

    /// The token `ahead` places on, and its text.
    pub fn peek(&self, ahead: usize) -> (Token, &str) {
        let (token, bytes) = &self.tokens[(self.at + ahead).min(self.tokens.len() - 1)];
        (*token, &self.source.text[bytes.clone()])
    }

    pub fn span(&self) -> Span {
        self.source.span(self.tokens[self.at].1.clone())
    }

    pub fn position(&self) -> usize {
        self.at
    }

    pub fn rewind(&mut self, position: usize) {
        self.at = position;
    }

    /// The source from the token at `position` to the last one that was passed.
    pub fn text_since(&self, position: usize) -> &str {
        &self.source.text[self.span_since(position).bytes]
    }

    pub fn span_since(&self, position: usize) -> Span {
        self.source.span(self.tokens[position].1.start..self.tokens[self.at - 1].1.end)
    }

    pub fn advance(&mut self) {
        self.at += usize::from(self.token() != Token::End);
        if self.at + LOOKAHEAD >= self.tokens.len() && self.peek(LOOKAHEAD).0 != Token::End {
            self.lex_more();
        }
    }

    #[inline]
    pub fn accept(&mut self, text: &str) -> bool {
        let found = self.source.text.as_bytes()[self.tokens[self.at].1.clone()] == *text.as_bytes();
        if found {
            self.advance();
        }
        found
    }

    pub fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.accept(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    pub fn expect_end(&self, otherwise: &str) -> Parsed<()> {
        if self.token() == Token::End { Ok(()) } else { Err(self.expected(otherwise)) }
    }

    pub fn expected(&self, what: &str) -> Box<Diagnostic> {
        let mut error = self.error(match self.token() {
            Token::End => format!("expected {what}, but the text ends here"),
            Token::OpenString => "this string has no closing quote on its line".to_owned(),
            _ => format!("expected {what}, found `{}`", self.text()),
        });
        error.help = self.habit().map(str::to_owned);
        error
    }

    /// Advice on a token that other languages would have allowed.
    fn habit(&self) -> Option<&'static str> {
        match (self.text(), self.peek(1).1) {
            ("'" | "‘" | "“" | "„", _) => {
                Some("a string stands in straight double quotes: \"x\"")
            }
            ("#", _) | ("/", "*") => Some("a comment begins with `//`"),
            ("&", "&") | ("|", "|") | ("!", _) => {
                Some("conditions are joined by `and`, `or` and `not (…)`")
            }
            (";", _) => Some("only white space stands between clauses, and between rules"),
            _ => None,
        }
    }

    /// The error for a place where one of some keywords must stand.
    pub fn expected_one_of(&self, words: &[&str]) -> Box<Diagnostic> {
        let (last, others) = words.split_last().expect("there is a word to expect");
        let error = *self.expected(&format!("`{}` or `{last}`", others.join("`, `")));
        let keywords = words.iter().copied().filter(|word| word.len() > 1);
        Box::new(error.suggest(self.text(), keywords))
    }

    pub fn error(&self, message: impl Into<String>) -> Box<Diagnostic> {
        Box::new(Diagnostic::error(&self.span(), message))
    }

    pub fn string(&mut self, what: &str) -> Parsed<String> {
        if self.token() != Token::String {
            return Err(self.expected(what));
        }
        let text = unquote(self.text()).map(Cow::into_owned).ok_or_else(|| {
            self.error("this string holds an escape or a character that JSON lacks")
        })?;
        self.advance();
        Ok(text)
    }

    /// A word, or a string that stands for one.
    pub fn name(&mut self, what: &str) -> Parsed<Name> {
        let span = self.span();
        if self.token() != Token::Word {
            return Ok(Name { text: self.string(what)?, span });
        }
        let text = self.text().to_owned();
        self.advance();
        Ok(Name { text, span })
    }

    pub fn integer(&mut self) -> Parsed<i64> {
        let sign = if self.accept("-") { -1 } else { 1 };
        if self.token() != Token::Integer {
            return Err(self.expected("an integer"));
        }
        let value = self.text().parse::<i128>().ok().and_then(|it| (sign * it).try_into().ok());
        let value = value.ok_or_else(|| self.error("this integer does not fit in 64 bits"))?;
        self.advance();
        Ok(value)
    }

    /// One item or more, with commas between them.
    pub fn several<T>(&mut self, mut item: impl FnMut(&mut Cursor) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.accept(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }
}
