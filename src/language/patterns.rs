//! Parses edges and patterns.

use super::lexer::{Cursor, Parsed};
use crate::grammar::draft::{Atom, Pattern};

impl Cursor {
    pub fn pattern(&mut self) -> Parsed<Pattern> {
        let atoms = self.atoms()?;
        let conditions = if self.accept("if") { self.conditions()? } else { Vec::new() };
        Ok(Pattern { atoms, conditions, ..Pattern::default() })
    }

    pub fn atoms(&mut self) -> Parsed<Vec<Atom>> {
        self.several(Cursor::atom)
    }

    pub fn atom(&mut self) -> Parsed<Atom> {
        let label = self.name("an edge")?;
        let mut terms = Vec::new();
        self.arguments(|cursor| cursor.term().map(|term| terms.push(term)))?;
        Ok(Atom { label, terms })
    }

    /// The parentheses after a label, if there are any.
    #[inline]
    pub fn arguments(&mut self, mut term: impl FnMut(&mut Cursor) -> Parsed<()>) -> Parsed<()> {
        if self.accept("(") && !self.accept(")") {
            self.several(&mut term)?;
            if !self.accept(")") {
                return Err(self.expected_one_of(&[",", ")"]));
            }
        }
        Ok(())
    }
}
