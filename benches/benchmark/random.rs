//! The random baseline: derives inputs of many sizes and runs them on the interpreter.

use fastrand::Rng;
use ruleprobe::grammar::RuleId;
use ruleprobe::graph::{ByLabel, EdgeId};
use ruleprobe::rewrite::{Flow, Frame, Machine, Rulebook, Use};

/// Sizes are drawn below a power of two up to this one, so that small ones are tried most.
const SIZE_BITS: u32 = 9;
/// For the search among the matches at one edge.
const FUEL: u64 = 1000;
/// So many rules in a row may fail to apply before a derivation stops growing.
const MISSES: usize = 30;
const STEPS_PER_EDGE: usize = 100;

pub struct Fuzzer<'b> {
    book: &'b Rulebook<'b>,
    machine: Machine<'b>,
    random: Rng,
    /// By generating rule: the fewest steps that it and closing its nonterminals take.
    costs: Vec<u32>,
}

impl<'b> Fuzzer<'b> {
    pub fn new(book: &'b Rulebook<'b>) -> Fuzzer<'b> {
        let machine = Machine::new(book, &book.grammar.starts[0].graph);
        Fuzzer { book, machine, random: Rng::with_seed(0), costs: closing_costs(book) }
    }

    /// Goes on until each of the rules has fired, and tells `covered` when one first does.
    pub fn cover(mut self, mut open: Vec<RuleId>, mut covered: impl FnMut(RuleId)) {
        while !open.is_empty() {
            let bits = self.random.u32(1..=SIZE_BITS);
            let size = self.random.usize(..1 << bits);
            self.grow(size);
            if !self.close() {
                continue;
            }
            self.machine.preference.first.clone_from(&open);
            self.machine.preference.rotation = self.random.usize(..);
            let limit = STEPS_PER_EDGE * self.machine.store().next_id() as usize;
            self.machine.run_to_end(limit, |rule, _| {
                open.extract_if(.., |it| *it == rule).for_each(&mut covered);
            });
        }
    }

    /// Each input has its own mix of rules, as an even one would seldom nest a rule deeply.
    fn grow(&mut self, size: usize) {
        let grammar = self.book.grammar;
        self.machine.restart(&grammar.starts[self.random.usize(..grammar.starts.len())].graph);
        let mut mix = Vec::new();
        for rule in grammar.levels[0].rules.clone() {
            mix.extend(std::iter::repeat_n(rule, [0, 1, 1, 4, 16][self.random.usize(..5)]));
        }
        for _ in 0..size {
            let fired = (0..MISSES)
                .any(|_| self.random.choice(&mix).is_some_and(|&rule| self.fire_anywhere(rule)));
            if !fired {
                return;
            }
        }
    }

    /// Expands each nonterminal by a cheapest rule that applies. False if that gives no input.
    fn close(&mut self) -> bool {
        let most_edges = 1000 + 10 * self.machine.store().next_id();
        let mut edge = 0;
        while edge < self.machine.store().next_id().min(most_edges) {
            let label = self.machine.store().label(edge);
            if self.machine.store().contains(edge) && self.book.is_nonterminal(label) {
                let mut takers: Vec<Use> = self.book.taking(label, 0..1).collect();
                self.random.shuffle(&mut takers);
                takers.sort_by_key(|taker| self.costs[taker.rule]);
                takers.iter().any(|taker| self.fire(taker.rule, Some((taker.atom, edge))));
            }
            edge += 1;
        }
        self.machine.may_end_level()
    }

    fn fire_anywhere(&mut self, rule: RuleId) -> bool {
        let Some(atom) = self.book[rule].rule.left.atoms.first() else {
            return self.fire(rule, None);
        };
        let edge = self.random.choice(self.machine.store().with_label(atom.label));
        edge.is_some_and(|edge| self.fire(rule, Some((0, edge))))
    }

    /// Fires one of the rule's applicable matches, drawn evenly.
    fn fire(&mut self, rule: RuleId, seed: Option<(usize, EdgeId)>) -> bool {
        let (matcher, store) = (&self.book[rule], self.machine.store());
        let (mut drawn, mut count) = (None, 0);
        let _ = matcher.matches(store, &mut Frame { fuel: FUEL, ..matcher.frame() }, seed, |it| {
            if !matcher.is_blocked(store, it) {
                count += 1;
                if self.random.usize(..count) == 0 {
                    drawn = Some(it.clone());
                }
            }
            Flow::Continue(())
        });
        drawn.map(|mut frame| self.machine.fire(rule, &mut frame)).is_some()
    }
}

fn closing_costs(book: &Rulebook) -> Vec<u32> {
    let rules = &book.grammar.rules[book.grammar.levels[0].rules.clone()];
    let mut costs = vec![u32::MAX; rules.len()];
    let mut of_label = ByLabel::<Option<u32>>::default();
    for _ in 0..=book.grammar.nonterminals.len() {
        for (rule, cost) in rules.iter().zip(&mut costs) {
            let made = rule.make.iter().filter(|atom| book.is_nonterminal(atom.label));
            let Some(rest) = made.map(|atom| of_label[atom.label]).sum::<Option<u32>>() else {
                continue;
            };
            *cost = 1 + rest;
            for atom in rule.take() {
                of_label[atom.label] = Some(of_label[atom.label].unwrap_or(*cost).min(*cost));
            }
        }
    }
    costs
}
