//! What a `syntax` block says, with every name resolved.

use std::borrow::Cow;
use std::sync::Arc;

use unicode_ident::is_xid_continue;

use super::kinds::{Kinds, NodeKind};
use super::strings::Quoting;
use crate::diagnostic::Span;
use crate::grammar::{Atom, Expr, Values, Var};
use crate::graph::{Label, Term};

#[derive(Clone, Default)]
pub struct Definition {
    /// What opens each kind of comment, and what closes it if the end of the line does not.
    pub comments: Vec<(String, Option<String>)>,
    pub is_caseless: bool,
    /// Further characters of names.
    pub letters: String,
    pub brackets: Option<[String; 2]>,
    pub ignored: Vec<Label>,
    /// Words that no name may be, beside those of the templates.
    pub reserved: Vec<String>,
    pub file: Option<Arc<Template>>,
    /// In the order in which they are tried.
    pub templates: Vec<Arc<Template>>,
}

/// A set of templates that a hole can ask for. Forms are numbered across all blocks of a grammar.
pub type Form = usize;
pub const PLAIN: Form = 0;

/// How tightly a template binds, or the least that a hole takes without brackets.
pub type Level = u32;
pub const ATOMIC: Level = Level::MAX;

pub struct Template {
    pub span: Span,
    pub form: Form,
    /// The term that it prints. The file and the groups have none.
    pub subject: Option<Expr>,
    pub atoms: Vec<Atom>,
    pub tests: Vec<(Var, Values)>,
    /// Those of a group begin with all of the template around it.
    pub variables: Vec<Variable>,
    pub parts: Vec<Part>,
    pub level: Level,
    pub is_scope: bool,
    pub declarations: Vec<Declaration>,
    /// Variables that stand for the nearest declaration, and their value where there is none.
    pub innermost: Vec<(Var, Option<Term>)>,
    /// The name of the first is that of a member of the second.
    pub members: Vec<(Var, Var)>,
    /// The first has the members of the second.
    pub types: Vec<(Var, Var)>,
}

#[derive(Clone)]
pub struct Variable {
    pub name: String,
    pub kinds: Kinds,
    /// Whether the order of a list says it.
    pub is_implied: bool,
}

pub enum Part {
    /// It holds no line break.
    Text(String),
    Break {
        indent: String,
        leaves_a_line: bool,
    },
    Hole(Hole),
    /// The text around the hole is left out where the hole prints nothing.
    Optional(Vec<Part>, Hole, Vec<Part>),
    Group(Arc<Template>, Option<Repeat>),
}

#[derive(Clone)]
pub struct Hole {
    pub var: Var,
    pub style: Style,
    pub level: Option<Level>,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Style {
    Form(Form),
    Name,
    Quoted(Quoting),
}

pub struct Repeat {
    /// The variable that orders the members, and the number of the first one that is read.
    pub order: Option<(Var, i64)>,
    pub separator: Vec<Part>,
}

pub struct Declaration {
    pub var: Var,
    pub naming: Naming,
    pub reach: Reach,
}

#[derive(Clone, Copy)]
pub enum Naming {
    MadeUp,
    As(Var),
    /// As that, but changed where the name is taken.
    Like(Var),
}

/// Where a declaration can be referred to.
#[derive(PartialEq, Eq)]
pub enum Reach {
    Scope,
    Onward,
    Holes(Vec<Var>),
    Everywhere,
}

impl Definition {
    pub fn file(&self) -> &Arc<Template> {
        self.file.as_ref().expect("a syntax with an extension has one")
    }

    pub fn brackets(&self) -> [&str; 2] {
        self.brackets.as_ref().map_or(["(", ")"], |[open, close]| [open, close])
    }

    pub fn is_letter(&self, letter: char) -> bool {
        is_xid_continue(letter) || self.letters.contains(letter)
    }

    /// Whether an operator has no sign, as in `{l}{r}`, so that letters can stand in a row.
    pub fn joins_holes(&self) -> bool {
        self.templates.iter().any(|it| matches!(it.parts[..], [Part::Hole(_), Part::Hole(_)]))
    }

    /// Equal for two spellings of one name.
    pub fn folded<'n>(&self, name: &'n str) -> Cow<'n, str> {
        if self.is_caseless { name.to_lowercase().into() } else { name.into() }
    }

    pub fn of_form(&self, form: Form) -> impl Iterator<Item = &Arc<Template>> {
        self.templates.iter().filter(move |it| it.form == form)
    }

    /// Whether the form says how values are written. Otherwise they stand for themselves.
    pub fn spells_values(&self, form: Form) -> bool {
        self.of_form(form).any(|it| matches!(it.subject, Some(Expr::Value(_))))
    }

    /// With the file and the groups.
    pub fn all_templates(&self) -> Vec<&Template> {
        let mut all: Vec<&Template> =
            self.file.iter().chain(&self.templates).map(|it| &**it).collect();
        let mut next = 0;
        while let Some(template) = all.get(next) {
            all.extend(template.groups());
            next += 1;
        }
        all
    }

    /// The kinds of node whose names need a declaration.
    pub fn declared_kinds(&self) -> Vec<NodeKind> {
        let of_template = |template: &Template| {
            let declared = template.declarations.iter();
            Vec::from_iter(declared.flat_map(|it| template.variables[it.var].kinds.nodes.clone()))
        };
        self.all_templates().into_iter().flat_map(of_template).collect()
    }
}

impl Template {
    /// Without those of its groups.
    pub fn holes(&self) -> impl Iterator<Item = &Hole> {
        self.parts.iter().filter_map(|part| match part {
            Part::Hole(hole) | Part::Optional(_, hole, _) => Some(hole),
            _ => None,
        })
    }

    pub fn groups(&self) -> impl Iterator<Item = &Template> {
        self.parts.iter().filter_map(|part| match part {
            Part::Group(group, _) => Some(&**group),
            _ => None,
        })
    }

    /// The text that it always or sometimes writes itself.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        let inside = self.parts.iter().flat_map(|part| match part {
            Part::Optional(before, _, after) => [&before[..], after],
            Part::Group(_, Some(repeat)) => [&repeat.separator[..], &[]],
            _ => [&[][..], &[]],
        });
        self.parts.iter().chain(inside.flatten()).filter_map(|part| match part {
            Part::Text(text) => Some(text.as_str()),
            _ => None,
        })
    }

    /// The label or value that a message calls it by.
    pub fn title(&self) -> String {
        match (self.atoms.first(), &self.subject) {
            (Some(atom), _) => format!("the template for `{}` at {:?}", atom.label, self.span),
            _ => format!("the template at {:?}", self.span),
        }
    }
}

impl Naming {
    pub fn source(self) -> Option<Var> {
        match self {
            Naming::MadeUp => None,
            Naming::As(var) | Naming::Like(var) => Some(var),
        }
    }
}
