//! Parses a template: its edges, and the clauses after its text.

use super::{Parser, checks, keyword};
use crate::diagnostic::{Diagnostic, Span};
use crate::grammar::draft::{self, Name};
use crate::grammar::{Atom, Condition, Expr, Var};
use crate::graph::{Label, Term};
use crate::language::{Cursor, Parsed, Token};
use crate::syntax::kinds::Kinds;
use crate::syntax::template::{
    ATOMIC, Declaration, Form, Level, Naming, PLAIN, Part, Reach, Template, Variable,
};

const MAX_LEVEL: Level = 1_000_000;

impl Parser<'_> {
    pub fn template(&mut self, cursor: &mut Cursor, form: Form) -> Parsed<Template> {
        let mut template = Template::empty(cursor.span(), form, Vec::new());
        if keyword(cursor, "any") {
            template.subject =
                Some(Expr::Var(self.variable(&mut template, &cursor.variable()?.text)));
            if cursor.accept("with") {
                self.edges(cursor, &mut template)?;
            }
        } else if self.at_value(cursor) {
            if form == PLAIN {
                let error = cursor.error("a template for a value stands in a form");
                return Err(error
                    .help("write `form NAME { … }`, and ask for it by `{x:NAME}`")
                    .into());
            }
            template.subject = cursor.row()?.first().map(|&value| Expr::Value(value));
        } else {
            self.edges(cursor, &mut template)?;
            template.subject = template.atoms[0].terms.first().cloned();
            if template.subject.is_none() {
                let error = Diagnostic::error(
                    &template.span,
                    "a template prints the first term of its first edge, and this has none",
                );
                return Err(error.help("a group can print it, as in `[Done: \"done\"]`").into());
            }
        }
        tests(cursor, &mut template)?;
        self.body(cursor, template)
    }

    fn at_value(&self, cursor: &Cursor) -> bool {
        match cursor.token() {
            Token::String => cursor.peek(1).1 == "=",
            token => {
                token == Token::Integer
                    || cursor.text() == "-"
                    || Term::bool_named(cursor.text()).is_some()
            }
        }
    }

    pub fn file(&mut self, cursor: &mut Cursor) -> Parsed<Template> {
        let mut template = Template::empty(cursor.span(), PLAIN, Vec::new());
        cursor.expect("file")?;
        if cursor.text() != "=" {
            self.edges(cursor, &mut template)?;
            tests(cursor, &mut template)?;
        }
        // A start node that no lasting edge holds can still be printed, as the root.
        for start in self.grammar.starts.iter().map(|it| &it.graph).filter(|it| it.nodes.len() == 1)
        {
            if template.variables.is_empty() {
                let var = self.variable(&mut template, &start.nodes[0]);
                for edge in &start.edges {
                    let holding =
                        edge.terms.iter().enumerate().filter(|it| it.1.as_node().is_some());
                    holding.for_each(|(at, _)| {
                        template.narrow(var, self.signatures.at(edge.label, at))
                    });
                }
            }
        }
        self.body(cursor, template)
    }

    fn body(&mut self, cursor: &mut Cursor, mut template: Template) -> Parsed<Template> {
        if !cursor.accept("=") {
            return Err(cursor.expected_one_of(&[",", "if", "="]));
        }
        template.parts = self.parts(cursor, &template, 0)?;
        clauses(cursor, &mut template)?;
        self.errors.extend(checks::unprinted(&template, 0));
        Ok(template)
    }

    pub fn edges(&mut self, cursor: &mut Cursor, template: &mut Template) -> Parsed<()> {
        if !matches!(cursor.token(), Token::Word | Token::String) {
            return Err(cursor.expected("a template, such as `Add(e, l, r) = \"{l} + {r}\"`"));
        }
        for draft::Atom { label: name, terms } in cursor.atoms()? {
            let label = self
                .label(&name)
                .unwrap_or_else(|| Label::new("", terms.len().min(Label::MAX_ARITY)));
            if label.arity() != terms.len() {
                let message = format!(
                    "`{}` has an arity of {}, not {}",
                    name.text,
                    label.arity(),
                    terms.len()
                );
                return Err(Diagnostic::error(&name.span, message).into());
            }
            let term = |(position, term): (usize, &Expr<Name>)| {
                let kinds = self.signatures.at(label, position);
                let value = match term {
                    Expr::Value(value) => *value,
                    Expr::Var(Name { text, .. }) => match Term::bool_named(text) {
                        Some(value) => value,
                        None => {
                            let var = self.variable(template, text);
                            template.narrow(var, kinds);
                            return Ok(Expr::Var(var));
                        }
                    },
                    Expr::Computed(..) => return Err("a template cannot compute a term".to_owned()),
                };
                let slot = self.grammar.declarations.slots(label).get(position);
                match slot.filter(|slot| !slot.admits(value)) {
                    Some(slot) => Err(format!(
                        "{value} cannot be the `{}` of `{label}` ({})",
                        slot.name,
                        slot.kind_names()
                    )),
                    None => Ok(Expr::Value(value)),
                }
            };
            let terms: Result<_, _> = terms.iter().enumerate().map(term).collect();
            let terms = terms.map_err(|message| Diagnostic::error(&name.span, message))?;
            template.atoms.push(Atom { label, terms, span: name.span });
        }
        Ok(())
    }

    fn variable(&self, template: &mut Template, name: &str) -> Var {
        let known = template.variables.iter().position(|it| it.name == name && name != "_");
        known.unwrap_or_else(|| {
            let kinds = self.signatures.anything.clone();
            template.variables.push(Variable { name: name.to_owned(), kinds, is_implied: false });
            template.variables.len() - 1
        })
    }
}

