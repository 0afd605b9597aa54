//! Parses the `syntax` blocks of a grammar.

mod checks;
mod parts;
mod templates;

use std::sync::{Arc, OnceLock};

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;

use super::kinds::Signatures;
use super::template::{Definition, Form, PLAIN, Style};
use super::{Syntax, Templates};
use crate::diagnostic::{Diagnostic, Error, Result, Source, Span};
use crate::grammar::Grammar;
use crate::grammar::draft::Name;
use crate::graph::Label;
use crate::language::{Cursor, Parsed, Token};

/// A suite folder holds files with these already.
const TAKEN_EXTENSIONS: [&str; 3] = ["gxl", "ps", "svg"];

/// What all blocks of one name say.
struct Draft {
    span: Span,
    extension: Option<String>,
    is_input: bool,
    is_output: bool,
    uses: Vec<Name>,
    definition: Definition,
}

struct Parser<'g> {
    grammar: &'g Grammar,
    labels: IndexMap<&'static str, Label>,
    signatures: Signatures,
    /// By number.
    forms: IndexSet<String>,
    /// Those that do not stop the parser.
    errors: Vec<Diagnostic>,
}

pub fn syntaxes(grammar: &Grammar) -> Result<Vec<Syntax>> {
    if grammar.syntaxes.is_empty() {
        return Ok(Vec::new());
    }
    let labels = grammar.labels().chain(grammar.declarations.labels.keys().copied());
    let mut parser = Parser {
        grammar,
        labels: labels.map(|label| (label.name(), label)).collect(),
        signatures: Signatures::of(grammar),
        forms: IndexSet::from([String::new()]),
        errors: Vec::new(),
    };
    let mut drafts = IndexMap::new();
    for span in &grammar.syntaxes {
        let mut cursor = Cursor::within(span);
        cursor.vocabulary = grammar.declarations.vocabulary.clone();
        if let Err(error) = parser.block(&mut cursor, &mut drafts) {
            parser.errors.push(*error);
        }
    }
    if parser.errors.is_empty() {
        let (syntaxes, errors): (Vec<_>, Vec<_>) = (0..drafts.len())
            .filter_map(|it| parser.finish(&drafts, it).transpose())
            .partition_result();
        parser.errors.extend(errors.into_iter().map(|it| *it).chain(checks::clash(&syntaxes)));
        if parser.errors.is_empty() {
            return Ok(syntaxes);
        }
    }
    Err(Error(parser.errors))
}

impl Parser<'_> {
    fn block(&mut self, cursor: &mut Cursor, drafts: &mut IndexMap<String, Draft>) -> Parsed<()> {
        cursor.expect("syntax")?;
        let Name { text, span } = cursor.name("the name of the syntax")?;
        let (extension, uses, definition) = Default::default();
        let new = Draft { span, extension, is_input: false, is_output: false, uses, definition };
        let draft = drafts.entry(text).or_insert(new);
        while !cursor.accept("{") {
            if cursor.accept("input") {
                draft.is_input = true;
            } else if cursor.accept("output") {
                draft.is_output = true;
            } else if cursor.token() == Token::String {
                draft.extension = Some(extension_at(cursor)?);
            } else {
                return Err(
                    cursor.expected("`input`, `output`, an extension such as \".calc\", or `{`")
                );
            }
        }
        while !cursor.accept("}") {
            self.item(cursor, draft)?;
        }
        Ok(())
    }

    fn item(&mut self, cursor: &mut Cursor, draft: &mut Draft) -> Parsed<()> {
        let definition = &mut draft.definition;
        if keyword(cursor, "comment") {
            let open = mark(cursor)?;
            definition.comments.push((open, at_text(cursor).then(|| mark(cursor)).transpose()?));
        } else if keyword(cursor, "brackets") {
            definition.brackets = {
                let [open, close] = [mark(cursor)?, mark(cursor)?];
                let gap = |is_a_word| if is_a_word { " " } else { "" };
                let [after, before] = [
                    open.ends_with(char::is_alphanumeric),
                    close.starts_with(char::is_alphanumeric),
                ]
                .map(gap);
                Some([open + after, format!("{before}{close}")])
            };
        } else if keyword(cursor, "caseless") {
            definition.is_caseless = true;
        } else if keyword(cursor, "letters") {
            definition.letters += &mark(cursor)?;
        } else if keyword(cursor, "reserved") {
            definition.reserved.push(cursor.string("some words in quotes")?);
        } else if keyword(cursor, "use") {
            draft.uses.extend(cursor.several(|it| it.name("the name of a syntax"))?);
        } else if keyword(cursor, "ignore") {
            let names = cursor.several(|it| it.name("a label"))?;
            definition.ignored.extend(names.iter().filter_map(|name| self.label(name)));
        } else if cursor.text() == "file" && cursor.peek(1).1 != "(" {
            if definition.file.is_some() {
                return Err(cursor.error("this syntax has a `file` template already"));
            }
            definition.file = Some(Arc::new(self.file(cursor)?));
        } else if keyword(cursor, "form") {
            let Name { text, span } = cursor.name("the name of the form")?;
            let Style::Form(form) = self.style(&text) else {
                return Err(Diagnostic::error(&span, format!("`{text}` is built in")).into());
            };
            cursor.expect("{")?;
            while !cursor.accept("}") {
                definition.templates.push(Arc::new(self.template(cursor, form)?));
            }
        } else {
            definition.templates.push(Arc::new(self.template(cursor, PLAIN)?));
        }
        Ok(())
    }

    fn label(&mut self, name: &Name) -> Option<Label> {
        let label = self.labels.get(name.text.as_str()).copied();
        let error = match label {
            None => {
                Diagnostic::error(&name.span, format!("the grammar has no label `{}`", name.text))
                    .suggest(&name.text, self.labels.keys().copied())
            }
            Some(label) if self.grammar.predicates.group(label).is_some() => Diagnostic::error(
                &name.span,
                format!("`{label}` is a predicate, and a template prints edges"),
            ),
            Some(_) => return label,
        };
        self.errors.push(error);
        None
    }

    /// `None` for one with no extension.
    fn finish(
        &mut self,
        drafts: &IndexMap<String, Draft>,
        number: usize,
    ) -> Parsed<Option<Syntax>> {
        let (name, Draft { span, extension, is_input, is_output, .. }) =
            drafts.get_index(number).expect("it is one of them");
        let mut definition = with_what_it_uses(drafts, number)?;
        let Some(extension) = extension.clone() else {
            let error = Diagnostic::error(span, format!("`{name}` needs a file extension"))
                .help(format!("write `syntax {name} \".{name}\" {{ … }}`"));
            return if *is_input || *is_output { Err(error.into()) } else { Ok(None) };
        };
        if definition.file.is_none() {
            definition.file = Some(Arc::new(self.file(&mut self.usual_file(span)?)?));
        }
        checks::forms_exist(&definition, &self.forms)?;
        let (name, span, productions) = (name.clone(), span.clone(), OnceLock::new());
        let (is_input, is_output) = (*is_input, *is_output);
        let form = super::Form::Templates(Box::new(Templates { span, definition, productions }));
        Ok(Some(Syntax { name, extension, is_input, is_output, form }))
    }

    /// The template that prints the one node of the start graph.
    fn usual_file(&self, syntax: &Span) -> Parsed<Cursor> {
        let starts = self.grammar.starts.iter().map(|start| &start.graph);
        let Some(start) = starts.exactly_one().ok().filter(|it| it.nodes.len() == 1) else {
            let error = Diagnostic::error(syntax, "this syntax needs a `file` template");
            return Err(error
                .help("it says where the text begins, as in `file Program(p) = \"{p}\"`")
                .into());
        };
        let lasting = start.edges.iter().filter(|edge| !self.grammar.is_nonterminal(edge.label));
        let edges = lasting.map(|edge| start.spell(edge)).join(", ");
        let text = format!("file {edges} = \"{{{}}}\"", start.nodes[0]);
        Ok(Cursor::new(&Source::new("the default `file` template", text)))
    }

    fn form(&mut self, name: &str) -> Form {
        self.forms.insert_full(name.to_owned()).0
    }
}

