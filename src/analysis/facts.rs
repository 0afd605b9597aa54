//! Which edges there can be at each level, over sorts in place of nodes, and what each costs.

use super::Analysis;
use super::abstraction::{Abstraction, Erased, WideChoices};
use super::loose::LooseJoin;
use super::saturation::{Saturation, Summed};
use crate::budget::{Budget, Exhausted, Within};
use crate::grammar::{Rule, RuleId};
use crate::graph::{BitSet, ByLabel, Edge, EdgeId, Graph, Label, Store, Term};

/// Guides a search, in tenths of a generating step. It counts a shared cause each time that it is
/// used, so it is no lower bound.
pub type Cost = u64;

/// Every step costs something, so that no cycle of steps is free.
pub fn step_cost(rule: &Rule, surplus: usize) -> Cost {
    10 * (surplus + rule.cost - 1) as Cost + 4
}

/// Two views of what can be derived from one start graph.
pub struct Estimate {
    /// Keeps every value, and misses the facts that there was no room for.
    pub cheap: Facts,
    /// Misses nothing, and erases positions to that end. `None` if `cheap` misses nothing.
    widened: Option<Facts>,
}

impl Estimate {
    /// A position gets room for `width` integers besides those that the grammar names.
    pub fn new(
        analysis: &Analysis,
        start: &Graph,
        width: usize,
        budget: &mut Budget,
    ) -> Within<Self> {
        let abstraction = Abstraction::new(analysis, Erased::default(), width, WideChoices::Sample);
        let cheap = Saturation::run(analysis, &abstraction, &Summed, start, width, budget)?;
        let mut erased = Erased::default();
        cheap.crowded.iter().for_each(|&position| _ = erased.insert(position));
        let widen = || Facts::possible(analysis, start, width, erased, budget);
        let widened = (!cheap.is_whole()).then(widen).transpose()?;
        Ok(Estimate { cheap: cheap.facts, widened })
    }

    /// What is not among these facts is in no graph.
    pub fn possible(&self) -> &Facts {
        self.widened.as_ref().unwrap_or(&self.cheap)
    }

    /// Whether a greater width would tell nothing more.
    pub fn is_exact(&self) -> bool {
        self.widened.is_none()
    }
}

pub struct Facts {
    /// By level. Each holds only the labels that may have changed since the one before.
    tables: Vec<Table>,
    /// By level: which table holds a label.
    homes: Vec<ByLabel<usize>>,
    pub(super) rule_costs: Vec<Option<Cost>>,
    /// By rule: those that make a fact of one of its matches.
    pub(super) feeders: Vec<BitSet>,
    erased: Erased,
}

impl Facts {
    pub(super) fn new(erased: Erased, rules: usize) -> Facts {
        Facts {
            tables: Vec::new(),
            homes: Vec::new(),
            rule_costs: vec![None; rules],
            feeders: vec![BitSet::default(); rules],
            erased,
        }
    }

    pub(super) fn add_level(&mut self, table: Table, labels: &[Label]) {
        let mut homes = self.homes.last().cloned().unwrap_or_default();
        labels.iter().for_each(|&label| homes[label] = self.tables.len());
        self.homes.push(homes);
        self.tables.push(table);
    }

    pub(super) fn table(&self, level: usize, label: Label) -> &Table {
        &self.tables[self.homes[level][label]]
    }

    /// Erases more positions until no fact is missed.
    fn possible(
        analysis: &Analysis,
        start: &Graph,
        width: usize,
        mut erased: Erased,
        budget: &mut Budget,
    ) -> Within<Facts> {
        loop {
            let abstraction =
                Abstraction::new(analysis, erased.clone(), width, WideChoices::Forget);

            let saturation =
                Saturation::run(analysis, &abstraction, &Summed, start, width, budget)?;
            if saturation.is_whole() {
                return Ok(saturation.facts);
            }
            // With nothing left to erase, only a greater width can help.
            if !saturation.crowded.iter().fold(false, |grew, &it| erased.insert(it) | grew) {
                return Err(Exhausted);
            }
        }
    }

