//! Derives abstract facts, cheapest first, as if no step ever took an edge.
//!
//! This is Knuth's generalisation of Dijkstra's algorithm, run once for each level.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::abstraction::{Abstraction, WideChoices, blinded};
use super::facts::{Cost, Facts, Table, step_cost};
use super::lineages::Lineages;
use super::loose::LooseJoin;
use super::nesting::Links;
use super::traffic::Traffic;
use super::{Analysis, Sorts};
use crate::budget::{Budget, Within};
use crate::grammar::{Atom, Comparison, Condition, Expr, Grammar, Rule, RuleId};
use crate::graph::{Columns, Edge, EdgeId, Graph, Kind, Label, Store, Term};
use crate::rewrite::{Flow, Frame, Host};

/// The work that each rule may take, for each value that a position may hold.
const FUEL_PER_VALUE: u64 = 2000;
const FUEL_BEFORE_LOOSENING: u64 = 20_000;
/// Times the square of the width.
const FACTS_PER_LABEL: usize = 4;
const FEW_VALUES: usize = 3;
const WORK_WHILE_CROWDED: usize = 500_000;

/// What steps and facts cost.
pub trait Pricing {
    /// Whether it refuses dear steps, so that values need no other bound on their magnitude.
    const BOUNDS_VALUES: bool = false;

    fn of_step(
        &self,
        rule: (RuleId, &Rule),
        surplus: usize,
        inputs: impl Iterator<Item = Cost>,
    ) -> Option<Cost>;

    fn of_edge(&self, _rule: RuleId, _label: Label, step: Cost) -> Cost {
        step
    }
}

/// Each fact costs as much as all of its causes, however many others share them.
pub struct Summed;

impl Pricing for Summed {
    fn of_step(
        &self,
        (_, rule): (RuleId, &Rule),
        surplus: usize,
        inputs: impl Iterator<Item = Cost>,
    ) -> Option<Cost> {
        Some(inputs.fold(step_cost(rule, surplus), Cost::saturating_add))
    }
}

pub struct Saturation<'a, P> {
    pricing: &'a P,
    analysis: &'a Analysis<'a>,
    abstraction: &'a Abstraction,
    /// How many values that the grammar does not name a position may hold.
    width: usize,
    pub facts: Facts,
    /// The positions to erase, since facts were missed for their sake.
    pub crowded: IndexSet<(Label, usize), FxBuildHasher>,
    work: usize,
    work_when_crowded: Option<usize>,
    computed: FxHashMap<(Label, usize), FxHashSet<Term>>,
    /// By rule.
    fuel: Vec<u64>,
    admitted: Vec<bool>,
    /// Whether a [`LooseJoin`] has taken over.
    is_loose: Vec<bool>,
    lineages: Option<Lineages>,
    /// If they are wanted.
    links: Option<Links>,
    traffic: Traffic,
    offers: IndexMap<Edge, Cost, FxBuildHasher>,
    queue: BinaryHeap<Reverse<(Cost, usize)>>,
}

impl<'a, P: Pricing> Saturation<'a, P> {
    pub fn run(
        analysis: &'a Analysis<'a>,
        abstraction: &'a Abstraction,
        pricing: &'a P,
        start: &Graph,
        width: usize,
        budget: &mut Budget,
    ) -> Within<Self> {
        let mut saturation = Saturation::new(analysis, abstraction, pricing, start, width);
        let columns = saturation.columns();
        for level in 0..analysis.book.grammar.levels.len() {
            let labels = labels_held(analysis.book.grammar, level);
            if level > 0 {
                saturation.offers.clear();
                labels.iter().for_each(|&label| saturation.carry_over(level - 1, label));
            }
            let mut table =
                saturation.level(level, Table::new(Store::new(Arc::clone(&columns))), budget)?;
            table.makers =
                std::mem::take(&mut saturation.traffic).finish(&mut saturation.facts.feeders);
            saturation.facts.add_level(table, &labels);
            if saturation.is_given_up() {
                break;
            }
        }
        Ok(saturation)
    }

    /// Of level 0 alone, and with its links.
    pub fn of_generator(
        analysis: &'a Analysis<'a>,
        abstraction: &'a Abstraction,
        pricing: &'a P,
        start: &Graph,
        width: usize,
        budget: &mut Budget,
    ) -> Within<Self> {
        let mut saturation = Saturation::new(analysis, abstraction, pricing, start, width);
        saturation.links = Some(Links::default());
        saturation.level(0, Table::new(Store::new(saturation.columns())), budget)?;
        Ok(saturation)
    }

    /// Unless some were missed.
    pub fn into_links(self) -> Option<Links> {
        (self.is_whole() && !self.is_loose.contains(&true)).then_some(self.links)?
    }

