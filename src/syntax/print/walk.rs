//! Chooses a template for each node, from the file down. The depth of a graph takes no stack.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Piece;
use super::matching::{Edges, Frame, Match};
use crate::diagnostic::{Diagnostic, Span};
use crate::graph::{BitSet, Edge, Graph, Term, spell_term};
use crate::language::Parsed;
use crate::syntax::scopes::{Mention, Scopes};
use crate::syntax::strings::Quoting;
use crate::syntax::template::{
    Definition, Form, Hole, Naming, PLAIN, Part, Repeat, Style, Template,
};

/// Shared nodes are printed at each use, which can double the text with each edge.
const TEMPLATES_PER_EDGE: usize = 20;
const TEMPLATES_IN_ANY_CASE: usize = 2_000_000;

const BY_NAME: &str = "`{x:name}` prints a name for a node, in place of its text";

pub struct Walked<'a> {
    pub pieces: Vec<Piece<'a>>,
    pub scopes: Scopes<'a, Term>,
    /// By declaration: the name that the graph holds for it, and whether it must be just that.
    pub given_names: Vec<Option<(Term, bool)>>,
}

struct Walk<'a, 'g> {
    definition: &'a Definition,
    graph: &'g Graph,
    edges: Edges,
    walked: Walked<'a>,
    printed: BitSet,
    /// The templates that have begun and not ended. Tasks are about the last.
    open: Vec<Instance<'a>>,
    unfinished: FxHashSet<(Term, Form)>,
    tasks: Vec<Task<'a>>,
    /// How many pieces show on the page.
    ink: usize,
    templates_left: usize,
}

struct Instance<'a> {
    template: &'a Template,
    frame: Frame,
    first_declaration: usize,
}

