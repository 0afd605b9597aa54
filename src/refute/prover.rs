//! The search for an inductive proof, and the lemmas that it has gained.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::pattern::{ALWAYS, Pattern, Piece};
use super::regression::predecessors;
use super::samples::Samples;
use crate::analysis::{Analysis, Facts, Frozen, merges_of};
use crate::budget::{Budget, Within};
use crate::grammar::{Purpose, Rule, RuleId};
use crate::graph::{Label, Term};

/// What it knows holds for one start graph.
#[derive(Default)]
pub struct Prover {
    lemmas: Vec<Lemma>,
    /// Those that are being proved, and those whose proofs rest on them.
    assumed: Vec<Lemma>,
    /// By level and pattern: what a sample has shown to occur, or to be one step from occurring.
    seen: FxHashSet<(usize, Pattern)>,
    /// Of the others, whether a proof is still to be tried. More means may change that.
    unseen: FxHashMap<(usize, Pattern), bool>,
    /// How many samples there are, and the round.
    means: (usize, usize),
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
    /// How many predicates have been replaced by their cases on the way here.
    calls: usize,
    /// Whether a limit has kept it from trying something.
    is_curbed: bool,
}

/// That a pattern never occurs.
pub struct Proof {
    /// The first of the assumptions that it rests on.
    rests_on: usize,
    /// The rules that an earlier phase would have had to fire, each in some of its cases.
    pub preemptors: Vec<RuleId>,
}

pub const EVIDENT: Proof = Proof { rests_on: usize::MAX, preemptors: Vec::new() };

const MAX_DEPTH: usize = 80;
const MAX_CALLS: usize = 3;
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
    /// The most edges of a conjecture, and how many conjectures one pattern is given.
    fn limits(&self) -> (usize, usize) {
        let (_, round) = self.means;
        ((3 + round).clamp(5, 7), 3 * (1 + round))
    }

    pub fn attempt<'a>(
        &'a mut self,
        (analysis, start): (&'a Analysis<'a>, usize),
        (facts, samples): (&'a Facts, &'a Samples),
        round: u32,
        budget: &'a mut Budget,
    ) -> Attempt<'a> {
        self.assumed.clear();
        let means = (samples.count(), round as usize);
        if std::mem::replace(&mut self.means, means) != means {
            self.unseen.clear();
        }
        Attempt {
            prover: self,
            analysis,
            start,
            facts,
            samples,
            budget,
            depth: 0,
            calls: 0,
            is_curbed: false,
        }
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
        if let Some(call) = pattern.pieces().iter().find(|it| self.is_predicate(it.label, level)) {
            return self.exclude_with_call(pattern, call.label, level);
        }
        let count = pattern.pieces().len();
        let (most_edges, most_conjectures) = self.prover.limits();
        let sizes = 1..=if count > MAX_EDGES_TO_PART { 1 } else { count.min(most_edges) };
        let mut conjectures = 0;
        for part in sizes.flat_map(|size| pattern.parts(size)).chain([pattern.clone()]) {
            if !self.is_plausible(&part, level)? {
                continue;
            }
            if self.facts.domains(level, &part.edges(), self.budget)?.is_none() {
                self.prover.lemmas.push(Lemma { level, absent: part, preemptors: Vec::new() });
                return Ok(Some(EVIDENT));
            }
            if conjectures < most_conjectures
                && self.depth < MAX_DEPTH
                && part.pieces().len() <= most_edges
            {
                conjectures += 1;
                if let Some(proof) = self.prove(part, level)? {
                    return Ok(Some(proof));
                }
            } else {
                self.is_curbed = true;
            }
        }
        Ok(None)
    }

    /// By its edges alone, or else for each case of the predicate.
    fn exclude_with_call(
        &mut self,
        pattern: &Pattern,
        call: Label,
        level: usize,
    ) -> Within<Option<Proof>> {
        if self.facts.domains(level, &pattern.edges(), self.budget)?.is_none() {
            return Ok(Some(EVIDENT));
        }
        let edges = pattern.pieces().iter().filter(|it| !self.is_predicate(it.label, level));
        let proof = self.exclude_one(&Pattern::new(edges.cloned().collect_vec()), level)?;
        if proof.is_some() || self.calls == MAX_CALLS {
            return Ok(proof);
        }
        let cases = self.analysis.book.making(call, level..level + 1).iter().map(|it| it.rule);
        let cases = self.predecessors_by(cases, pattern)?;
        self.calls += 1;
        let proof = self.exclude(cases, level)?;
        self.calls -= 1;
        Ok(proof)
    }

    fn predecessors_by(
        &mut self,
        rules: impl Iterator<Item = RuleId>,
        pattern: &Pattern,
    ) -> Within<Vec<Pattern>> {
        let mut before = Vec::new();
        for rule in rules.sorted().dedup().filter(|&it| self.facts.rule_cost(it).is_some()) {
            before.extend(predecessors(self.analysis, pattern, rule, self.budget)?);
        }
        Ok(before)
    }

    fn is_predicate(&self, label: Label, level: usize) -> bool {
        self.shadows_making(label, level).any(Rule::is_case)
    }

    pub(super) fn may_be_moved(&self, label: Label, level: usize) -> bool {
        self.shadows_making(label, level).any(|shadow| !shadow.is_case())
    }

    fn shadows_making(&self, label: Label, level: usize) -> impl Iterator<Item = &Rule> {
        let book = self.analysis.book;
        let makers = book.making(label, level..level + 1).iter().map(|it| &book[it.rule].rule);
        makers.filter(|rule| rule.purpose == Purpose::Shadow)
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
            Some(&is_untried) => {
                self.is_curbed |= !is_untried;
                is_untried
            }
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
        let was_curbed = std::mem::take(&mut self.is_curbed);
        let proof = self.induct(&absent, level)?;
        self.depth -= 1;
        let is_final = !self.is_curbed;
        self.is_curbed |= was_curbed;
        let Some(proof) = proof else {
            self.prover.assumed.truncate(own);
            let key = (level, absent);
            if is_final {
                self.prover.unseen.remove(&key);
                self.prover.seen.insert(key);
            } else {
                self.prover.unseen.insert(key, false);
            }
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
        let makers =
            makers.map(|it| it.rule).filter(|&it| book[it].rule.purpose != Purpose::Shadow);
        let may_move = absent.pieces().iter().any(|it| self.may_be_moved(it.label, level));
        let merges = |rule: RuleId| merges_of(&book[rule].rule).map(move |[_, into]| (rule, into));
        let merges =
            book.grammar.rules_at(level).filter(|_| may_move).flat_map(merges).collect_vec();
        let is_node = |&(rule, into)| {
            self.analysis.ranges.of_variable(&book[rule].rule, into).is_only_nodes()
        };
        if !merges.iter().all(is_node) {
            return Ok(None);
        }
        let before =
            self.predecessors_by(makers.chain(merges.into_iter().map(|it| it.0)), absent)?;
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
        let frozen = frozen.with_predicates(book, earlier);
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
