//! A derivation under way, with its map into the input. Every move can be taken back.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::habits::Habits;
use super::{Derivation, Parser};
use crate::graph::{Edge, EdgeId, Graph, Label, Store, Term};
use crate::rewrite::{Host, Rulebook, Step, Trace};

/// The number of an edge of the input.
pub type InputEdge = EdgeId;

#[derive(Clone, PartialEq, Eq)]
pub enum Move {
    /// No step will take this open edge, so it is that one of the input.
    Stay(EdgeId, InputEdge),
    /// With the claim of each edge that it makes, if that is a lasting one.
    Fire(Step, Claims),
}

pub type Claims = SmallVec<Option<InputEdge>, 4>;

/// Its edges and nodes are numbered as a [`Machine`](crate::rewrite::Machine) would.
pub struct Form<'a> {
    pub book: &'a Rulebook<'a>,
    pub habits: &'a Habits,
    pub input: &'a Store,
    /// The edges that are present and have no claim. The last is to be settled first.
    pub open: Vec<EdgeId>,
    trace: Trace,
    edges: Vec<Edge>,
    /// By edge of the input.
    claimants: Vec<Option<EdgeId>>,
    /// By edge of the input: the last one before it that is equal.
    twins: Vec<Option<InputEdge>>,
    /// All edges of the input before this one are claimed.
    first_unclaimed: usize,
    /// By node: the node of the input that it is.
    images: Vec<Option<Term>>,
    /// The other way round.
    origins: Vec<Option<Term>>,
    /// By start node: the node of the input that has its name.
    namesakes: Vec<Option<Term>>,
    trail: Vec<Change>,
}

enum Change {
    Closed { edge: EdgeId, position: usize },
    Opened,
    Claimed(InputEdge),
    Mapped { node: usize, image: usize },
    Stepped { edges: usize, nodes: usize },
}