    fn columns(&self) -> Arc<Columns> {
        let mut columns = Columns::default();
        let labels = self.analysis.book.grammar.labels();
        labels.for_each(|label| columns[label] = (0..label.arity() as u8).collect());
        Arc::new(columns)
    }

    fn new(
        analysis: &'a Analysis<'a>,
        abstraction: &'a Abstraction,
        pricing: &'a P,
        start: &Graph,
        width: usize,
    ) -> Self {
        let grammar = analysis.book.grammar;
        let mut saturation = Saturation {
            pricing,
            analysis,
            abstraction,
            width,
            facts: Facts::new(abstraction.erased.clone(), grammar.rules.len()),
            crowded: IndexSet::default(),
            work: 0,
            work_when_crowded: None,
            computed: FxHashMap::default(),
            fuel: Vec::new(),
            admitted: grammar.rules.iter().map(|rule| analysis.ranges.admit(rule)).collect(),
            lineages: abstraction.by_lineage.then(Lineages::default),
            links: None,
            is_loose: vec![false; grammar.rules.len()],
            traffic: Traffic::default(),
            offers: IndexMap::default(),
            queue: BinaryHeap::new(),
        };
        let fuel = saturation.fuel_per_rule();
        let fuel_of = |rule: &Rule| match abstraction.wide {
            _ if abstraction.may_loosen(rule) => FUEL_BEFORE_LOOSENING,
            // Erasing a position for want of fuel would spoil the facts of all other rules.
            WideChoices::Forget => 8 * fuel,
            WideChoices::Sample => fuel,
        };
        saturation.fuel = grammar.rules.iter().map(fuel_of).collect();
        for mut edge in start.edges.iter().cloned() {
            for term in &mut edge.terms {
                let value = if abstraction.by_lineage { blinded(*term) } else { *term };
                *term = term.as_node().map_or(value, Sorts::of_start_node);
            }
            abstraction
                .erased
                .positions(edge.label)
                .iter()
                .for_each(|&at| edge.terms[at] = Term::ANY);
            saturation.offer(edge, 0);
        }
        saturation
    }

    fn level(&mut self, level: usize, mut table: Table, budget: &mut Budget) -> Within<Table> {
        let book = self.analysis.book;
        for rule in book.grammar.rules_at(level) {
            if book[rule].rule.left.atoms.is_empty() {
                self.derive(rule, None, &table, budget)?;
            }
        }
        loop {
            while let Some(Reverse((cost, index))) =
                self.queue.pop().filter(|_| !self.is_given_up())
            {
                let (edge, &best) = self.offers.get_index(index).expect("it was offered");
                let edge = edge.clone();
                if cost == best && self.has_room_for(&edge) {
                    // A loose join may offer it again, for less.
                    self.offers[index] = 0;
                    self.spend(20, budget)?;
                    let fact = table.add(&edge, cost);
                    self.traffic.add_fact(index);
                    self.note_surfeit(edge.label, &table);
                    for used in book.matching(edge.label, level..level + 1) {
                        self.derive(used.rule, Some((used.atom, fact)), &table, budget)?;
                    }
                }
            }
            for rule in book.grammar.rules_at(level) {
                if self.is_loose[rule] && !self.is_given_up() {
                    self.derive_loosely(rule, &table, budget)?;
                }
            }
            if self.queue.is_empty() || self.is_given_up() {
                return Ok(table);
            }
        }
    }

    fn derive(
        &mut self,
        id: RuleId,
        seed: Option<(usize, EdgeId)>,
        table: &Table,
        budget: &mut Budget,
    ) -> Within<()> {
        let (matcher, fuel) = (&self.abstraction.matchers[id], self.fuel[id]);
        let Some(surplus) =
            self.analysis.closing.surplus(id).filter(|_| fuel > 0 && self.admitted[id])
        else {
            return Ok(());
        };
        let mut frame = Frame { fuel, ..matcher.frame() };
        let flow = matcher.matches(&Sorted(&table.store), &mut frame, seed, |frame| {
            let inputs = frame.edges.iter().map(|&fact| table.cost(fact));
            if let Some(cost) = self.pricing.of_step((id, &matcher.rule), surplus, inputs) {
                frame.edges.iter().for_each(|&fact| self.traffic.note_use(id, fact));
                self.conclude(id, frame, cost, &matcher.rule.make);
                if let Some(links) = &mut self.links {
                    let used = frame.edges.iter().map(|&fact| table.store.edge(fact));
                    let made = |atom: &Atom| Edge {
                        label: atom.label,
                        terms: atom.instantiate(&frame.binding),
                    };
                    links.note(used.collect(), id, matcher.rule.make.iter().map(made).collect());
                }
            }
            Flow::Continue(())
        });
        self.fuel[id] = if flow.is_break() { 0 } else { frame.fuel.max(1) };
        if flow.is_break() {
            self.is_loose[id] = self.abstraction.may_loosen(&matcher.rule);
            // A sample that lacks fuel says little about the facts with fewer values.
            if !self.is_loose[id] && self.abstraction.wide == WideChoices::Forget {
                self.crowded.extend(self.most_varied_positions(id, table));
            }
        }
        self.spend(2 + 4 * (fuel - frame.fuel) as usize, budget)
    }

