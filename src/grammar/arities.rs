//! Holds each label to the arity of its first use.

use rustc_hash::FxHashMap;

use super::draft::Name;
use crate::diagnostic::{Diagnostic, Span};
use crate::graph::Label;

#[derive(Default)]
pub struct Arities(FxHashMap<String, (Label, Span)>);

impl Arities {
    pub fn label(&mut self, name: &Name, arity: usize) -> Result<Label, Box<Diagnostic>> {
        let Name { text, span } = name;
        if arity > Label::MAX_ARITY {
            let message = format!("`{text}` has {arity} terms; the limit is {}", Label::MAX_ARITY);
            return Err(Diagnostic::error(span, message).into());
        }
        let Some((label, first_use)) = self.0.get(text) else {
            let label = Label::new(text, arity);
            self.0.insert(text.clone(), (label, span.clone()));
            return Ok(label);
        };
        if label.arity() == arity {
            return Ok(*label);
        }
        let message = format!(
            "`{text}` has {arity} term{} here, but {} at {first_use:?}",
            if arity == 1 { "" } else { "s" },
            label.arity()
        );
        Err(Diagnostic::error(span, message).help("a label has one arity").into())
    }

    /// The label of that name. One that has not been used has no terms.
    pub fn known(&self, name: &str) -> Label {
        self.0.get(name).map_or_else(|| Label::new(name, 0), |(label, _)| *label)
    }
}
