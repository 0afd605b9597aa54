//! Writes goals, mostly about rules whose labels give them a chance.

use fastrand::Rng;
use itertools::Itertools;
use ruleprobe::grammar::{Atom, Clause, Goal, Grammar, Purpose, Rule};
use ruleprobe::language::parse_goal;

use super::{Dice, firing_sizes};
use crate::reference::{Limits, smallest_test};

pub const CLAUSE_FORMS: u32 = 9;
const DRAWS_FOR_A_GOAL: usize = 12;

/// A goal drawn blindly mostly fails for a plain reason, so each is the best of several.
pub fn random_goals(rng: &mut Rng, grammar: &Grammar, limits: Limits) -> Vec<String> {
    let size = |goal: &Goal| smallest_test(grammar, goal, limits).ok().flatten();
    let alone = firing_sizes(grammar, limits);
    let is_near_miss = |goal: &Goal| {
        goal.clauses.iter().flat_map(Clause::rules).all(|rule| alone[rule].is_some())
            && size(goal).is_none()
    };
    let mut goals = Vec::new();
    goals.extend((0..6).map(|_| best_goal(rng, grammar, size)));
    goals.extend((0..2).map(|_| best_goal(rng, grammar, is_near_miss)));
    goals.extend((0..2).map(|_| best_goal(rng, grammar, |_| ())));
    goals.into_iter().unique().collect()
}

/// The draws have the same forms of clauses, so that the easy forms crowd out no others.
fn best_goal<T: Ord>(rng: &mut Rng, grammar: &Grammar, merit: impl Fn(&Goal) -> T) -> String {
    let forms =
        (0..rng.pick(&[1, 1, 1, 1, 2, 2, 3])).map(|_| rng.u32(..CLAUSE_FORMS)).collect_vec();
    let draw = |_| forms.iter().map(|&form| clause(rng, grammar, form)).join(" and ");
    let draws = (0..DRAWS_FOR_A_GOAL).map(draw).unique();
    draws.max_by_key(|text| merit(&parse_goal(text, grammar).unwrap())).unwrap()
}

pub fn clause(rng: &mut Rng, grammar: &Grammar, form: u32) -> String {
    let rule = likely(rng, grammar, |it| it.level > 0);
    match form {
        0 => format!("{} times {}", rng.pick(&[2, 2, 3]), rule.name),
        1 => format!("{} feeds {}", feeder(rng, grammar, rule).name, rule.name),
        2 => {
            let middle = feeder(rng, grammar, rule);
            let first = feeder(rng, grammar, middle);
            format!("{} feeds {} feeds {}", first.name, middle.name, rule.name)
        }
        3 => {
            let first = (0..rng.pick(&[1, 2])).fold(rule, |it, _| feeder(rng, grammar, it));
            format!("{} reaches {}", first.name, rule.name)
        }
        4 if grammar.rules.iter().any(|it| !it.nacs.is_empty()) => {
            let guarded = grammar.rules.iter().filter(|it| !it.nacs.is_empty());
            let rule = rng.pick(&guarded.collect_vec());
            if rule.purpose == Purpose::Check {
                return rule.name.clone();
            }
            format!("{} blocked {}", rule.name, rng.u32(1..=rule.nacs.len() as u32))
        }
        5 => {
            let culprit = likely(rng, grammar, |it| it.level == rule.level && interferes(it, rule));
            format!("{} disables {}", culprit.name, rule.name)
        }
        6 => format!("not {}", rule.name),
        _ => rule.name.clone(),
    }
}

fn feeder<'g>(rng: &mut Rng, grammar: &'g Grammar, fed: &Rule) -> &'g Rule {
    likely(rng, grammar, |it| {
        it.level <= fed.level
            && (it.merges() || it.relabels() || share_a_label(&it.make, &fed.left.atoms))
    })
}

fn interferes(culprit: &Rule, victim: &Rule) -> bool {
    !culprit.is_local()
        || !victim.is_local()
        || share_a_label(culprit.take(), &victim.left.atoms)
        || victim.nacs.iter().any(|nac| share_a_label(&culprit.make, &nac.atoms))
}

fn share_a_label(some: &[Atom], others: &[Atom]) -> bool {
    some.iter().any(|atom| others.iter().any(|other| other.label == atom.label))
}

/// Mostly a rule that fits, and now and then any.
fn likely<'g>(rng: &mut Rng, grammar: &'g Grammar, fits: impl Fn(&Rule) -> bool) -> &'g Rule {
    let rules = grammar.rules.iter().filter(|it| it.purpose != Purpose::Check);
    let is_free = rng.percent(15) || !rules.clone().any(&fits);
    rng.pick(&rules.filter(|it| is_free || fits(it)).collect_vec())
}