    /// Over finer sorts, in which a plan could not look its nodes up. `None` if some are missed.
    pub fn by_lineage(
        analysis: &Analysis,
        start: &Graph,
        budget: &mut Budget,
    ) -> Within<Option<Facts>> {
        const WIDTH: usize = 256;
        let abstraction = Abstraction::by_lineage(analysis);
        let saturation = Saturation::run(analysis, &abstraction, &Summed, start, WIDTH, budget)?;
        Ok(saturation.is_whole().then_some(saturation.facts))
    }

    pub fn may_feed(&self, maker: RuleId, user: RuleId) -> bool {
        self.feeders[user].contains(maker)
    }

    /// What it costs to fire the rule, if it has a match.
    pub fn rule_cost(&self, rule: RuleId) -> Option<Cost> {
        self.rule_costs[rule]
    }

    /// By unknown: all terms that it can have where the edges occur together, or none if that cannot be told.
    /// `None` if they never do.
    pub fn domains(
        &self,
        level: usize,
        edges: &[Edge],
        budget: &mut Budget,
    ) -> Within<Option<Vec<Vec<Term>>>> {
        let mut atoms = edges.to_vec();
        for atom in &mut atoms {
            self.erased.positions(atom.label).iter().for_each(|&at| atom.terms[at] = Term::ANY);
        }
        let unknowns = edges.iter().flat_map(|edge| &edge.terms).filter_map(|it| it.as_unknown());
        let unknowns = 0..unknowns.max().map_or(0, |last| last as usize + 1);
        let join =
            LooseJoin::new(atoms, |label| &self.table(level, label).store, |_, _| true, budget)?;
        let domain =
            |join: &LooseJoin, var| join.bindings(&[var]).flatten().map(|(_, term)| term).collect();
        Ok(join.map(|join| unknowns.map(|var| domain(&join, var)).collect()))
    }

    pub fn level_count(&self) -> usize {
        self.tables.len()
    }

    /// The cost of the label's last fact at a level.
    pub fn dearest(&self, level: usize, label: Label) -> Cost {
        self.table(level, label).dearest[label]
    }

    pub fn is_erased(&self, label: Label, position: usize) -> bool {
        self.erased[(label, position)]
    }

    /// Cheapest first, the facts of a level that have the known ones of these terms.
    pub fn fitting<'a, 't>(
        &'a self,
        level: usize,
        label: Label,
        terms: &'t [Term],
    ) -> impl Iterator<Item = (Cost, &'a [Term])> + use<'a, 't> {
        let table = self.table(level, label);
        let known = terms.iter().copied().enumerate();
        let known = known.filter(|&(at, term)| !term.is_unknown() && !self.is_erased(label, at));
        let fits = move |found: &[Term]| {
            found.iter().zip(terms).all(|(a, b)| a == b || a.is_unknown() || b.is_unknown())
        };
        let facts = table.store.narrowed(label, known);
        facts
            .map(|it| (table.cost(it), table.store.terms(it)))
            .filter(move |(_, found)| fits(found))
    }
}

/// The facts of one level, cheapest first.
pub(super) struct Table {
    pub store: Store,
    /// By fact.
    pub makers: Vec<BitSet>,
    costs: Vec<Cost>,
    dearest: ByLabel<Cost>,
}

impl Table {
    pub fn new(store: Store) -> Table {
        Table { store, makers: Vec::new(), costs: Vec::new(), dearest: ByLabel::default() }
    }

    pub fn add(&mut self, edge: &Edge, cost: Cost) -> EdgeId {
        self.costs.push(cost);
        self.dearest[edge.label] = cost;
        self.store.add(edge.label, &edge.terms)
    }

    pub fn cost(&self, fact: EdgeId) -> Cost {
        self.costs[fact as usize]
    }
}
