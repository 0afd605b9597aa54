//! Parses the blocks of a file into a draft, and goes on after each error.

use std::sync::Arc;

use super::lexer::{Cursor, Parsed, Token};
use crate::diagnostic::{Diagnostic, Error, Result, Source};
use crate::grammar::draft::{Draft, Name, Pattern, Phase, Rule, Start};
use crate::grammar::{Condition, Expr};

const ITEMS: [&str; 7] =
    ["start", "nonterminal", "forbid", "generate", "phase", "include", "syntax"];
const CLAUSES: [&str; 6] = ["take", "keep", "make", "where", "unless", "}"];

/// Reads items up to the next `include`, and returns the path that it names.
pub fn items_until_include(cursor: &mut Cursor, draft: &mut Draft) -> Option<Name> {
    while cursor.token() != Token::End {
        let start = cursor.position();
        match item(cursor, draft) {
            Ok(None) => {}
            Ok(Some(path)) => return Some(path),
            Err(error) => {
                draft.errors.push(*error);
                if cursor.position() == start {
                    cursor.advance();
                }
                while cursor.token() != Token::End && !at_item(cursor) {
                    cursor.advance();
                }
            }
        }
    }
    None
}

fn item(cursor: &mut Cursor, draft: &mut Draft) -> Parsed<Option<Name>> {
    let start = cursor.position();
    if cursor.accept("include") {
        let span = cursor.span();
        return Ok(Some(Name { text: cursor.string("a path in quotes")?, span }));
    } else if cursor.accept("start") {
        draft.starts.push(start_block(cursor)?);
    } else if cursor.accept("nonterminal") {
        draft.nonterminals.extend(cursor.several(|cursor| cursor.name("a label"))?);
    } else if cursor.accept("forbid") {
        draft.forbidden.push(cursor.pattern()?);
    } else if cursor.accept("generate") {
        let rules = rules(cursor, draft)?;
        draft.generating.extend(rules);
    } else if cursor.accept("phase") {
        let phase = phase(cursor, draft)?;
        draft.phases.push(phase);
    } else if cursor.accept("syntax") {
        skip_block(cursor)?;
        draft.syntaxes.push(cursor.text_since(start).replace("\r\n", "\n"));
    } else if at_rule(cursor) {
        let error = *cursor.error("this rule stands outside any block");
        return Err(error.help("put it in `generate { … }` or in `phase NAME { … }`").into());
    } else {
        return Err(cursor.expected_one_of(&ITEMS));
    }
    Ok(None)
}

/// Whether an item seems to begin here. Keywords are also names, so the next token decides.
fn at_item(cursor: &Cursor) -> bool {
    let (next, next_text) = cursor.peek(1);
    ITEMS.contains(&cursor.text())
        && (next_text == "{" && ["start", "generate"].contains(&cursor.text())
            || matches!(next, Token::Word | Token::String) && !CLAUSES.contains(&next_text))
}

fn at_rule(cursor: &Cursor) -> bool {
    cursor.text() == "rule" && cursor.peek(2).1 == "{"
}

fn start_block(cursor: &mut Cursor) -> Parsed<Start> {
    let name = if cursor.text() == "{" { None } else { Some(cursor.name("`{`")?.text) };
    cursor.expect("{")?;
    let atoms = if cursor.text() == "}" { Vec::new() } else { cursor.atoms()? };
    if !cursor.accept("}") {
        return Err(cursor.expected_one_of(&[",", "}"]));
    }
    Ok(Start { name, atoms })
}

fn phase(cursor: &mut Cursor, draft: &mut Draft) -> Parsed<Phase> {
    let name = cursor.name("the name of the phase")?.text;
    let (mut ordered, mut partial) = (false, false);
    while cursor.text() != "{" {
        match cursor.text() {
            "ordered" => ordered = true,
            "partial" => partial = true,
            _ => {
                let error = cursor.expected_one_of(&["ordered", "partial", "{"]);
                if cursor.token() != Token::Word || at_rule(cursor) {
                    return Err(error);
                }
                draft.errors.push(*error);
            }
        }
        cursor.advance();
    }
    Ok(Phase { name, ordered, partial, rules: rules(cursor, draft)? })
}

