//! Walks the one reading of a text, and resolves its names. The depth of a text takes no stack.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::cells::{Cell, Cells};
use super::earley::{Chart, Item, ItemId, NONE};
use super::productions::{Sense, Symbol};
use super::tokens::Terminal;
use crate::diagnostic::{Diagnostic, Source};
use crate::grammar::{Expr, Var};
use crate::graph::{Graph, Kind, Term};
use crate::language::Parsed;
use crate::syntax::kinds::Kinds;
use crate::syntax::scopes::{Meaning, Mention, Scopes};
use crate::syntax::strings::Quoting;
use crate::syntax::template::{Definition, Template};

pub const ABOUT_PRECEDENCE: &str =
    "`left`, `right` or `none` after a template gives it a precedence";

struct Builder<'a> {
    chart: Chart<'a>,
    definition: &'a Definition,
    source: &'a Arc<Source>,
    cells: Cells<'a>,
    /// The cells of each instance's variables, in a row.
    frames: Vec<Cell>,
    instances: Vec<Instance<'a>>,
    scopes: Scopes<'a, Cell>,
    /// By declaration.
    names: Vec<Named<'a>>,
    /// By instance and group: the number of the next member.
    counters: FxHashMap<(usize, *const Template), i64>,
    tasks: Vec<Task>,
}

struct Instance<'a> {
    template: &'a Template,
    frame: Range<usize>,
    first_declaration: usize,
    place: Range<usize>,
}

struct Named<'a> {
    in_text: Option<&'a str>,
    in_graph: Option<Cell>,
}

enum Task {
    Read(Reading),
    Close(usize),
    LeaveScope,
}

/// A finished item, and the token before which it ends.
#[derive(Clone, Copy)]
struct Reading {
    item: ItemId,
    end: u32,
    /// The instance that it is part of, and the hole of that which it fills.
    instance: usize,
    hole: Option<Var>,
    is_all_of_the_hole: bool,
}

pub fn build<'a>(
    chart: Chart<'a>,
    definition: &'a Definition,
    source: &'a Arc<Source>,
) -> Parsed<Graph> {
    let (item, end) = (chart.items.len() as ItemId - 1, chart.tokens.len() as u32);
    let tasks =
        vec![Task::Read(Reading { item, end, instance: 0, hole: None, is_all_of_the_hole: false })];
    let (cells, frames, instances, names, counters) = Default::default();
    let mut builder = Builder {
        chart,
        definition,
        source,
        cells,
        frames,
        instances,
        scopes: Scopes::new(),
        names,
        counters,
        tasks,
    };
    while let Some(task) = builder.tasks.pop() {
        match task {
            Task::Read(reading) => builder.read(reading)?,
            Task::LeaveScope => builder.scopes.leave(),
            Task::Close(instance) => {
                let Instance { template, first_declaration, .. } = builder.instances[instance];
                builder.scopes.close(template, first_declaration);
            }
        }
    }
    builder.resolve_names()?;
    // They come last, as a name in the text goes first.
    for (var, variable) in builder.instances[0].template.variables.iter().enumerate() {
        builder.cells.name(builder.cell(0, var), &variable.name);
    }
    let Builder { cells, frames, instances, .. } = builder;
    cells.graph(instances.iter().map(|it| (it.template, &frames[it.frame.clone()]))).map_err(
        |(number, var)| {
            let Instance { template, place, .. } = &instances[number];
            let message = format!(
                "the text does not say what `{}` is in {}",
                template.variables[var].name,
                template.title()
            );
            Diagnostic::error(&source.span(place.clone()), message).into()
        },
    )
}

impl<'a> Builder<'a> {
    fn error(&self, place: &Range<usize>, message: String) -> Box<Diagnostic> {
        Diagnostic::error(&self.source.span(place.clone()), message).into()
    }

    fn place(&self, first: u32, end: u32) -> Range<usize> {
        let start = self.chart.tokens[first as usize].start;
        start..if end > first { self.chart.tokens[end as usize - 1].end } else { start }
    }

    fn cell(&self, instance: usize, var: Var) -> Cell {
        self.frames[self.instances[instance].frame.start + var]
    }