    fn derive_loosely(&mut self, id: RuleId, table: &Table, budget: &mut Budget) -> Within<()> {
        let rule = &self.abstraction.matchers[id].rule;
        let Some(join) = LooseJoin::of_rule(rule, (&table.store, &Sorted(&table.store)), budget)?
        else {
            return Ok(());
        };
        join.facts().for_each(|fact| self.traffic.note_use(id, fact));
        let mut frame = join.cheapest(rule);
        let cost = frame
            .edges
            .iter()
            .map(|&fact| table.cost(fact))
            .fold(step_cost(rule, 0), Cost::saturating_add);
        self.conclude(id, &mut frame, cost, &[]);
        let in_sorts = (0..rule.fresh.len())
            .flat_map(|nth| self.analysis.sorts.inputs(id, nth))
            .copied()
            .collect_vec();
        for atom in &rule.make {
            let mut bindings =
                join.bindings(&atom.variables().chain(in_sorts.clone()).unique().collect_vec());
            for binding in bindings.by_ref().take(self.fuel_per_rule() as usize) {
                self.spend(10, budget)?;
                binding.into_iter().for_each(|(var, term)| frame.binding[var] = term);
                if atom
                    .terms
                    .iter()
                    .all(|term| !term.is_computed() || term.evaluate(&frame.binding).is_some())
                {
                    self.conclude(id, &mut frame, cost, std::slice::from_ref(atom));
                }
            }
            if bindings.next().is_some() {
                self.is_loose[id] = false;
                self.crowded.extend(self.most_varied_positions(id, table));
                break;
            }
        }
        Ok(())
    }

    fn fuel_per_rule(&self) -> u64 {
        FUEL_PER_VALUE * self.width as u64 * (1 + self.width as u64 / 256)
    }

    fn conclude(&mut self, id: RuleId, frame: &mut Frame, cost: Cost, made: &[Atom]) {
        let Analysis { sorts, constants, .. } = self.analysis;
        let rule = &self.abstraction.matchers[id].rule;
        let known = &mut self.facts.rule_costs[id];
        *known = Some(known.map_or(cost, |known| known.min(cost)));
        for (nth, node) in rule.fresh.clone().enumerate() {
            let sort = sorts.of_fresh_node(constants, (id, nth), |it| frame.binding[it]);
            frame.binding[node] = match &mut self.lineages {
                Some(lineages) => lineages.refine(sort, (rule, node), &frame.binding),
                None => sort,
            };
        }
        let magnitude =
            if P::BOUNDS_VALUES { u64::MAX } else { constants.magnitude.max(self.width as u64) };
        let is_huge = |term: &Term| term.as_int().is_some_and(|n| n.unsigned_abs() > magnitude);
        for atom in made {
            let terms = atom.instantiate(&frame.binding);
            match terms.iter().position(is_huge) {
                Some(position) => _ = self.crowded.insert((atom.label, position)),
                None => {
                    let cost = self.pricing.of_edge(id, atom.label, cost);
                    let offer = self.offer(Edge { label: atom.label, terms }, cost);
                    self.traffic.note_made((id, rule), &frame.edges, offer);
                }
            }
        }
    }

    /// Returns its number.
    fn offer(&mut self, edge: Edge, cost: Cost) -> usize {
        let entry = self.offers.entry(edge);
        let index = entry.index();
        if !matches!(&entry, indexmap::map::Entry::Occupied(best) if *best.get() <= cost) {
            entry.insert_entry(cost);
            self.queue.push(Reverse((cost, index)));
        }
        index
    }

    fn has_room_for(&mut self, edge: &Edge) -> bool {
        edge.terms.iter().enumerate().all(|(position, &term)| {
            if !matches!(term.kind(), Kind::Int(_) | Kind::Str(_) | Kind::Real(_))
                || self.analysis.constants.index_of(term).is_some()
            {
                return true;
            }
            let values = self.computed.entry((edge.label, position)).or_default();
            if values.len() < self.width {
                values.insert(term);
            }
            values.contains(&term) || {
                self.crowded.insert((edge.label, position));
                false
            }
        })
    }

