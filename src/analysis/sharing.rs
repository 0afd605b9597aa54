//! Which two positions can hold one node at once.
//!
//! Most cannot: a node of a tree is one construct and has one parent, and one instruction begins at
//! each point of a list.

use bitvec::bitvec;
use bitvec::vec::BitVec;
use indexmap::IndexSet;
use itertools::{Itertools, iproduct};
use rustc_hash::FxBuildHasher;

use crate::grammar::{Atom, Expr, Grammar, Pattern, Rule, Var};
use crate::graph::Label;

pub type Position = (Label, usize);

pub struct Sharing {
    positions: IndexSet<Position, FxBuildHasher>,
    /// By level, and then by the numbers of two positions.
    levels: Vec<Table>,
}

type Table = Vec<BitVec>;

impl Sharing {
    pub fn new(grammar: &Grammar) -> Sharing {
        let positions: IndexSet<_, _> =
            grammar.labels().flat_map(|it| (0..it.arity()).map(move |at| (it, at))).collect();
        let mut table = vec![bitvec![0; positions.len()]; positions.len()];
        let mut sharing = Sharing { positions, levels: Vec::new() };
        for start in &grammar.starts {
            let held = start.graph.edges.iter().flat_map(|edge| {
                edge.terms
                    .iter()
                    .enumerate()
                    .filter_map(|(at, term)| Some((term.as_node()?, (edge.label, at))))
            });
            for holders in held.into_group_map().into_values() {
                let counts = holders.into_iter().map(|it| sharing.number(it)).counts();
                for ((&a, &count), (&b, _)) in iproduct!(&counts, &counts) {
                    if a != b || count > 1 {
                        allow(&mut table, a, b);
                    }
                }
            }
        }
        for level in 0..grammar.levels.len() {
            let rules = grammar.rules_at(level).map(|rule| &grammar[rule]);
            while rules.clone().fold(false, |grew, rule| sharing.add_made(&mut table, rule) | grew)
            {
            }
            sharing.levels.push(table.clone());
        }
        sharing
    }

    /// False only if no graph of the level has one node in both. Of equal positions, two edges are meant.
    pub fn allows(&self, level: usize, a: Position, b: Position) -> bool {
        let [a, b] = [a, b].map(|it| self.positions.get_index_of(&it));
        a.zip(b).is_some_and(|(a, b)| self.levels[level][a][b])
    }

    fn number(&self, position: Position) -> usize {
        self.positions.get_index_of(&position).expect("the grammar has the label")
    }

    /// Each variable of the atoms, with the number of its position.
    fn holders(&self, atoms: &[Atom]) -> Vec<(Var, usize)> {
        let of_atom = |atom: &Atom| {
            let terms = atom.terms.iter().enumerate();
            terms
                .filter_map(|(at, term)| Some((*term.as_var()?, self.number((atom.label, at)))))
                .collect_vec()
        };
        atoms.iter().flat_map(of_atom).collect()
    }

    fn add_made(&self, table: &mut Table, rule: &Rule) -> bool {
        let (matched, kept) = (self.holders(&rule.left.atoms), self.holders(rule.keep()));
        let mut made = self.holders(&rule.make);
        made.retain(|(var, _)| !rule.chosen.contains(var));
        let homes = |var: Var| matched.iter().filter(move |it| it.0 == var).map(|it| it.1);
        let mut grew = false;
        for (nth, &(var, position)) in made.iter().enumerate() {
            for &(other, there) in &made[..nth] {
                let are_matched = rule.matches_variable(var) && rule.matches_variable(other);
                if var == other
                    || are_matched && homes(var).all(|a| homes(other).all(|b| table[a][b]))
                {
                    grew |= allow(table, position, there);
                }
            }
            // The edges that stay could hold it only where they could before, or as kept ones.
            let beside = |home: usize| {
                let mut beside = table[home].clone();
                beside.set(home, table[home][home] || kept.contains(&(var, home)));
                beside
            };
            let Some(mut staying) = homes(var).map(beside).reduce(|a, b| a & b) else { continue };
            rule.nacs
                .iter()
                .filter_map(|nac| barred(rule, nac, var))
                .for_each(|it| staying.set(self.number(it), false));
            staying.iter_ones().for_each(|there| grew |= allow(table, position, there));
        }
        grew
    }
}

/// Whether that is new.
fn allow(table: &mut Table, a: usize, b: usize) -> bool {
    let is_new = !table[a].replace(b, true);
    table[b].set(a, true);
    is_new
}

/// The position in which the NAC lets no edge that stays hold the variable's node.
fn barred(rule: &Rule, nac: &Pattern, var: Var) -> Option<Position> {
    let ([atom], []) = (&nac.atoms[..], &nac.conditions[..]) else { return None };
    let is_idle = |term: &Expr| term.as_var().is_some_and(|&it| !rule.matches_variable(it));
    let at = atom.terms.iter().positions(|term| !is_idle(term)).exactly_one().ok()?;
    let is_plain = atom.terms[at] == Expr::Var(var) && atom.variables().all_unique();
    (is_plain && rule.keep().iter().all(|kept| kept.label != atom.label))
        .then_some((atom.label, at))
}