    fn read(&mut self, mut reading: Reading) -> Parsed<()> {
        let item = self.chart.items[reading.item as usize];
        let (productions, place) = (self.chart.productions, self.place(item.origin, reading.end));
        let text = &self.source.text[place.clone()];
        if let Some(var) = reading.hole.filter(|_| reading.is_all_of_the_hole) {
            let Instance { template, first_declaration, .. } = self.instances[reading.instance];
            self.tasks.extend(
                self.scopes
                    .enter_hole(template, first_declaration, var)
                    .then_some(Task::LeaveScope),
            );
        }
        let target = reading.hole.map(|var| self.cell(reading.instance, var));
        let value = match &productions.at(item.dot).sense {
            Sense::Nothing => None,
            Sense::Constant(value) => Some(*value),
            Sense::Integer => text.parse().ok().map(Term::int),
            Sense::Text(quoting, kinds) => {
                Some(self.string(productions.symbol(item.dot - 1), &place, *quoting, kinds)?)
            }
            Sense::Name => return self.name(reading, &place),
            Sense::Template(template, order) => {
                reading.instance = self.open(template, *order, reading.instance, target, &place);
                reading.hole = None;
                if let Some(Expr::Value(value)) = template.subject { Some(value) } else { None }
            }
        };
        if let Some((cell, value)) = target.zip(value) {
            self.set(cell, value, &place)?;
        }
        self.read_children(reading)
    }

    fn set(&mut self, cell: Cell, value: Term, place: &Range<usize>) -> Parsed<()> {
        self.cells
            .set(cell, value)
            .map_err(|held| self.error(place, format!("expected {held} again, found {value}")))
    }

    /// They are found last first, which is the order in which they go on the stack.
    fn read_children(&mut self, parent: Reading) -> Parsed<()> {
        let (mut id, mut end) = (parent.item, parent.end);
        loop {
            if let Some(&rival) = self.chart.rivals.get(&id) {
                return Err(self.two_readings(self.chart.items[id as usize], rival, end));
            }
            let item = self.chart.in_full(id);
            if item.before == NONE {
                return Ok(());
            }
            match self.chart.productions.symbol(item.dot - 1) {
                Symbol::Call(call) => {
                    let (hole, is_all_of_the_hole) =
                        (call.hole.or(parent.hole), call.hole.is_some());
                    self.tasks.push(Task::Read(Reading {
                        item: item.child,
                        end,
                        hole,
                        is_all_of_the_hole,
                        ..parent
                    }));
                    end = self.chart.items[item.child as usize].origin;
                }
                _ => end -= 1,
            }
            id = item.before;
        }
    }

    fn two_readings(&self, item: Item, rival: ItemId, end: u32) -> Box<Diagnostic> {
        let items = [item.child, rival].map(|it| self.chart.items[it as usize]);
        let titles = items.map(|item| match &self.chart.productions.at(item.dot).sense {
            Sense::Template(template, _) => Some(template.title()),
            _ => None,
        });
        let is_one_span = items[0].origin == items[1].origin;
        let help = match titles {
            [Some(one), Some(other)] if is_one_span => format!("it fits {one}, and {other}"),
            _ if is_one_span => {
                "two templates, or two kinds of value, are written alike".to_owned()
            }
            _ => ABOUT_PRECEDENCE.to_owned(),
        };
        let outer = if is_one_span { items[0] } else { self.chart.items[item.before as usize] };
        let place = self.place(outer.origin.min(items[1].origin), end);
        self.error(&place, "this text is ambiguous: it can be read in two ways".to_owned())
            .help(help)
            .into()
    }

    fn open(
        &mut self,
        template: &'a Template,
        order: Option<(Var, i64)>,
        outer: usize,
        target: Option<Cell>,
        place: &Range<usize>,
    ) -> usize {
        let (start, is_file) = (self.frames.len(), self.instances.is_empty());
        if template.subject.is_none() && !is_file {
            self.frames.extend_from_within(self.instances[outer].frame.clone());
        }
        for var in self.frames.len() - start..template.variables.len() {
            let is_subject = template.subject == Some(Expr::Var(var));
            let cell = target.filter(|_| is_subject).unwrap_or_else(|| self.cells.add());
            self.frames.push(cell);
        }
        let frame = &self.frames[start..];
        if let Some((var, first)) = order.filter(|it| template.holes().all(|hole| hole.var != it.0))
        {
            let counter = self.counters.entry((outer, template)).or_insert(first);
            _ = self.cells.set(frame[var], Term::int(*counter));
            *counter = counter.wrapping_add(1);
        }
        let first_declaration = self.scopes.open(template, frame, place.clone());
        let sources = template.declarations.iter().map(|it| it.naming.source());
        self.names.extend(
            sources.map(|source| Named { in_text: None, in_graph: source.map(|var| frame[var]) }),
        );
        self.instances.push(Instance {
            template,
            frame: start..self.frames.len(),
            first_declaration,
            place: place.clone(),
        });
        self.tasks.push(Task::Close(self.instances.len() - 1));
        self.instances.len() - 1
    }

