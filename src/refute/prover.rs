//! The search for an inductive proof, and the lemmas that it has gained.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::pattern::{ALWAYS, Pattern, Piece};
use super::regression::predecessors;
use super::samples::Samples;
use crate::analysis::{Analysis, Facts, Frozen};
use crate::budget::{Budget, Within};
use crate::grammar::RuleId;
use crate::graph::Term;

/// What it knows holds for one start graph.
#[derive(Default)]
pub struct Prover {
    lemmas: Vec<Lemma>,
    /// Those that are being proved, and those whose proofs rest on them.
    assumed: Vec<Lemma>,
    /// By level and pattern: what a sample has shown to occur.
    seen: FxHashSet<(usize, Pattern)>,
    /// Of the others, whether a proof is still to be tried. More samples may change that.
    unseen: FxHashMap<(usize, Pattern), bool>,
    sample_count: usize,
}

struct Lemma {
    level: usize,
    absent: Pattern,
    preemptors: Vec<RuleId>,
}

pub struct Attempt<'a> {
    pub(super) prover: &'a mut Prover,
    pub(super) analysis: &'a Analysis<'a>,
    start: usize,
    facts: &'a Facts,
    samples: &'a Samples,
    pub(super) budget: &'a mut Budget,
    depth: usize,
}

/// That a pattern never occurs.
pub struct Proof {
    /// The first of the assumptions that it rests on.
    rests_on: usize,
    /// The rules that an earlier phase would have had to fire, each in some of its cases.
    pub preemptors: Vec<RuleId>,
}

pub const EVIDENT: Proof = Proof { rests_on: usize::MAX, preemptors: Vec::new() };

const MAX_DEPTH: usize = 40;
/// The most edges of a conjecture, and how many conjectures one pattern is given.
const MAX_EDGES: usize = 5;
const MAX_CONJECTURES: usize = 3;
/// A pattern with more edges has too many parts.
const MAX_EDGES_TO_PART: usize = 14;
/// A term with more values is not split into cases.
const MAX_CASES: usize = 8;

impl Proof {
    pub fn and(self, other: Proof) -> Proof {
        Proof {
            rests_on: self.rests_on.min(other.rests_on),
            preemptors: self.preemptors.into_iter().chain(other.preemptors).unique().collect(),
        }
    }
}

impl Prover {
    pub fn attempt<'a>(
        &'a mut self,
        (analysis, start): (&'a Analysis<'a>, usize),
        (facts, samples): (&'a Facts, &'a Samples),
        budget: &'a mut Budget,
    ) -> Attempt<'a> {
        self.assumed.clear();
        if std::mem::replace(&mut self.sample_count, samples.count()) != samples.count() {
            self.unseen.clear();
        }
        Attempt { prover: self, analysis, start, facts, samples, budget, depth: 0 }
    }
}

