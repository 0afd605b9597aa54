//! Edges with unknown terms, each a different edge, and where such a pattern occurs.

use std::ops::Range;

use itertools::Itertools;
use smallvec::SmallVec;

use crate::grammar::RuleId;
use crate::graph::{Edge, Label, Term, Terms};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    pub label: Label,
    pub terms: Terms,
    /// The rule that made it, if that matters or is known.
    pub maker: Option<RuleId>,
    /// In a run: the moments at which it is there.
    pub lifetime: Range<u32>,
}

/// Sorted by label, with its unknowns numbered in the order in which they stand.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pattern(Vec<Piece>);

pub const ALWAYS: Range<u32> = 0..u32::MAX;

impl Piece {
    pub fn new(label: Label, terms: Terms) -> Piece {
        Piece { label, terms, maker: None, lifetime: ALWAYS }
    }

    pub fn touches(&self, other: &Piece) -> bool {
        self.terms.iter().any(|term| term.is_unknown() && other.terms.contains(term))
    }
}

impl Pattern {
    pub fn new(pieces: impl IntoIterator<Item = Piece>) -> Pattern {
        let values = |piece: &Piece| {
            piece
                .terms
                .iter()
                .map(|it| if it.is_unknown() { String::new() } else { it.to_string() })
                .collect_vec()
        };
        let mut pieces = pieces.into_iter().collect_vec();
        // By name, since the numbers of labels and values depend on the threads.
        pieces.sort_by_cached_key(|piece| (piece.label.name(), piece.maker, values(piece)));
        let mut unknowns = SmallVec::<Term, 32>::new();
        for term in pieces.iter_mut().flat_map(|it| &mut it.terms).filter(|it| it.is_unknown()) {
            let number = unknowns.iter().position(|it| it == term).unwrap_or_else(|| {
                unknowns.push(*term);
                unknowns.len() - 1
            });
            *term = Term::unknown(number as u32);
        }
        Pattern(pieces)
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.0
    }

    pub fn edges(&self) -> Vec<Edge> {
        self.0.iter().map(|it| Edge { label: it.label, terms: it.terms.clone() }).collect()
    }

    /// Whether a search for an occurrence that took this work may have missed one.
    pub fn gave_up(work: usize) -> bool {
        work > MAX_WORK
    }

    pub fn unknown_count(&self) -> usize {
        let numbers = self.0.iter().flat_map(|it| &it.terms).filter_map(|it| it.as_unknown());
        numbers.max().map_or(0, |last| last as usize + 1)
    }

    pub fn with(&self, unknown: Term, value: Term) -> Pattern {
        let replaced = |piece: &Piece| {
            let terms = piece.terms.iter().map(|&it| if it == unknown { value } else { it });
            Piece { terms: terms.collect(), ..piece.clone() }
        };
        Pattern::new(self.0.iter().map(replaced))
    }

    /// The parts of so many edges that hang together.
    pub fn parts(&self, size: usize) -> impl Iterator<Item = Pattern> {
        let connected = self.0.iter().combinations(size).filter(|pieces| {
            let mut reached = vec![pieces[0]];
            while let Some(next) = pieces.iter().find(|it| {
                !reached.iter().any(|own| std::ptr::eq(*own, **it))
                    && reached.iter().any(|own| own.touches(it))
            }) {
                reached.push(next);
            }
            reached.len() == pieces.len()
        });
        connected.map(|pieces| Pattern::new(pieces.into_iter().cloned()))
    }

    /// Whether the host's edges hold it at one of these moments. `work` counts the edges tried.
    pub fn occurs<'h>(
        &self,
        host: &impl Fn(Label) -> &'h [Piece],
        moments: Range<u32>,
        work: &mut usize,
    ) -> bool {
        let binding = std::iter::repeat_n(Term::ANY, self.unknown_count()).collect();
        Embedding { binding, used: SmallVec::new(), work }.extend(&self.0, host, moments)
    }

    pub fn with_label(&self, label: Label) -> &[Piece] {
        let first = self.0.iter().position(|it| it.label == label).unwrap_or(self.0.len());
        let count = self.0[first..].iter().take_while(|it| it.label == label).count();
        &self.0[first..first + count]
    }
}

struct Embedding<'h, 'w> {
    binding: SmallVec<Term, 24>,
    used: SmallVec<&'h Piece, 8>,
    work: &'w mut usize,
}

/// A search for one occurrence gives up after this much, and finds none.
const MAX_WORK: usize = 1 << 20;

impl<'h> Embedding<'h, '_> {
    fn extend(
        &mut self,
        wanted: &[Piece],
        host: &impl Fn(Label) -> &'h [Piece],
        moments: Range<u32>,
    ) -> bool {
        let Some((piece, rest)) = wanted.split_first() else { return true };
        let before = self.binding.clone();
        for edge in host(piece.label) {
            *self.work += 1;
            let shared = moments.start.max(edge.lifetime.start)..moments.end.min(edge.lifetime.end);
            let may_be = !shared.is_empty() && (piece.maker.is_none() || piece.maker == edge.maker);
            if !may_be || *self.work > MAX_WORK {
                continue;
            }
            if self.bind(piece, edge) && !self.used.iter().any(|it| std::ptr::eq(*it, edge)) {
                self.used.push(edge);
                if self.extend(rest, host, shared) {
                    return true;
                }
                self.used.pop();
            }
            self.binding.copy_from_slice(&before);
        }
        false
    }

    fn bind(&mut self, piece: &Piece, edge: &Piece) -> bool {
        piece.terms.iter().zip(&edge.terms).all(|(&wanted, &term)| match wanted.as_unknown() {
            None => wanted == term,
            Some(number) => {
                let known = &mut self.binding[number as usize];
                *known = if *known == Term::ANY { term } else { *known };
                *known == term
            }
        })
    }
}
