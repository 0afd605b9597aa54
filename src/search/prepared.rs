//! A grammar with all that searches want to know of it.

use crate::analysis::{Analysis, Basics, Twins, relaxed};
use crate::plan::Schemas;
use crate::rewrite::{Machine, Rulebook, Step, Trace};

pub struct Prepared<'a> {
    /// For all that runs the rules.
    pub basics: Basics<'a>,
    /// For all that reasons about them. It is that of the [`relaxed`] grammar.
    pub analysis: Analysis<'a>,
    pub schemas: Schemas,
}

impl Prepared<'_> {
    pub fn with<T>(book: &Rulebook, task: impl FnOnce(&Prepared) -> T) -> T {
        let relaxed = relaxed(book.grammar);
        let relaxed = relaxed.as_ref().map(Rulebook::new);
        let analysis = Analysis::new(relaxed.as_ref().unwrap_or(book));
        task(&Prepared { basics: Basics::new(book), schemas: Schemas::new(&analysis), analysis })
    }

    pub fn twins(&self) -> Twins<'_> {
        Twins { real: self.basics.book.grammar, relaxed: self.analysis.book.grammar }
    }

    /// A planned sketch without its shadows, for as far as the real rules can follow it.
    pub fn realised(&self, sketch: &Trace) -> Trace {
        let (book, relaxed) = (self.basics.book, self.analysis.book);
        if std::ptr::eq(book, relaxed) {
            return sketch.clone();
        }
        let start = &book.grammar.starts[sketch.start].graph;
        // Shadows make no nodes, so both machines number those alike.
        let (mut machine, mut twin) = (Machine::new(book, start), Machine::new(relaxed, start));
        let mut trace = Trace { start: sketch.start, steps: Vec::new() };
        for step in &sketch.steps {
            let planned = relaxed[step.rule].frame_at(twin.store(), &step.edges, &step.choices);
            twin.repeat(step);
            let Some(rule) = book.grammar.rules.get(step.rule) else { continue };
            let mut real = Step {
                rule: step.rule,
                edges: Default::default(),
                choices: planned.binding[rule.chosen.clone()].into(),
            };
            for atom in &rule.left.atoms {
                let (store, terms) = (machine.store(), atom.instantiate(&planned.binding));
                let mut equals = store.narrowed(atom.label, terms.iter().copied().enumerate());
                match equals
                    .find(|edge| store.terms(*edge) == &terms[..] && !real.edges.contains(edge))
                {
                    Some(edge) => real.edges.push(edge),
                    None => return trace,
                }
            }
            machine.repeat(&real);
            trace.steps.push(real);
        }
        trace
    }
}
