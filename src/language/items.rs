//! Parses the blocks of a file into a draft, and goes on after each error.

use std::sync::Arc;

use super::lexer::{Cursor, Parsed, Token};
use super::rules::{CLAUSES, IN_A_BLOCK};
use crate::diagnostic::{Diagnostic, Error, Result, Source};
use crate::grammar::draft::{Atom, Draft, Name, Pattern, Phase, Start};
use crate::grammar::{Condition, Expr};

const ITEMS: [&str; 11] = [
    "start",
    "nonterminal",
    "forbid",
    "generate",
    "phase",
    "include",
    "syntax",
    "label",
    "node",
    "set",
    "predicate",
];

/// Reads items up to the next `include`, and returns the path that it names.
pub fn items_until_include(cursor: &mut Cursor, draft: &mut Draft) -> Option<Name> {
    cursor.vocabulary = std::mem::take(&mut draft.vocabulary);
    let include = items(cursor, draft);
    draft.vocabulary = std::mem::take(&mut cursor.vocabulary);
    include
}

fn items(cursor: &mut Cursor, draft: &mut Draft) -> Option<Name> {
    while cursor.token() != Token::End {
        let start = cursor.position();
        match item(cursor, draft) {
            Ok(None) => {}
            Ok(Some(path)) => return Some(path),
            Err(error) => {
                draft.report(*error);
                draft.lost_names.extend(skip_item(cursor, start));
            }
        }
    }
    None
}

/// Passes the broken item that began at `start`, and returns the names that it may declare.
fn skip_item(cursor: &mut Cursor, start: usize) -> Vec<String> {
    let (error, mut names, mut depth) = (cursor.position(), Vec::new(), 0);
    cursor.rewind(start);
    // The keyword or the comma before a name may be what is missing.
    names.extend(["(", "="].contains(&cursor.peek(1).1).then(|| cursor.text().to_owned()));
    loop {
        depth += isize::from(["(", "[", "{"].contains(&cursor.text()));
        depth -= isize::from([")", "]", "}"].contains(&cursor.text()));
        // `node` is also a kind.
        let is_kind = [":", "|"].contains(&cursor.text());
        cursor.advance();
        let has_ended = cursor.position() >= error && !is_kind && at_item(cursor);
        if has_ended || cursor.token() == Token::End {
            return names;
        }
        let is_name = matches!(cursor.token(), Token::Word | Token::String);
        if is_name && (depth <= 0 || cursor.peek(1).1 == "(") {
            names.push(cursor.text().to_owned());
        }
    }
}

fn item(cursor: &mut Cursor, draft: &mut Draft) -> Parsed<Option<Name>> {
    let start = cursor.position();
    if cursor.accept("include") {
        let span = cursor.span();
        return Ok(Some(Name { text: cursor.string("a path in quotes")?, span }));
    } else if cursor.accept("start") {
        draft.starts.push(start_block(cursor)?);
    } else if cursor.accept("nonterminal") {
        cursor.several(|cursor| nonterminal(cursor, draft))?;
    } else if cursor.accept("label") {
        cursor.several(|cursor| cursor.declaration().map(|it| draft.declarations.push(it)))?;
    } else if cursor.accept("node") {
        cursor.several(Cursor::declare_node_kind)?;
    } else if cursor.accept("set") {
        cursor.declare_set()?;
    } else if cursor.accept("predicate") {
        draft.cases.push(cursor.case()?);
    } else if cursor.accept("forbid") {
        draft.forbid(cursor.pattern()?);
    } else if cursor.accept("generate") {
        let mut block = Phase::default();
        rules(cursor, &mut block, true, draft)?;
        draft.generating.extend(block.rules);
    } else if cursor.accept("phase") {
        let phase = phase(cursor, draft)?;
        draft.phases.push(phase);
    } else if cursor.accept("syntax") {
        skip_block(cursor)?;
        draft.syntaxes.push(cursor.span_since(start));
    } else if cursor.at_rule() {
        let error = *cursor.error("this rule stands outside any block");
        return Err(error.help("put it in `generate { … }` or in `phase NAME { … }`").into());
    } else if cursor.text() == "eliminates" {
        return Err(cursor.error("`eliminates` stands inside its phase, among the rules"));
    } else {
        return Err(cursor.expected_one_of(&ITEMS));
    }
    Ok(None)
}

/// Whether an item seems to begin here. Keywords are also names, so the next token decides.
fn at_item(cursor: &Cursor) -> bool {
    let (next, next_text) = cursor.peek(1);
    let begins_a_block = next_text == "{" && ["start", "generate"].contains(&cursor.text());
    let has_a_name = matches!(next, Token::Word | Token::String) && !CLAUSES.contains(&next_text);
    ITEMS.contains(&cursor.text()) && (begins_a_block || has_a_name)
}

