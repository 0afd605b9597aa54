//! The whole formula at once, for a solver that cannot be taught along the way.

use petgraph::algo::kosaraju_scc;
use petgraph::visit::EdgeRef;
use rustc_hash::FxHashMap;

use super::cnf::{Cnf, Lit};
use super::formula::{Formula, Moment};
use crate::budget::{Budget, Within};
use crate::grammar::{Bounds, Goal};
use crate::unfold::Net;

/// A DIMACS file that is satisfiable exactly if the net holds a test for the goal.
pub fn dimacs(net: &Net, goal: &Goal) -> String {
    encode(net, goal, &mut Budget::unlimited()).expect("the budget has no end")
}

fn encode(net: &Net, goal: &Goal, budget: &mut Budget) -> Within<String> {
    let mut formula = Formula::new(goal.last_level(net.book.grammar), Bounds::default(), false);
    formula.catch_up(net, budget)?;
    let met = formula.meets(net, goal, budget)?;
    formula.cnf.add([met]);
    formula.obey_nacs(net, budget)?;
    formula.obey_phases(net, goal, budget)?;
    formula.forbid_all_cycles(net, budget)?;
    let legend = (0..net.event_count()).filter(|&event| formula.fires(event) != Lit::FALSE);
    let legend = legend.map(|event| {
        let (Lit(variable), rule) = (formula.fires(event), net.rule(event).spelled());
        format!("c variable {variable}: transition {} fires, {rule}\n", event + 1)
    });
    Ok(legend.chain([formula.cnf.dimacs()]).collect())
}

impl Formula {
    fn obey_nacs(&mut self, net: &Net, budget: &mut Budget) -> Within<()> {
        for event in 0..net.event_count() {
            for places in self.inhibitors(net, &net.step(event), budget)? {
                self.exclude(net, self.fires(event), &places, Moment::Event(event));
            }
        }
        Ok(())
    }

    fn obey_phases(&mut self, net: &Net, goal: &Goal, budget: &mut Budget) -> Within<()> {
        let grammar = net.book.grammar;
        let translating = grammar.levels[0].rules.end..grammar.rules.len();
        for id in translating.chain(net.book.forbidden()) {
            let rule = &net.book[id].rule;
            let exhaustive = rule.level == 0 || !grammar.levels[rule.level].partial;
            let ends = exhaustive && rule.level < goal.levels_to_end(grammar);
            let outranked = (0..net.event_count())
                .filter(|&it| net.level(it) == rule.level && net.rule(it).rank > rule.rank)
                .filter(|&it| self.fires(it) != Lit::FALSE);
            let moments: Vec<_> = outranked
                .map(Moment::Event)
                .chain(ends.then_some(Moment::End(rule.level)))
                .collect();
            if moments.is_empty() {
                continue;
            }
            for step in self.sieve.matches(net, id, budget)? {
                moments.iter().try_for_each(|&moment| self.silence(net, &step, moment, budget))?;
            }
        }
        Ok(())
    }

    /// Gives each moment that could lie on a cycle a time in binary, which every arc must raise.
    fn forbid_all_cycles(&mut self, net: &Net, budget: &mut Budget) -> Within<()> {
        let graph = self.precedence(net, |literal| literal != Lit::FALSE);
        for component in kosaraju_scc(&graph).into_iter().filter(|nodes| nodes.len() > 1) {
            let bits = component.len().next_power_of_two().ilog2();
            let time = |&node| (node, (0..bits).map(|_| self.cnf.fresh()).collect::<Vec<_>>());
            let times: FxHashMap<_, _> = component.iter().map(time).collect();
            for arc in component.iter().flat_map(|&node| graph.edges(node)) {
                let Some(later) = times.get(&arc.target()) else { continue };
                budget.spend(20 * later.len())?;
                let rises = less(&mut self.cnf, &times[&arc.source()], later);
                let [first, second] = [arc.source(), arc.target()].map(|it| self.occurs(graph[it]));
                self.cnf.add([!first, !second, !*arc.weight(), rises]);
            }
        }
        Ok(())
    }
}

/// Implies that the first number is the smaller. Both have their lowest bit first.
fn less(cnf: &mut Cnf, small: &[Lit], large: &[Lit]) -> Lit {
    small.iter().zip(large).fold(Lit::FALSE, |less_below, (&low, &high)| {
        let less = cnf.fresh();
        cnf.add([!less, !low, high]);
        cnf.add([!less, !low, less_below]);
        cnf.add([!less, high, less_below]);
        less
    })
}
