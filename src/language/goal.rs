//! Parses a goal.

use std::sync::Arc;

use super::items::whole;
use super::lexer::{Cursor, Parsed, Token};
use super::rules::name_of_row;
use crate::diagnostic::{Diagnostic, Error, Result, Source};
use crate::grammar::{Clause, Goal, Grammar, Purpose, RuleId};
use crate::graph::spell_name;

const CONNECTIVES: [&str; 5] = ["and", "feeds", "reaches", "blocked", "disables"];

pub fn parse_goal(text: &str, grammar: &Grammar) -> Result<Goal> {
    let mut cursor = Cursor::new(&Source::new("--goal", text));
    let clauses = clauses(&mut cursor, grammar).map_err(|error| Error::from(*error))?;
    Ok(Goal { text: text.to_owned(), ..Goal::of(grammar, clauses) })
}

fn clauses(cursor: &mut Cursor, grammar: &Grammar) -> Parsed<Vec<Clause>> {
    let mut clauses = vec![clause(cursor, grammar)?];
    while cursor.accept("and") {
        clauses.push(clause(cursor, grammar)?);
    }
    if cursor.token() != Token::End {
        return Err(cursor.expected_one_of(&CONNECTIVES));
    }
    Ok(clauses)
}

fn clause(cursor: &mut Cursor, grammar: &Grammar) -> Parsed<Clause> {
    if cursor.token() == Token::Integer {
        let times = count(cursor)?;
        cursor.expect("times")?;
        return Ok(Clause::Fires { rule: rule(cursor, grammar)?, times });
    }
    let (next, next_text) = cursor.peek(1);
    let names_a_rule = grammar.rule_named("not").is_some()
        && (next == Token::End || CONNECTIVES.contains(&next_text));
    if !names_a_rule && cursor.accept("not") {
        return Ok(Clause::Never(rule(cursor, grammar)?));
    }
    if cursor.peek(1).1 == "leaves" {
        return check(cursor, grammar);
    }
    let first = rule(cursor, grammar)?;
    if cursor.text() == "feeds" {
        let mut chain = vec![first];
        while cursor.accept("feeds") {
            chain.push(rule(cursor, grammar)?);
        }
        Ok(Clause::Feeds(chain))
    } else if cursor.accept("reaches") {
        Ok(Clause::Reaches(first, rule(cursor, grammar)?))
    } else if cursor.accept("disables") {
        Ok(Clause::Disables(first, rule(cursor, grammar)?))
    } else if cursor.accept("blocked") {
        let (span, number, nacs) = (cursor.span(), count(cursor)?, grammar[first].nacs.len());
        if number > nacs {
            let name = &grammar[first].name;
            let message = format!("`{name}` has no `unless` number {number}: it has {nacs}");
            return Err(Diagnostic::error(&span, message).into());
        }
        Ok(Clause::Blocked { rule: first, nac: number - 1 })
    } else {
        Ok(Clause::about(grammar, first))
    }
}

/// `phase leaves Label`.
fn check(cursor: &mut Cursor, grammar: &Grammar) -> Parsed<Clause> {
    let phase = cursor.name("the name of a phase")?;
    cursor.expect("leaves")?;
    let name = cursor.atom()?.as_check_of(&phase.text);
    let checks =
        || grammar.rules.iter().map(|rule| (rule.purpose == Purpose::Check).then_some(&*rule.name));
    let found = checks().position(|it| it == Some(&name));
    found.map(|rule| Clause::about(grammar, rule)).ok_or_else(|| {
        let message = format!("no phase `{}` says that it eliminates that", phase.text);
        Diagnostic::error(&phase.span, message).suggest(&name, checks().flatten()).into()
    })
}

fn count(cursor: &mut Cursor) -> Parsed<usize> {
    let span = cursor.span();
    let count = usize::try_from(cursor.integer()?).ok().filter(|&count| count > 0);
    count.ok_or_else(|| Diagnostic::error(&span, "this number must be 1 or more").into())
}

/// A text that names one rule, as a goal would.
pub fn parse_rule_name(source: &Arc<Source>, grammar: &Grammar) -> Result<RuleId> {
    whole(source, |cursor| rule(cursor, grammar))
}

fn rule(cursor: &mut Cursor, grammar: &Grammar) -> Parsed<RuleId> {
    let mut name = cursor.name("the name of a rule")?;
    let of_rows = format!("{}(", spell_name(&name.text));
    if cursor.text() == "(" {
        name.text = name_of_row(&name.text, &cursor.row()?);
    }
    grammar.rule_named(&name.text).filter(|&it| grammar[it].purpose != Purpose::Check).ok_or_else(
        || {
            let error = Diagnostic::error(&name.span, format!("there is no rule `{}`", name.text));
            let rest = name.span.source.text[name.span.bytes.start..].trim_end();
            let quoted = grammar.rules.iter().find(|rule| rest == rule.name);
            match (quoted, grammar.rules.iter().find(|rule| rule.name.starts_with(&of_rows))) {
                (Some(rule), _) => {
                    error.help(format!("this name needs quotes: {}", rule.spelled()))
                }
                (_, Some(row)) => {
                    error.help(format!("each of its rows is a rule, such as {}", row.spelled()))
                }
                _ => error.suggest(&name.text, grammar.rules.iter().map(|it| it.name.as_str())),
            }
            .into()
        },
    )
}