    fn string(
        &self,
        symbol: Symbol,
        place: &Range<usize>,
        quoting: Quoting,
        kinds: &Kinds,
    ) -> Parsed<Term> {
        let mut written = &self.source.text[place.clone()];
        if let Symbol::Terminal(terminal) = symbol
            && let Terminal::Until { end, .. } = self.chart.productions.terminals[terminal]
        {
            written = if end.is_whitespace() {
                written.trim_end()
            } else {
                &written[..written.len() - end.len_utf8()]
            };
        }
        let text = quoting
            .read(written)
            .ok_or_else(|| self.error(place, "this string holds an unknown escape".to_owned()))?;
        let (string, other) =
            (Term::string(&text), text.parse().ok().map(Term::int).or(Term::bool_named(&text)));
        let is_allowed = |it: &Term| kinds.admits_value(*it);
        Some(string).filter(is_allowed).or(other.filter(is_allowed)).ok_or_else(|| {
            self.error(place, format!("{string} is not among the values that can stand here"))
        })
    }

    fn name(&mut self, reading: Reading, place: &Range<usize>) -> Parsed<()> {
        let Instance { template, first_declaration, .. } = self.instances[reading.instance];
        let (var, name) =
            (reading.hole.expect("a name fills a hole"), &self.source.text[place.clone()]);
        let Some(nth) = template.declarations.iter().position(|it| it.var == var) else {
            let node = self.cell(reading.instance, var);
            self.scopes.refer(
                Mention { node, template, var, is_by_name: true, place: place.clone() },
                &self.frames[self.instances[reading.instance].frame.clone()],
            );
            return Ok(());
        };
        let named = &mut self.names[first_declaration + nth];
        match (*named.in_text.get_or_insert(name), named.in_graph) {
            (first, _) if self.definition.folded(first) != self.definition.folded(name) => {
                Err(self.error(place, format!("expected `{first}` again, found `{name}`")))
            }
            (first, Some(cell)) => self.set(cell, Term::string(first), place),
            _ => Ok(()),
        }
    }

    fn resolve_names(&mut self) -> Parsed<()> {
        let definition = self.definition;
        let in_graph = |named: &Named| match self.cells.value(named.in_graph?)?.kind() {
            Kind::Str(name) => Some(name),
            _ => None,
        };
        let names: Vec<_> =
            self.names.iter().map(|named| named.in_text.or_else(|| in_graph(named))).collect();
        let (scopes, text) = (&self.scopes, &self.source.text);
        let meanings = scopes.resolve(
            definition,
            |it| names[it],
            |it| &text[scopes.references[it].place.clone()],
        );
        for (declared, name) in scopes.declared.iter().zip(&names) {
            name.iter().for_each(|name| self.cells.name(declared.node, name));
        }
        let (declared_kinds, mut free) = (definition.declared_kinds(), FxHashMap::default());
        for (reference, meaning) in scopes.references.iter().zip(meanings) {
            let name = &text[reference.place.clone()];
            match (meaning, reference.otherwise(), reference.free_kind(&declared_kinds)) {
                (Meaning::Declared(it), ..) => {
                    self.cells.identify(reference.node, scopes.declared[it].node)
                }
                (Meaning::Unknown, Some(value), _) => _ = self.cells.set(reference.node, value),
                (Meaning::Unknown, _, Some(kind)) => {
                    self.cells.identify(
                        reference.node,
                        *free.entry((definition.folded(name), kind)).or_insert(reference.node),
                    );
                    self.cells.name(reference.node, name);
                }
                _ => return Err(self.unresolved(reference, meaning, &names).into()),
            }
        }
        Ok(())
    }

    fn unresolved(
        &self,
        reference: &Mention<Cell>,
        meaning: Meaning,
        names: &[Option<&str>],
    ) -> Diagnostic {
        let span = self.source.span(reference.place.clone());
        let (name, variable) = (span.text(), &reference.template.variables[reference.var].name);
        let line =
            |declared: usize| self.source.span(self.scopes.declared[declared].place.clone()).line();
        let subject = if reference.is_by_name { name } else { variable };
        match meaning {
            Meaning::Either(a, b) => Diagnostic::error(
                &span,
                format!(
                    "`{subject}` is declared twice, on line {}",
                    [a, b].map(line).iter().dedup().format(" and ")
                ),
            ),
            _ if reference.owner().is_some() => {
                Diagnostic::error(&span, format!("there is no member `{name}` here"))
            }
            _ if !reference.is_by_name => Diagnostic::error(
                &span,
                format!("nothing around this declares the `{variable}` that it needs"),
            ),
            _ => {
                let error = Diagnostic::error(&span, format!("unknown name `{name}`"));
                match names.iter().position(|it| *it == Some(name)) {
                    Some(other) => error.help(format!(
                        "the `{name}` of line {} is out of scope here, or of another kind",
                        line(other)
                    )),
                    None => error.suggest(name, names.iter().flatten().copied()),
                }
            }
        }
    }
}
