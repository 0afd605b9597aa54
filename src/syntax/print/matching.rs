//! Finds the edges of a template in a graph.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::grammar::{Atom, Expr};
use crate::graph::{Columns, EdgeId, Graph, Label, Store, Term};
use crate::syntax::template::Template;

/// By variable. One that is not bound yet holds [`Term::ANY`].
pub type Frame = SmallVec<Term, 8>;

#[derive(Clone)]
pub struct Match {
    pub frame: Frame,
    pub edges: SmallVec<EdgeId, 4>,
}

pub struct Edges {
    store: Store,
    /// By node: the [`bit`] of each label of which it begins an edge.
    begins: Vec<u64>,
}

impl Match {
    /// No edge is matched yet, and the first variables are as given.
    pub fn begun(template: &Template, given: &[Term]) -> Match {
        let mut frame = Frame::from(given);
        frame.resize(template.variables.len(), Term::ANY);
        Match { frame, edges: SmallVec::new() }
    }

    fn term(&self, term: &Expr) -> Term {
        match *term {
            Expr::Var(var) => self.frame[var],
            Expr::Value(value) => value,
            Expr::Computed(..) => unreachable!("a template computes nothing"),
        }
    }

    fn bind(&mut self, pattern: &Expr, term: Term) -> bool {
        match *pattern {
            Expr::Var(var) if self.frame[var] == Term::ANY => self.frame[var] = term,
            _ => return self.term(pattern) == term,
        }
        true
    }
}

impl Edges {
    pub fn new(graph: &Graph) -> Edges {
        let mut columns = Columns::default();
        for edge in graph.first_of_each_label() {
            columns[edge.label] = (0..edge.terms.len() as u8).collect();
        }
        let mut store = Store::new(Arc::new(columns));
        store.fill(graph);
        let mut begins = vec![0; graph.nodes.len()];
        for edge in &graph.edges {
            let first = edge.terms.first().and_then(|it| it.as_node());
            first.iter().for_each(|&node| begins[node as usize] |= bit(edge.label));
        }
        Edges { store, begins }
    }

    /// The first in which the template prints this term.
    pub fn match_for(&self, template: &Template, term: Term) -> Option<Match> {
        let subject = template.subject.as_ref()?;
        // Most templates are for other labels, and fail here without a lookup.
        if let Some((atom, node)) = template.atoms.first().zip(term.as_node())
            && atom.terms.first() == Some(subject)
            && self.begins[node as usize] & bit(atom.label) == 0
        {
            return None;
        }
        let mut begun = Match::begun(template, &[]);
        begun.bind(subject, term).then(|| self.first_match(template, begun))?
    }

    pub fn first_match(&self, template: &Template, begun: Match) -> Option<Match> {
        match template.atoms.get(begun.edges.len()) {
            Some(atom) => self.extended(&begun, atom).find_map(|it| self.first_match(template, it)),
            None => {
                let passes =
                    template.tests.iter().all(|(var, set)| set.contains(begun.frame[*var]));
                passes.then_some(begun)
            }
        }
    }

    /// One for each edge that can be the template's first, oldest first.
    pub fn matches(&self, template: &Template, begun: &Match) -> Vec<Match> {
        let firsts = self.extended(begun, &template.atoms[0]);
        firsts.filter_map(|it| self.first_match(template, it)).collect()
    }

    fn extended(&self, begun: &Match, atom: &Atom) -> impl Iterator<Item = Match> {
        let terms = atom.terms.iter().map(|term| begun.term(term)).enumerate();
        let candidates = self.store.narrowed(atom.label, terms.filter(|it| it.1 != Term::ANY));
        candidates.filter(|edge| !begun.edges.contains(edge)).filter_map(move |edge| {
            let mut longer = begun.clone();
            longer.edges.push(edge);
            let mut pairs = atom.terms.iter().zip(self.store.terms(edge));
            pairs.all(|(pattern, &term)| longer.bind(pattern, term)).then_some(longer)
        })
    }
}

fn bit(label: Label) -> u64 {
    1 << (label.number() % 64)
}