/// Its own templates are tried first, and its own settings win.
fn with_what_it_uses(drafts: &IndexMap<String, Draft>, number: usize) -> Parsed<Definition> {
    let (mut order, mut whole, mut next) = (IndexSet::from([number]), Definition::default(), 0);
    while let Some(&number) = order.get_index(next) {
        let Draft { uses, definition, .. } = &drafts[number];
        for Name { text, span } in uses {
            let unknown = || {
                Diagnostic::error(span, format!("there is no syntax `{text}`"))
                    .suggest(text, drafts.keys().map(String::as_str))
            };
            order.insert(drafts.get_index_of(text).ok_or_else(|| Box::new(unknown()))?);
        }
        let Definition {
            comments,
            is_caseless,
            letters,
            brackets,
            ignored,
            reserved,
            file,
            templates,
        } = definition.clone();
        whole.comments.extend(comments);
        whole.is_caseless |= is_caseless;
        whole.letters += &letters;
        whole.brackets = whole.brackets.or(brackets);
        whole.ignored.extend(ignored);
        whole.reserved.extend(reserved);
        whole.file = whole.file.or(file);
        whole.templates.extend(templates);
        next += 1;
    }
    // Of `--` and `--[[`, the longer opens the comment.
    whole.comments.sort_by_key(|(open, _)| std::cmp::Reverse(open.len()));
    Ok(whole)
}

fn extension_at(cursor: &mut Cursor) -> Parsed<String> {
    let span = cursor.span();
    let text = cursor.string("an extension")?;
    let extension = text.strip_prefix('.').unwrap_or(&text);
    let is_plain = extension.chars().all(|it| it.is_alphanumeric() || "_-+".contains(it));
    let fault = if extension.is_empty() || !is_plain {
        "an extension is a dot and then letters or digits, such as \".calc\""
    } else if TAKEN_EXTENSIONS.contains(&&*extension.to_lowercase()) {
        "a suite has other files with this extension"
    } else {
        return Ok(extension.to_owned());
    };
    Err(Diagnostic::error(&span, fault).into())
}

/// Accepts a word, unless it is the label with which a template begins.
fn keyword(cursor: &mut Cursor, word: &str) -> bool {
    !["(", "="].contains(&cursor.peek(1).1) && cursor.accept(word)
}

/// Whether a string stands here that is not the label or the value of the next template.
fn at_text(cursor: &Cursor) -> bool {
    cursor.token() == Token::String && !["(", "="].contains(&cursor.peek(1).1)
}

fn mark(cursor: &mut Cursor) -> Parsed<String> {
    if cursor.text() == "\"\"" {
        return Err(cursor.error("this string must not be empty"));
    }
    cursor.string("a string")
}
