//! Parses the text of a template: strings with holes, and groups in brackets.

use std::sync::Arc;

use itertools::Itertools;

use super::templates::{clauses, tests};
use super::{Parser, at_text, checks, keyword};
use crate::diagnostic::{Diagnostic, Span};
use crate::grammar::draft::Name;
use crate::graph::is_identifier;
use crate::language::{Cursor, Parsed, Token};
use crate::syntax::strings::Quoting;
use crate::syntax::template::{Hole, Level, PLAIN, Part, Repeat, Style, Template};

/// Groups are walked by recursion.
const MAX_DEPTH: usize = 32;

impl Parser<'_> {
    pub fn parts(
        &mut self,
        cursor: &mut Cursor,
        template: &Template,
        depth: usize,
    ) -> Parsed<Vec<Part>> {
        let (mut parts, start) = (Vec::new(), cursor.position());
        loop {
            if at_text(cursor) {
                let span = cursor.span();
                self.add_string(&cursor.string("a string")?, &span, template, &mut parts)?;
            } else if cursor.text() == "[" {
                parts.push(self.group(cursor, template, depth + 1)?);
            } else if cursor.position() == start {
                return Err(cursor.expected("the template's text, in quotes"));
            } else {
                return Ok(parts);
            }
        }
    }

    fn group(&mut self, cursor: &mut Cursor, outer: &Template, depth: usize) -> Parsed<Part> {
        if depth > MAX_DEPTH {
            return Err(cursor.error(format!("groups may be nested {MAX_DEPTH} deep at most")));
        }
        let span = cursor.span();
        cursor.expect("[")?;
        let part = match at_text(cursor) && cursor.peek(1).1 != ":" {
            true => optional(self.parts(cursor, outer, depth)?, &span)?,
            false => self.group_of_edges(cursor, outer, depth)?,
        };
        cursor.expect("]").map(|()| part)
    }

    fn group_of_edges(
        &mut self,
        cursor: &mut Cursor,
        outer: &Template,
        depth: usize,
    ) -> Parsed<Part> {
        let repeats = keyword(cursor, "each");
        let mut group = Template::empty(cursor.span(), outer.form, outer.variables.clone());
        self.edges(cursor, &mut group)?;
        tests(cursor, &mut group)?;
        let mut order = None;
        if repeats && cursor.accept("by") {
            let var = group.var_at(cursor)?;
            order = Some((var, if cursor.accept("from") { cursor.integer()? } else { 0 }));
            group.variables[var].is_implied = true;
        }
        cursor.expect(":")?;
        group.parts = self.parts(cursor, &group, depth)?;
        clauses(cursor, &mut group)?;
        self.errors.extend(checks::unprinted(&group, outer.variables.len()));
        let mut separator = Vec::new();
        if repeats && cursor.accept("sep") {
            add_text(&cursor.string("the separator, in quotes")?, &mut separator);
        }
        if cursor.token() == Token::Word {
            return Err(cursor.expected(if repeats { "`sep` or `]`" } else { "`]`" }));
        }
        Ok(Part::Group(Arc::new(group), repeats.then_some(Repeat { order, separator })))
    }

    /// Braces stand for themselves, unless they hold just a name and its options.
    fn add_string(
        &mut self,
        text: &str,
        span: &Span,
        template: &Template,
        parts: &mut Vec<Part>,
    ) -> Parsed<()> {
        let mut done = 0;
        for (open, _) in text.match_indices('{') {
            let Some((inside, _)) = text[open + 1..].split_once('}') else { break };
            let words = inside.split(':').collect_vec();
            let is_option = |it: &&str| is_identifier(it) || it.parse::<u16>().is_ok();
            if is_identifier(words[0]) && words[1..].iter().all(is_option) {
                add_text(&text[done..open], parts);
                parts.push(Part::Hole(self.hole(
                    &words,
                    within(span, &format!("{{{inside}}}")),
                    template,
                )?));
                done = open + inside.len() + 2;
            }
        }
        add_text(&text[done..], parts);
        Ok(())
    }

    fn hole(&mut self, words: &[&str], span: Span, template: &Template) -> Parsed<Hole> {
        let var = template.var(&Name { text: words[0].to_owned(), span: span.clone() })?;
        let (levels, styles): (Vec<_>, Vec<_>) = words[1..]
            .iter()
            .map(|word| word.parse::<Level>().map_err(|_| self.style(word)))
            .partition_result();
        if levels.len() > 1 || styles.len() > 1 {
            return Err(
                Diagnostic::error(&span, "a hole has one form and one precedence at most").into()
            );
        }
        let style = styles.first().copied().unwrap_or(Style::Form(PLAIN));
        Ok(Hole { var, style, level: levels.first().copied(), span })
    }

    pub fn style(&mut self, name: &str) -> Style {
        match Quoting::NAMES.iter().find(|it| it.0 == name) {
            Some(&(_, quoting)) => Style::Quoted(quoting),
            None if name == "name" => Style::Name,
            None => Style::Form(self.form(name)),
        }
    }
}

fn within(span: &Span, text: &str) -> Span {
    let found = span.text().find(text).map(|at| span.bytes.start + at);
    found.map_or(span.clone(), |at| span.source.span(at..at + text.len()))
}

fn add_text(text: &str, parts: &mut Vec<Part>) {
    for (nth, line) in text.split('\n').enumerate() {
        if nth > 0 {
            let leaves_a_line = parts.pop_if(|it| matches!(it, Part::Break { .. })).is_some();
            parts.push(Part::Break { indent: String::new(), leaves_a_line });
        }
        let mut rest = line;
        if let Some(Part::Break { indent, .. }) = parts.last_mut() {
            rest = line.trim_start_matches([' ', '\t']);
            *indent += &line[..line.len() - rest.len()];
        }
        match parts.last_mut() {
            Some(Part::Text(before)) => *before += rest,
            _ => parts.extend((!rest.is_empty()).then(|| Part::Text(rest.to_owned()))),
        }
    }
}

fn optional(mut before: Vec<Part>, span: &Span) -> Parsed<Part> {
    let others = before.iter().positions(|it| !matches!(it, Part::Text(_) | Part::Break { .. }));
    let after = others.exactly_one().ok().map(|at| before.split_off(at + 1));
    match (after, before.pop()) {
        (Some(after), Some(Part::Hole(hole))) => Ok(Part::Optional(before, hole, after)),
        _ => Err(Diagnostic::error(span, "a group with no edges holds text and exactly one hole")
            .help(
                "it is left out where that hole prints nothing; `[Edge(…): …]` depends on an edge",
            )
            .into()),
    }
}