impl Attempt<'_> {
    /// That none of the patterns occurs during the level.
    pub(super) fn exclude(
        &mut self,
        patterns: impl IntoIterator<Item = Pattern>,
        level: usize,
    ) -> Within<Option<Proof>> {
        let mut proof = EVIDENT;
        for pattern in patterns {
            let Some(own) = self.exclude_one(&pattern, level)? else { return Ok(None) };
            proof = proof.and(own);
        }
        Ok(Some(proof))
    }

    fn exclude_one(&mut self, pattern: &Pattern, level: usize) -> Within<Option<Proof>> {
        if let Some(proof) = self.known(pattern, level)? {
            return Ok(Some(proof));
        }
        let count = pattern.pieces().len();
        let sizes = 1..=if count > MAX_EDGES_TO_PART { 1 } else { count.min(MAX_EDGES) };
        let mut conjectures = 0;
        for part in sizes.flat_map(|size| pattern.parts(size)).chain([pattern.clone()]) {
            if !self.is_plausible(&part, level)? {
                continue;
            }
            if self.facts.domains(level, &part.edges(), self.budget)?.is_none() {
                self.prover.lemmas.push(Lemma { level, absent: part, preemptors: Vec::new() });
                return Ok(Some(EVIDENT));
            }
            if conjectures < MAX_CONJECTURES
                && self.depth < MAX_DEPTH
                && part.pieces().len() <= MAX_EDGES
            {
                conjectures += 1;
                if let Some(proof) = self.prove(part, level)? {
                    return Ok(Some(proof));
                }
            }
        }
        Ok(None)
    }

    fn known(&mut self, pattern: &Pattern, level: usize) -> Within<Option<Proof>> {
        let book = self.analysis.book;
        let is_too_early =
            |piece: &Piece| piece.maker.is_some_and(|it| book[it].rule.level > level);
        let mut pairs = pattern.pieces().iter().array_combinations();
        if pattern.pieces().iter().any(is_too_early)
            || pairs.any(|[a, b]| self.analysis.excludes(a.label, b.label))
            || self.shares_too_much(pattern, level)
        {
            return Ok(Some(EVIDENT));
        }
        let mut work = 100;
        let lemmas = self.prover.lemmas.iter().map(|lemma| (usize::MAX, lemma));
        let mut lemmas = lemmas
            .chain(self.prover.assumed.iter().enumerate())
            .filter(|(_, it)| it.level == level);
        let found = lemmas.find(|(_, lemma)| {
            let mut own = 2;
            let occurs = lemma.absent.occurs(&|label| pattern.with_label(label), ALWAYS, &mut own);
            work += own;
            occurs
        });
        let proof =
            found.map(|(rests_on, lemma)| Proof { rests_on, preemptors: lemma.preemptors.clone() });
        self.budget.spend(work).map(|()| proof)
    }

    fn shares_too_much(&self, pattern: &Pattern, level: usize) -> bool {
        let held = pattern.pieces().iter().flat_map(|piece| {
            piece.terms.iter().enumerate().map(|(at, &term)| (term, (piece.label, at)))
        });
        let held = held.filter(|(term, _)| term.is_unknown()).collect_vec();
        let is_node = |term| {
            held.iter().any(|&(own, (label, at))| {
                own == term && self.analysis.ranges.at(label, at).is_only_nodes()
            })
        };
        let mut pairs = held.iter().array_combinations().filter(|[a, b]| a.0 == b.0);
        pairs.any(|[a, b]| !self.analysis.sharing().allows(level, a.1, b.1) && is_node(a.0))
    }

    fn is_plausible(&mut self, pattern: &Pattern, level: usize) -> Within<bool> {
        let (key, mut work) = ((level, pattern.clone()), 100);
        let is_plausible = match self.prover.unseen.get(&key) {
            Some(&is_untried) => is_untried,
            None if self.prover.seen.contains(&key) => false,
            None if self.samples.show(pattern, level, &mut work) => !self.prover.seen.insert(key),
            None => *self.prover.unseen.entry(key).or_insert(true),
        };
        self.budget.spend(work).map(|()| is_plausible)
    }

    fn prove(&mut self, absent: Pattern, level: usize) -> Within<Option<Proof>> {
        let own = self.prover.assumed.len();
        self.prover.assumed.push(Lemma { level, absent: absent.clone(), preemptors: Vec::new() });
        self.depth += 1;
        let proof = self.induct(&absent, level)?;
        self.depth -= 1;
        let Some(proof) = proof else {
            self.prover.assumed.truncate(own);
            self.prover.unseen.insert((level, absent), false);
            return Ok(None);
        };
        self.prover.assumed[own].preemptors.clone_from(&proof.preemptors);
        if proof.rests_on < own {
            return Ok(Some(proof));
        }
        self.prover.lemmas.extend(self.prover.assumed.drain(own..));
        Ok(Some(Proof { rests_on: usize::MAX, ..proof }))
    }

    fn induct(&mut self, absent: &Pattern, level: usize) -> Within<Option<Proof>> {
        let book = self.analysis.book;
        let makers =
            absent.pieces().iter().flat_map(|piece| book.making(piece.label, level..level + 1));
        let mut before = Vec::new();
        for rule in makers.map(|it| it.rule).sorted().dedup() {
            if self.facts.rule_cost(rule).is_some() {
                before.extend(predecessors(self.analysis, absent, rule, self.budget)?);
            }
        }
        // One that is known to occur ends the attempt before any effort goes into the others.
        let mut open = Vec::new();
        let mut proof = EVIDENT;
        for pattern in before {
            match self.known(&pattern, level)? {
                Some(known) => proof = proof.and(known),
                None if self.is_plausible(&pattern, level)? => open.push(pattern),
                None => return Ok(None),
            }
        }
        let Some(at_first) = self.absent_at_first(absent, level)? else { return Ok(None) };
        Ok(self.exclude(open, level)?.map(|steps| proof.and(at_first).and(steps)))
    }

    fn absent_at_first(&mut self, pattern: &Pattern, level: usize) -> Within<Option<Proof>> {
        let book = self.analysis.book;
        let Some(earlier) = level.checked_sub(1) else {
            let edges = &book.grammar.starts[self.start].graph.edges;
            let start = Pattern::new(edges.iter().map(|it| Piece::new(it.label, it.terms.clone())));
            let mut work = 0;
            let occurs = pattern.occurs(&|label| start.with_label(label), ALWAYS, &mut work);
            return Ok((!occurs && !Pattern::gave_up(work)).then_some(EVIDENT));
        };
        if earlier == 0 && pattern.pieces().iter().any(|it| book.is_nonterminal(it.label)) {
            return Ok(Some(EVIDENT));
        }
        if book.grammar.levels[earlier].partial {
            return self.exclude_one(pattern, earlier);
        }
        let frozen = Frozen::new(book, pattern.pieces().iter().map(|it| (it.label, &it.terms[..])));
        if let Some((rule, _)) = frozen.sure_matches(self.analysis, earlier..level).next() {
            return Ok(Some(Proof { preemptors: vec![rule], ..EVIDENT }));
        }
        if self.is_plausible(pattern, earlier)? {
            return self.exclude_one(pattern, earlier);
        }
        // It occurs there, so only rules for its single values can be what removes it.
        let Some(domains) = self.facts.domains(earlier, &pattern.edges(), self.budget)? else {
            return Ok(Some(EVIDENT));
        };
        let are_values =
            |terms: &Vec<Term>| terms.iter().all(|it| !it.is_unknown() && it.as_node().is_none());
        let few = domains
            .into_iter()
            .enumerate()
            .filter(|(_, it)| (1..=MAX_CASES).contains(&it.len()) && are_values(it));
        let Some((unknown, values)) = few.min_by_key(|(_, values)| values.len()) else {
            return Ok(None);
        };
        let mut proof = EVIDENT;
        for value in values {
            let case = pattern.with(Term::unknown(unknown as u32), value);
            let Some(own) = self.absent_at_first(&case, level)? else { return Ok(None) };
            proof = proof.and(own);
        }
        Ok(Some(proof))
    }
}
