//! Parses the declarations of sets, kinds of node and labels.

use super::lexer::{Cursor, Parsed, Token};
use crate::diagnostic::Diagnostic;
use crate::grammar::draft::Name;
use crate::grammar::{Named, Slot, TermKind};
use crate::graph::Term;

impl Cursor {
    /// After `set`.
    pub fn declare_set(&mut self) -> Parsed<()> {
        let name = self.new_name()?;
        self.expect("=")?;
        let set = self.set()?;
        self.vocabulary.insert(name, set);
        Ok(())
    }

    pub fn declare_node_kind(&mut self) -> Parsed<()> {
        let name = self.new_name()?;
        self.vocabulary.insert(name, Named::NodeKind);
        Ok(())
    }

    fn new_name(&mut self) -> Parsed<String> {
        let name = self.text().to_owned();
        if self.token() != Token::Word {
            return Err(self.expected("a name"));
        } else if self.vocabulary.contains_key(&name)
            || built_in(&name).is_some()
            || Term::bool_named(&name).is_some()
        {
            return Err(self.error(format!("the name `{name}` is in use already")));
        }
        self.advance();
        Ok(name)
    }

    /// A label with its terms.
    pub fn declaration(&mut self) -> Parsed<(Name, Vec<Slot>)> {
        let (label, mut slots) = (self.name("a label")?, Vec::new());
        self.arguments(|cursor| cursor.slot(slots.is_empty()).map(|slot| slots.push(slot)))?;
        Ok((label, slots))
    }

    fn slot(&mut self, is_first: bool) -> Parsed<Slot> {
        let span = self.span();
        let is_owned = self.peek(1).0 == Token::Word && self.accept("owns");
        let (name, mut kinds) = (self.variable()?.text, Vec::new());
        while self.accept(if kinds.is_empty() { ":" } else { "|" }) {
            kinds.push(self.kind()?);
        }
        kinds.extend(kinds.is_empty().then_some(TermKind::Any));
        let slot = Slot { name, kinds, is_owned };
        if is_owned && is_first {
            return Err(Diagnostic::error(
                &span,
                "the first term is the owner, so it cannot be owned",
            )
            .into());
        } else if is_owned && !slot.admits(Term::node(0)) {
            return Err(Diagnostic::error(&span, "only a node can be owned").into());
        }
        Ok(slot)
    }

    fn kind(&mut self) -> Parsed<TermKind> {
        let Name { text, span } = self.name("a kind")?;
        let refuse = |message| Diagnostic::error(&span, message);
        match (built_in(&text), self.vocabulary.get(&text)) {
            (Some(kind), _) => Ok(kind),
            (_, Some(Named::NodeKind)) => Ok(TermKind::Node(text)),
            (_, Some(Named::Values(values))) => Ok(TermKind::Set(text, values.clone())),
            (_, Some(Named::Rows(_))) => {
                Err(refuse(format!("`{text}` is a table, and no term is a row")).into())
            }
            (None, None) => {
                let built_in = TermKind::BUILT_IN.map(|kind| kind.to_string());
                Err(refuse(format!("there is no kind `{text}`"))
                    .help("a kind is any, node, int, string, bool, or a name from an earlier `node` or `set`")
                    .suggest(&text, built_in.iter().chain(self.vocabulary.keys()).map(String::as_str))
                    .into())
            }
        }
    }
}

fn built_in(name: &str) -> Option<TermKind> {
    TermKind::BUILT_IN.into_iter().find(|kind| kind.to_string() == name)
}