impl<'a> Form<'a> {
    pub fn new(parser: &'a Parser, start: usize, input: &Graph, store: &'a Store) -> Form<'a> {
        let (graph, habits) = (&parser.book.grammar.starts[start].graph, &parser.habits);
        let mut open = Vec::from_iter((0..graph.edges.len() as EdgeId).rev());
        // Patterns find a lasting edge only by its claim, so those are settled before any step.
        open.sort_by_key(|&edge| habits.is_lasting(graph.edges[edge as usize].label));
        let mut latest = FxHashMap::default();
        let numbers: FxHashMap<_, _> = input.nodes.iter().zip((0..).map(Term::node)).collect();
        Form {
            book: parser.book,
            habits,
            input: store,
            open,
            trace: Trace { start, steps: Vec::new() },
            edges: graph.edges.clone(),
            claimants: vec![None; input.edges.len()],
            twins: input.edges.iter().zip(0..).map(|(edge, id)| latest.insert(edge, id)).collect(),
            first_unclaimed: 0,
            images: vec![None; graph.nodes.len()],
            origins: vec![None; input.nodes.len()],
            namesakes: graph.nodes.iter().map(|name| numbers.get(name).copied()).collect(),
            trail: Vec::new(),
        }
    }

    pub fn step_count(&self) -> usize {
        self.trace.steps.len()
    }

    pub fn edge(&self, edge: EdgeId) -> &Edge {
        &self.edges[edge as usize]
    }

    pub fn claimant(&self, edge: InputEdge) -> Option<EdgeId> {
        self.claimants[edge as usize]
    }

    /// Equal edges are claimed in their order, which spares trying each in the place of another.
    pub fn is_claimable(&self, edge: InputEdge, promised: &[Option<InputEdge>]) -> bool {
        let is_gone = |edge| self.claimant(edge).is_some() || promised.contains(&Some(edge));
        !is_gone(edge) && self.twins[edge as usize].is_none_or(is_gone)
    }

    pub fn claimable(&self) -> impl Iterator<Item = InputEdge> {
        (self.first_unclaimed as InputEdge..self.input.next_id())
            .filter(|&edge| self.is_claimable(edge, &[]))
    }

    /// What the term is in the input, if that is settled.
    pub fn image(&self, term: Term) -> Option<Term> {
        term.as_node().map_or(Some(term), |node| self.images[node as usize])
    }

    pub fn origin(&self, image: Term) -> Option<Term> {
        image.as_node().map_or(Some(image), |node| self.origins[node as usize])
    }

    pub fn are_namesakes(&self, term: Term, image: Term) -> bool {
        term.as_node().and_then(|node| self.namesakes.get(node as usize)) == Some(&Some(image))
    }

    /// The derivation, if it has come to the input.
    pub fn derivation(&self) -> Option<Derivation> {
        (self.open.is_empty() && self.first_unclaimed == self.claimants.len()).then(|| Derivation {
            trace: self.trace.clone(),
            edges: self.claimants.iter().flatten().copied().collect(),
        })
    }

    /// False if the claims do not fit together. The move must then be undone too.
    pub fn make(&mut self, next: &Move) -> bool {
        match next {
            &Move::Stay(edge, claim) => {
                self.close(edge);
                self.claim(edge, claim)
            }
            Move::Fire(step, claims) => self.fire(step, claims),
        }
    }

    fn fire(&mut self, step: &Step, claims: &Claims) -> bool {
        let matcher = &self.book[step.rule];
        let mut binding = matcher.frame_at(self, &step.edges, &step.choices).binding;
        step.edges[..matcher.rule.taken].iter().for_each(|&edge| self.close(edge));
        let (edges, nodes) = (self.edges.len(), self.images.len());
        self.trail.push(Change::Stepped { edges, nodes });
        self.trace.steps.push(step.clone());
        for var in matcher.rule.fresh.clone() {
            binding[var] = Term::node(self.images.len() as u32);
            self.images.push(None);
        }
        let made = matcher.rule.make.iter();
        self.edges.extend(made.map(|it| Edge { label: it.label, terms: it.instantiate(&binding) }));
        (edges as EdgeId..self.edges.len() as EdgeId).zip(claims).rev().all(|(edge, claim)| {
            if claim.is_none() {
                self.open.push(edge);
                self.trail.push(Change::Opened);
            }
            claim.is_none_or(|claim| self.claim(edge, claim))
        })
    }

    fn close(&mut self, edge: EdgeId) {
        let position = self.open.iter().rposition(|&it| it == edge).expect("moves use open edges");
        self.open.remove(position);
        self.trail.push(Change::Closed { edge, position });
    }

    fn claim(&mut self, edge: EdgeId, claim: InputEdge) -> bool {
        self.claimants[claim as usize] = Some(edge);
        self.trail.push(Change::Claimed(claim));
        while self.claimants.get(self.first_unclaimed).is_some_and(Option::is_some) {
            self.first_unclaimed += 1;
        }
        let mut images = self.input.terms(claim).iter().enumerate();
        images.all(|(position, &image)| self.map(self.edge(edge).terms[position], image))
    }

    pub fn may_map(&self, term: Term, image: Term) -> bool {
        self.image(term).map_or_else(|| self.origin(image).is_none(), |known| known == image)
    }

    fn map(&mut self, term: Term, image: Term) -> bool {
        let fits = self.may_map(term, image);
        if fits && self.image(term).is_none() {
            let [node, number] = [term, image].map(|it| it.as_node().expect("values map") as usize);
            (self.images[node], self.origins[number]) = (Some(image), Some(term));
            self.trail.push(Change::Mapped { node, image: number });
        }
        fits
    }

    /// For [`Form::undo_to`].
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    pub fn undo_to(&mut self, mark: usize) {
        for change in self.trail.drain(mark..).rev() {
            match change {
                Change::Closed { edge, position } => self.open.insert(position, edge),
                Change::Opened => _ = self.open.pop(),
                Change::Claimed(edge) => {
                    self.claimants[edge as usize] = None;
                    self.first_unclaimed = self.first_unclaimed.min(edge as usize);
                }
                Change::Mapped { node, image } => {
                    (self.images[node], self.origins[image]) = (None, None);
                }
                Change::Stepped { edges, nodes } => {
                    self.trace.steps.pop();
                    self.edges.truncate(edges);
                    self.images.truncate(nodes);
                }
            }
        }
    }

    pub fn open_with(&self, label: Label) -> impl Iterator<Item = EdgeId> {
        self.open.iter().rev().copied().filter(move |&edge| self.edge(edge).label == label)
    }
}

/// The input's index serves for the edges that have a claim.
impl Host for Form<'_> {
    fn candidates(
        &self,
        label: Label,
        known: impl Iterator<Item = (usize, Term)>,
    ) -> impl Iterator<Item = EdgeId> {
        let images = known.filter_map(|(position, term)| Some((position, self.image(term)?)));
        let claimed = self.input.narrowed(label, images).filter_map(|edge| self.claimant(edge));
        claimed.chain(self.open_with(label))
    }

    fn terms(&self, edge: EdgeId) -> impl AsRef<[Term]> {
        &self.edge(edge).terms
    }
}