    /// A counter multiplies the facts of its label long before it outgrows the width.
    fn note_surfeit(&mut self, label: Label, table: &Table) {
        let count = table.store.with_label(label).len();
        if self.abstraction.wide == WideChoices::Forget
            && count == FACTS_PER_LABEL * self.width.pow(2)
        {
            let integers = |at: usize| {
                table
                    .store
                    .with_label(label)
                    .filter_map(|it| table.store.terms(it)[at].as_int())
                    .unique()
                    .count()
            };
            let counters = (0..label.arity()).filter(|&at| integers(at) > FEW_VALUES);
            self.crowded.extend(counters.map(|at| (label, at)));
        }
    }

    /// Where to erase so that the rule has fewer matches.
    fn most_varied_positions(&self, id: RuleId, table: &Table) -> Vec<(Label, usize)> {
        let rule = &self.analysis.book[id].rule;
        let atoms = rule.left.atoms.iter().chain(&rule.make);
        let positions = atoms.flat_map(|it| (0..it.label.arity()).map(|at| (it.label, at)));
        let open = positions.filter(|&position| !self.abstraction.erased[position]);
        open.max_set_by_key(|&(label, at)| {
            let terms = table.store.with_label(label).map(|fact| table.store.terms(fact)[at]);
            terms.collect::<FxHashSet<_>>().len()
        })
    }

    /// Whether no fact was missed.
    pub fn is_whole(&self) -> bool {
        self.crowded.is_empty()
            && !self.abstraction.sampled
            && self.fuel.iter().zip(&self.is_loose).all(|(&fuel, &is_loose)| fuel > 0 || is_loose)
    }

    /// Facts that must miss nothing are useless once one is missed. A little more work goes into
    /// finding more to erase.
    fn is_given_up(&self) -> bool {
        let is_spent = |when_crowded: usize| self.work > when_crowded + WORK_WHILE_CROWDED;
        self.abstraction.wide == WideChoices::Forget && self.work_when_crowded.is_some_and(is_spent)
    }

    fn spend(&mut self, work: usize, budget: &mut Budget) -> Within<()> {
        self.work += work;
        if !self.crowded.is_empty() {
            self.work_when_crowded.get_or_insert(self.work);
        }
        budget.spend(work)
    }

    /// Offers each fact of the label that can be there when the level ends.
    fn carry_over(&mut self, level: usize, label: Label) {
        let (book, table) = (self.analysis.book, self.facts.table(level, label));
        let mut staying = Vec::new();
        for fact in table.store.with_label(label) {
            let must_go = |rule: RuleId| {
                let matcher = &self.abstraction.matchers[rule];
                let stop = |_: &mut Frame| Flow::Break(());
                self.abstraction.certain[rule]
                    && matcher
                        .matches(&table.store, &mut matcher.frame(), Some((0, fact)), stop)
                        .is_break()
            };
            let is_gone = match level {
                0 => book.is_nonterminal(label),
                _ if book.grammar.levels[level].partial => false,
                _ => book.matching(label, level..level + 1).iter().any(|it| must_go(it.rule)),
            };
            if !is_gone {
                staying.push((
                    table.store.edge(fact),
                    table.cost(fact),
                    table.makers[fact as usize].clone(),
                ));
            }
        }
        for (edge, cost, makers) in staying {
            let offer = self.offer(edge, cost);
            *self.traffic.makers_of(offer) = makers;
        }
    }
}

/// Those whose facts may differ from the facts of the level before.
fn labels_held(grammar: &Grammar, level: usize) -> Vec<Label> {
    if level < 2 {
        return grammar.labels().collect();
    }
    let rules = grammar.rules_at(level - 1).chain(grammar.rules_at(level)).map(|it| &grammar[it]);
    let atoms = rules.flat_map(|rule| rule.left.atoms.iter().chain(&rule.make));
    atoms.map(|atom| atom.label).unique().collect()
}

/// Facts as a host: each stands for any number of edges, and each sort for any number of nodes.
struct Sorted<'a>(&'a Store);

impl Host for Sorted<'_> {
    const INJECTIVE: bool = false;

    fn candidates(
        &self,
        label: Label,
        known: impl Iterator<Item = (usize, Term)>,
    ) -> impl Iterator<Item = EdgeId> {
        self.0.narrowed(label, known)
    }

    fn terms(&self, fact: EdgeId) -> impl AsRef<[Term]> {
        self.0.terms(fact)
    }

    fn holds(&self, condition: &Condition, binding: &[Term]) -> bool {
        match *condition {
            Condition::Compare(Comparison::NotEqual, Expr::Var(a), Expr::Var(b)) if a != b => {
                binding[a].as_node().is_some() || binding[a] != binding[b]
            }
            _ => condition.holds(binding),
        }
    }
}
