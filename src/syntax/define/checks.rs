//! Errors that only a whole template, syntax or grammar shows.

use indexmap::IndexSet;
use itertools::Itertools;

use crate::diagnostic::Diagnostic;
use crate::grammar::{Atom, Expr, Var};
use crate::language::Parsed;
use crate::syntax::Syntax;
use crate::syntax::strings::Quoting;
use crate::syntax::template::{Definition, PLAIN, Part, Style, Template};

/// A term that no text shows would be lost without a word. `first` is the template's first own one.
pub fn unprinted(template: &Template, first: Var) -> Option<Diagnostic> {
    let is_lost = |&var: &Var| {
        let is_subject = template.subject == Some(Expr::Var(var));
        !template.variables[var].name.starts_with('_') && !is_subject && !is_said(template, var)
    };
    let var = (first..template.variables.len()).find(is_lost)?;
    let atom = template.atoms.iter().find(|atom| atom.variables().contains(&var))?;
    let name = &template.variables[var].name;
    let error = Diagnostic::error(&atom.span, format!("this template does not print `{name}`"));
    Some(error.help(format!(
        "give it a hole, `{{{name}}}`, or write `_{name}` if the text leaves it out"
    )))
}

/// Whether the text or the place of the template says which term it is.
fn is_said(template: &Template, var: Var) -> bool {
    let links_edges = !template.variables[var].kinds.nodes.is_empty() && uses(template, var) > 1;
    let declares =
        template.declarations.iter().any(|it| it.var == var || it.naming.source() == Some(var));
    let in_a_group = template
        .parts
        .iter()
        .any(|part| matches!(part, Part::Group(group, _) if is_said(group, var)));
    links_edges
        || template.variables[var].is_implied
        || declares
        || in_a_group
        || template.holes().any(|hole| hole.var == var)
        || template.innermost.iter().any(|it| it.0 == var)
}

fn uses(template: &Template, var: Var) -> usize {
    let own = template.atoms.iter().flat_map(Atom::variables).filter(|&it| it == var).count();
    own + template.groups().map(|group| uses(group, var)).sum::<usize>()
}

pub fn forms_exist(definition: &Definition, forms: &IndexSet<String>) -> Parsed<()> {
    for hole in definition.all_templates().into_iter().flat_map(Template::holes) {
        let Style::Form(form) = hole.style else { continue };
        if form != PLAIN && definition.of_form(form).next().is_none() {
            let known = definition.templates.iter().map(|it| forms[it.form].as_str());
            let built_in = Quoting::NAMES.iter().map(|it| it.0).chain(["name"]);
            return Err(Diagnostic::error(&hole.span, format!("there is no form `{}`", forms[form]))
                .help("after the colon stands a form, a precedence, or one of name, quoted, sql, xml and raw")
                .suggest(&forms[form], known.chain(built_in))
                .into());
        }
    }
    Ok(())
}

pub fn clash(syntaxes: &[Syntax]) -> Option<Diagnostic> {
    syntaxes.iter().array_combinations().find_map(|[first, second]: [&Syntax; 2]| {
        let message = if first.is_input && second.is_input {
            format!("`{}` is the input's syntax already", first.name)
        } else if first.is_output
            && second.is_output
            && first.extension.eq_ignore_ascii_case(&second.extension)
        {
            format!("the output syntax `{}` has this extension already", first.name)
        } else {
            return None;
        };
        Some(Diagnostic::error(&second.templates()?.span, message))
    })
}