impl Template {
    pub(super) fn empty(span: Span, form: Form, variables: Vec<Variable>) -> Template {
        let (subject, atoms, tests, parts, declarations, innermost, members, types) =
            Default::default();
        Template {
            span,
            form,
            subject,
            atoms,
            tests,
            variables,
            parts,
            level: ATOMIC,
            is_scope: false,
            declarations,
            innermost,
            members,
            types,
        }
    }

    pub(super) fn var(&self, Name { text, span }: &Name) -> Parsed<Var> {
        let names = || self.variables.iter().map(|it| it.name.as_str());
        names().position(|it| it == text && it != "_").ok_or_else(|| {
            let error = Diagnostic::error(span, format!("the template has no variable `{text}`"));
            Box::new(error.suggest(text, names()))
        })
    }

    pub(super) fn var_at(&self, cursor: &mut Cursor) -> Parsed<Var> {
        self.var(&cursor.variable()?)
    }

    fn narrow(&mut self, var: Var, kinds: &Kinds) {
        self.variables[var].kinds = self.variables[var].kinds.meet(kinds);
    }
}

pub fn tests(cursor: &mut Cursor, template: &mut Template) -> Parsed<()> {
    if !cursor.accept("if") {
        return Ok(());
    }
    let tests = cursor.several(|cursor| {
        let refusal = cursor.error("a template can only test `x in …`");
        match (cursor.peek(1).1 == "in").then(|| cursor.membership()).transpose()? {
            Some(Condition::In(name, values)) => Ok((template.var(&name)?, values)),
            _ => Err(refusal),
        }
    })?;
    for (var, values) in tests {
        template.variables[var].kinds = Kinds::of_values(&values);
        template.tests.push((var, values));
    }
    Ok(())
}

pub fn clauses(cursor: &mut Cursor, template: &mut Template) -> Parsed<()> {
    loop {
        if let Some(side) = ["left", "right", "none"].into_iter().find(|it| keyword(cursor, it)) {
            precedence(template, side, level(cursor)?);
        } else if keyword(cursor, "scope") {
            template.is_scope = true;
        } else if keyword(cursor, "declares") {
            let declaration = declaration(cursor, template)?;
            template.declarations.push(declaration);
        } else if keyword(cursor, "finds") {
            template.members.push(pair(cursor, template, "in")?);
        } else if keyword(cursor, "types") {
            template.types.push(pair(cursor, template, "as")?);
        } else if keyword(cursor, "innermost") {
            let var = template.var_at(cursor)?;
            let otherwise = keyword(cursor, "or").then(|| cursor.row()).transpose()?;
            template.innermost.push((var, otherwise.map(|row| row[0])));
        } else {
            return Ok(());
        }
    }
}

fn pair(cursor: &mut Cursor, template: &Template, word: &str) -> Parsed<(Var, Var)> {
    let first = template.var_at(cursor)?;
    cursor.expect(word)?;
    Ok((first, template.var_at(cursor)?))
}

fn level(cursor: &mut Cursor) -> Parsed<Level> {
    let level = cursor.text().parse().ok().filter(|&it| it <= MAX_LEVEL);
    let level =
        level.ok_or_else(|| cursor.expected(&format!("a precedence from 0 to {MAX_LEVEL}")))?;
    cursor.advance();
    Ok(level)
}

/// Only a hole at an end of the text can be torn apart by an operator outside.
fn precedence(template: &mut Template, side: &str, level: Level) {
    template.level = level;
    let last = template.parts.len().saturating_sub(1);
    for (at, end) in [(0, "left"), (last, "right")] {
        if let Some(Part::Hole(hole)) = template.parts.get_mut(at) {
            hole.level.get_or_insert(level + Level::from(side != end));
        }
    }
}

fn declaration(cursor: &mut Cursor, template: &Template) -> Parsed<Declaration> {
    let var = template.var_at(cursor)?;
    let naming = if keyword(cursor, "as") {
        Naming::As(template.var_at(cursor)?)
    } else if keyword(cursor, "like") {
        Naming::Like(template.var_at(cursor)?)
    } else {
        Naming::MadeUp
    };
    let hole = |cursor: &mut Cursor| {
        let refusal = cursor.error("this is no hole of the template itself");
        let var = template.var_at(cursor)?;
        template.holes().any(|it| it.var == var).then_some(var).ok_or(refusal)
    };
    let reach = if keyword(cursor, "in") {
        Reach::Holes(cursor.several(hole)?)
    } else if keyword(cursor, "onward") {
        Reach::Onward
    } else if keyword(cursor, "everywhere") {
        Reach::Everywhere
    } else {
        Reach::Scope
    };
    Ok(Declaration { var, naming, reach })
}
