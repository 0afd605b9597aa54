//! Refuses by name whatever a reader would otherwise pass over.

use super::attr;
use crate::diagnostic::Diagnostic;
use crate::formats::xml::Element;

/// What an element stands for, where a reader does not expect it.
const FEATURES: [(&str, &str); 8] = [
    ("quantification", "quantification in a condition"),
    ("TransformationUnit", "a transformation unit"),
    ("Embedding", "an embedding"),
    ("Parameter", "a rule parameter"),
    ("Type", "a type or type graph"),
    ("Graph", "a nested graph"),
    ("GraphCondition", "a nested condition or a condition on the right-hand side"),
    ("AttrCondition", "a condition on the right-hand side"),
];

/// Attrs that mean nothing to a rule or graph, wherever they stand.
const REMARKS: [&str; 5] = ["name", "id", "comment", "remark", "layout"];

pub fn unsupported(element: Element, feature: &str) -> Diagnostic {
    element.error(crate::formats::reading::unsupported(feature))
}

/// Notes an error for each child of `parent` that is not one of the `elements`, a remark, or an
/// attr that `knows_attr`.
pub fn allow_only(
    parent: Element,
    elements: &[&str],
    knows_attr: impl Fn(&str) -> bool,
    errors: &mut Vec<Diagnostic>,
) {
    for child in parent.children() {
        if child.is("attr") {
            let name = attr::name_of(child);
            if !knows_attr(name) && !REMARKS.contains(&name) {
                errors.push(unsupported(child, &format!("the attr `{name}` of {parent}")));
            }
        } else if !elements.iter().any(|name| child.is(name)) {
            errors.push(match FEATURES.iter().find(|(name, _)| child.is(name)) {
                Some((_, feature)) => unsupported(child, &format!("{feature} ({child})")),
                None => child
                    .error(format!("{child} cannot stand in {parent}"))
                    .suggest(child.name(), elements.iter().copied()),
            });
        }
    }
}

/// As [`allow_only`], where the only attrs are remarks.
pub fn allow_elements(parent: Element, elements: &[&str], errors: &mut Vec<Diagnostic>) {
    allow_only(parent, elements, |_| false, errors);
}