enum Task<'a> {
    Open(&'a Template, Box<Match>),
    Parts(&'a [Part]),
    Close,
    Finished(Term, Form),
    LeaveScope,
    Put(Piece<'a>),
    EndOptional { pieces: usize, ink_before: usize, ink_at_hole: usize, after: &'a [Part] },
}

pub fn walk<'a>(definition: &'a Definition, graph: &Graph) -> Parsed<Walked<'a>> {
    let (printed, open, unfinished, tasks) = Default::default();
    let mut walk = Walk {
        definition,
        graph,
        edges: Edges::new(graph),
        walked: Walked { pieces: Vec::new(), scopes: Scopes::new(), given_names: Vec::new() },
        printed,
        open,
        unfinished,
        tasks,
        ink: 0,
        templates_left: TEMPLATES_IN_ANY_CASE + TEMPLATES_PER_EDGE * graph.edges.len(),
    };
    walk.file()?;
    while let Some(task) = walk.tasks.pop() {
        walk.perform(task)?;
    }
    walk.check_nothing_is_left()?;
    Ok(walk.walked)
}

impl<'a> Walk<'a, '_> {
    fn file(&mut self) -> Parsed<()> {
        let file = self.definition.file();
        let refuse = |message| Box::new(Diagnostic::error(&file.span, message));
        let found = self.edges.first_match(file, Match::begun(file, &[]));
        let mut found = found.ok_or_else(|| refuse("it lacks the edges of the `file` template"))?;
        if let Some(hole) = file.holes().find(|hole| found.frame[hole.var] == Term::ANY) {
            let lost = "it has no one node that begins an edge and is no part of another";
            found.frame[hole.var] = root(self.graph).ok_or_else(|| refuse(lost))?;
        }
        self.open(file, found)
    }

    fn perform(&mut self, task: Task<'a>) -> Parsed<()> {
        match task {
            Task::Open(template, found) => self.open(template, *found)?,
            Task::Parts([]) => {}
            Task::Parts([part, rest @ ..]) => {
                self.tasks.push(Task::Parts(rest));
                self.part(part)?;
            }
            Task::Close => {
                let Instance { template, first_declaration, .. } =
                    self.open.pop().expect("it was opened");
                self.walked.scopes.close(template, first_declaration);
                self.put(Piece::Close);
            }
            Task::Finished(term, form) => _ = self.unfinished.remove(&(term, form)),
            Task::LeaveScope => self.walked.scopes.leave(),
            Task::Put(piece) => self.put(piece),
            Task::EndOptional { pieces, ink_before, ink_at_hole, .. }
                if ink_at_hole == self.ink =>
            {
                self.walked.pieces.truncate(pieces);
                self.ink = ink_before;
            }
            Task::EndOptional { after, .. } => self.tasks.push(Task::Parts(after)),
        }
        Ok(())
    }

    fn open(&mut self, template: &'a Template, Match { frame, edges }: Match) -> Parsed<()> {
        self.templates_left = self.templates_left.checked_sub(1).ok_or_else(|| {
            Diagnostic::error(
                &template.span,
                "the text grows too long, as shared nodes are printed at each use",
            )
        })?;
        edges.iter().for_each(|&edge| self.printed.insert(edge as usize));
        let first_declaration = self.walked.scopes.open(template, &frame, 0..0);
        self.walked.given_names.extend(template.declarations.iter().map(|it| {
            it.naming.source().map(|var| (frame[var], matches!(it.naming, Naming::As(_))))
        }));
        self.open.push(Instance { template, frame, first_declaration });
        self.put(Piece::Open);
        self.tasks.extend([Task::Close, Task::Parts(&template.parts)]);
        Ok(())
    }

    fn put(&mut self, piece: Piece<'a>) {
        self.ink += usize::from(match piece {
            Piece::Text(text) => !text.trim().is_empty(),
            Piece::Value(..) | Piece::Name(..) => true,
            Piece::Break { .. } | Piece::Open | Piece::Close => false,
        });
        self.walked.pieces.push(piece);
    }

    fn part(&mut self, part: &'a Part) -> Parsed<()> {
        match part {
            Part::Text(text) => self.put(Piece::Text(text)),
            &Part::Break { ref indent, leaves_a_line } => {
                self.put(Piece::Break { indent, leaves_a_line })
            }
            Part::Hole(hole) => self.hole(hole)?,
            Part::Optional(before, hole, after) => {
                let (pieces, ink_before) = (self.walked.pieces.len(), self.ink);
                before.iter().try_for_each(|part| self.part(part))?;
                self.tasks.push(Task::EndOptional {
                    pieces,
                    ink_before,
                    ink_at_hole: self.ink,
                    after,
                });
                self.hole(hole)?;
            }
            Part::Group(group, repeat) => self.group(group, repeat.as_ref()),
        }
        Ok(())
    }

    fn group(&mut self, group: &'a Template, repeat: Option<&'a Repeat>) {
        let begun = Match::begun(group, &self.open.last().expect("it is part of one").frame);
        let mut members = match repeat {
            Some(_) => self.edges.matches(group, &begun),
            None => self.edges.first_match(group, begun).into_iter().collect(),
        };
        if let Some((var, _)) = repeat.and_then(|it| it.order) {
            members.sort_by_key(|member| member.frame[var].kind());
        }
        // A separator indents as the members do.
        self.put(Piece::Open);
        self.tasks.push(Task::Put(Piece::Close));
        for (nth, member) in members.into_iter().enumerate().rev() {
            self.tasks.push(Task::Open(group, Box::new(member)));
            self.tasks.extend(repeat.filter(|_| nth > 0).map(|it| Task::Parts(&it.separator)));
        }
    }

    fn hole(&mut self, hole: &'a Hole) -> Parsed<()> {
        let Instance { template, ref frame, first_declaration } =
            *self.open.last().expect("it is part of one");
        let (var, term) = (hole.var, frame[hole.var]);
        if self.walked.scopes.enter_hole(template, first_declaration, var) {
            self.tasks.push(Task::LeaveScope);
        }
        match (hole.style, term.as_node()) {
            (Style::Form(form), Some(_)) => self.delegate(hole, term, form)?,
            (Style::Form(form), None) if form != PLAIN && self.definition.spells_values(form) => {
                self.delegate(hole, term, form)?
            }
            (Style::Form(_) | Style::Name, None) => self.put(Piece::Value(term, Quoting::Raw)),
            (Style::Quoted(quoting), None) => self.put(Piece::Value(term, quoting)),
            (Style::Quoted(_), Some(_)) => return Err(self.fault(&hole.span, term, "is no value")),
            (Style::Name, Some(_)) => {
                if template.declarations.iter().all(|it| it.var != var) {
                    self.walked.scopes.refer(
                        Mention { node: term, template, var, is_by_name: true, place: 0..0 },
                        frame,
                    );
                }
                self.put(Piece::Name(term, &template.variables[var].name));
            }
        }
        Ok(())
    }

    fn delegate(&mut self, hole: &Hole, term: Term, form: Form) -> Parsed<()> {
        let mut templates = self.definition.of_form(form);
        let fitting = templates.find_map(|it| Some((it, self.edges.match_for(it, term)?)));
        let (template, found) = fitting
            .ok_or_else(|| self.fault(&hole.span, term, "fits no template here").help(BY_NAME))?;
        if !self.unfinished.insert((term, form)) {
            let error = self.fault(&hole.span, term, "is a part of itself");
            return Err(error.help(BY_NAME).into());
        }
        if template.level < hole.level.unwrap_or(0) {
            self.put(Piece::Text(self.definition.brackets()[0]));
            self.tasks.push(Task::Put(Piece::Text(self.definition.brackets()[1])));
        }
        self.tasks.push(Task::Finished(term, form));
        self.open(template, found)
    }

    fn fault(&self, span: &Span, term: Term, what: &str) -> Box<Diagnostic> {
        let name = spell_term(term, &self.graph.node_names());
        let own = self.graph.edges.iter().filter(|edge| edge.terms.first() == Some(&term));
        let message = match (term.as_node(), self.excerpt(own)) {
            (None, _) => format!("{name} {what}"),
            (_, None) => format!("{name}, which begins no edge, {what}"),
            (_, Some(edges)) => format!("{name}, which has {edges}, {what}"),
        };
        Diagnostic::error(span, message).into()
    }

    fn check_nothing_is_left(&self) -> Parsed<()> {
        let unprinted =
            self.graph.edges.iter().enumerate().filter(|it| !self.printed.contains(it.0));
        let left =
            unprinted.map(|it| it.1).filter(|it| !self.definition.ignored.contains(&it.label));
        self.excerpt(left).map_or(Ok(()), |edges| {
            let error = Diagnostic::unplaced(format!("the text would leave out {edges}"));
            Err(error
                .help("a template must print each edge, unless `ignore` names its label")
                .into())
        })
    }

    fn excerpt<'e>(&self, edges: impl Iterator<Item = &'e Edge>) -> Option<String> {
        let edges = edges.cloned().collect_vec();
        (!edges.is_empty()).then(|| Graph { nodes: self.graph.nodes.clone(), edges }.excerpt())
    }
}

fn root(graph: &Graph) -> Option<Term> {
    let parts: FxHashSet<_> =
        graph.edges.iter().flat_map(|edge| edge.terms.iter().skip(1)).collect();
    let firsts = graph.edges.iter().filter_map(|edge| edge.terms.first());
    firsts
        .filter(|it| it.as_node().is_some() && !parts.contains(it))
        .copied()
        .all_equal_value()
        .ok()
}