/// With parentheses, it is also declared.
fn nonterminal(cursor: &mut Cursor, draft: &mut Draft) -> Parsed<()> {
    let is_declared = cursor.peek(1).1 == "(";
    let (label, slots) = cursor.declaration()?;
    draft.declarations.extend(is_declared.then(|| (label.clone(), slots)));
    draft.nonterminals.push(label);
    Ok(())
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
    let mut phase = Phase { name, ..Phase::default() };
    while cursor.text() != "{" {
        match cursor.text() {
            "ordered" | "looped" if phase.ordered || phase.looped => {
                draft.errors.push(*cursor.error("a phase is `ordered` or `looped`, and only once"));
            }
            "ordered" => phase.ordered = true,
            "looped" => phase.looped = true,
            "partial" => phase.partial = true,
            _ => {
                let error = cursor.expected_one_of(&["ordered", "looped", "partial", "{"]);
                if cursor.token() != Token::Word || IN_A_BLOCK.contains(&cursor.text()) {
                    return Err(error);
                }
                draft.errors.push(*error);
            }
        }
        cursor.advance();
    }
    rules(cursor, &mut phase, false, draft).map(|()| phase)
}

fn rules(cursor: &mut Cursor, block: &mut Phase, generates: bool, draft: &mut Draft) -> Parsed<()> {
    cursor.expect("{")?;
    while !cursor.accept("}") {
        if cursor.token() == Token::End || at_item(cursor) {
            draft.errors.push(unclosed(cursor));
            break;
        }
        let start = cursor.position();
        let read = match cursor.text() {
            "eliminates" if generates => Err(cursor
                .error("only a phase eliminates labels")
                .help("`forbid` keeps an edge out of the inputs")
                .into()),
            "eliminates" => eliminated(cursor).map(|atoms| block.eliminates.extend(atoms)),
            "group" if cursor.peek(1).1 == "{" => group(cursor, block, generates, draft),
            _ => cursor.rule(generates).map(|rules| block.rules.extend(rules)),
        };
        if let Err(error) = read {
            draft.report(explained(*error, cursor));
            cursor.rewind(start);
            skip_rule(cursor);
        }
    }
    Ok(())
}

fn eliminated(cursor: &mut Cursor) -> Parsed<Vec<Atom>> {
    cursor.expect("eliminates")?;
    let atoms = cursor.atoms()?;
    if cursor.text() == "if" {
        let error = *cursor.error("`eliminates` takes no condition");
        return Err(error.help("a `dead rule` in a later phase can have one").into());
    }
    Ok(atoms)
}

fn group(cursor: &mut Cursor, block: &mut Phase, generates: bool, draft: &mut Draft) -> Parsed<()> {
    let mut inner = Phase::default();
    if !block.ordered && !block.looped {
        // Not read, so that groups cannot nest without end.
        let error =
            *cursor.error("a `group` stands only directly in an `ordered` or `looped` phase");
        draft.errors.push(error);
        return skip_block(cursor);
    }
    cursor.advance();
    rules(cursor, &mut inner, generates, draft)?;
    inner.rules.iter_mut().skip(1).for_each(|rule| rule.joins_previous = true);
    block.rules.append(&mut inner.rules);
    block.eliminates.append(&mut inner.eliminates);
    Ok(())
}

fn unclosed(cursor: &Cursor) -> Diagnostic {
    let error = *cursor.expected_one_of(&["rule", "}"]);
    match cursor.token() {
        Token::End => error,
        _ => error.help(format!("`{}` stands outside any block", cursor.text())),
    }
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
    _ = ["helper", "dead", "probe"].into_iter().any(|word| cursor.accept(word));
    loop {
        opened |= cursor.text() == "{";
        let closed = cursor.text() == "}";
        cursor.advance();
        let block_ends = !opened && cursor.text() == "}" && !IN_A_BLOCK.contains(&cursor.peek(1).1);
        if closed || block_ends || cursor.at_rule() || cursor.token() == Token::End {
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
    Err(cursor.expected("`}` to close the block"))
}

pub fn whole<T>(source: &Arc<Source>, part: impl FnOnce(&mut Cursor) -> Parsed<T>) -> Result<T> {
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

/// Adds a text that is what may follow `forbid`. It may name the draft's sets.
pub fn add_forbidden(source: &Arc<Source>, draft: &mut Draft) {
    let pattern = whole(source, |cursor| {
        cursor.vocabulary = draft.vocabulary.clone();
        cursor.pattern()
    });
    match pattern {
        Ok(pattern) => draft.forbid(pattern),
        Err(error) => draft.errors.extend(error.0),
    }
}