fn rules(cursor: &mut Cursor, draft: &mut Draft) -> Parsed<Vec<Rule>> {
    cursor.expect("{")?;
    let mut rules = Vec::new();
    while !cursor.accept("}") {
        if cursor.token() == Token::End || at_item(cursor) {
            draft.errors.push(*cursor.expected_one_of(&["rule", "}"]));
            break;
        }
        let start = cursor.position();
        match rule(cursor) {
            Ok(rule) => rules.push(rule),
            Err(error) => {
                draft.errors.push(explained(*error, cursor));
                cursor.rewind(start);
                skip_rule(cursor);
            }
        }
    }
    Ok(rules)
}

fn rule(cursor: &mut Cursor) -> Parsed<Rule> {
    let start = cursor.position();
    if !cursor.accept("rule") {
        return Err(cursor.expected_one_of(&["rule", "}"]));
    }
    let mut rule = Rule::empty(cursor.name("the name of the rule")?);
    cursor.expect("{")?;
    while !cursor.accept("}") {
        if cursor.accept("take") {
            rule.take.extend(cursor.atoms()?);
        } else if cursor.accept("keep") {
            rule.keep.extend(cursor.atoms()?);
        } else if cursor.accept("make") {
            rule.make.extend(cursor.atoms()?);
        } else if cursor.accept("where") {
            rule.conditions.extend(cursor.conditions()?);
        } else if cursor.accept("unless") {
            rule.nacs.push(cursor.pattern()?);
        } else {
            return Err(cursor.expected_one_of(&CLAUSES));
        }
    }
    rule.extent = cursor.span_since(start);
    Ok(rule)
}

/// Where a keyword was just read as a name, the slip lies before the place of the error.
fn explained(error: Diagnostic, cursor: &Cursor) -> Diagnostic {
    let last_two = cursor.position().checked_sub(2).map_or("", |from| cursor.text_since(from));
    match last_two.strip_prefix(',').map(str::trim).filter(|word| CLAUSES.contains(word)) {
        Some(word) => error.help(format!("`{word}` was read as a name: no comma goes before it")),
        None => error,
    }
}

/// Passes a broken rule: up to its closing brace, or to where the next one begins.
fn skip_rule(cursor: &mut Cursor) {
    let mut opened = false;
    loop {
        opened |= cursor.text() == "{";
        let closed = cursor.text() == "}";
        cursor.advance();
        let block_ends = !opened && cursor.text() == "}" && cursor.peek(1).1 != "rule";
        if closed || block_ends || at_rule(cursor) || cursor.token() == Token::End {
            return;
        }
    }
}

fn skip_block(cursor: &mut Cursor) -> Parsed<()> {
    let mut depth = 0;
    while cursor.token() != Token::End {
        if cursor.accept("{") {
            depth += 1;
        } else if cursor.accept("}") {
            if depth <= 1 {
                return Ok(());
            }
            depth -= 1;
        } else {
            cursor.advance();
        }
    }
    Err(cursor.expected("`}` to close the syntax block"))
}

fn whole<T>(source: &Arc<Source>, part: impl FnOnce(&mut Cursor) -> Parsed<T>) -> Result<T> {
    let mut cursor = Cursor::new(source);
    let parsed = part(&mut cursor).and_then(|it| cursor.expect_end("the end").map(|()| it));
    parsed.map_err(|error| Error::from(*error))
}

/// A text that is one term.
pub fn parse_term(source: &Arc<Source>) -> Result<Expr<Name>> {
    whole(source, Cursor::term)
}

/// A text that is what may follow `where`.
pub fn parse_conditions(source: &Arc<Source>) -> Result<Vec<Condition<Name>>> {
    whole(source, Cursor::conditions)
}

/// A text that is what may follow `unless`.
pub fn parse_pattern(source: &Arc<Source>) -> Result<Pattern> {
    whole(source, Cursor::pattern)
}
