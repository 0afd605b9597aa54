//! Text in the rule language inside an element. Its names and errors point to that element.

use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Result, Source};
use crate::formats::gxl::attr;
use crate::formats::xml::{Checked, Element};
use crate::grammar::draft::{Atom, Name, Pattern};
use crate::grammar::{Condition, Expr};
use crate::language::{parse_conditions, parse_pattern, parse_term};

pub fn term(attr: Element) -> Checked<Expr<Name>> {
    Ok(parse(attr, &attr::string(attr)?, parse_term)?.map(&mut moved_to(attr)))
}

pub fn conditions(expression: Element) -> Checked<Vec<Condition<Name>>> {
    let parsed = parse(expression, expression.text(), parse_conditions)?;
    Ok(moved_conditions(&parsed, expression))
}

pub fn pattern(attr: Element) -> Checked<Pattern> {
    let parsed = parse(attr, &attr::string(attr)?, parse_pattern)?;
    let atom = |atom: &Atom| Atom {
        label: moved_to(attr)(&atom.label),
        terms: atom.terms.iter().map(|term| term.map(&mut moved_to(attr))).collect(),
    };
    let atoms = parsed.atoms.iter().map(atom).collect();
    Ok(Pattern { atoms, conditions: moved_conditions(&parsed.conditions, attr), ..parsed })
}

fn parse<T>(element: Element, text: &str, parser: fn(&Arc<Source>) -> Result<T>) -> Checked<T> {
    parser(&Source::new("", text))
        .map_err(|mut errors| Diagnostic { span: Some(element.span()), ..errors.0.remove(0) })
}

fn moved_conditions(conditions: &[Condition<Name>], element: Element) -> Vec<Condition<Name>> {
    conditions.iter().map(|condition| condition.map(&mut moved_to(element))).collect()
}

fn moved_to(element: Element) -> impl Fn(&Name) -> Name {
    move |name| Name { text: name.text.clone(), span: element.span() }
}
