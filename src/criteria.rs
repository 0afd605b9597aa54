//! The goals that each coverage criterion makes, over the rules that a user selects.

use indexmap::IndexSet;
use itertools::{Itertools, iproduct};
use rustc_hash::FxBuildHasher;
use wildmatch::WildMatch;

use crate::analysis::{Twins, relaxed};
use crate::diagnostic::{Diagnostic, Result};
use crate::grammar::{Atom, Clause, Goal, Grammar, Purpose, RuleId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Criterion {
    /// Each translating rule fires, but for dead ones
    Rules,
    /// Any two fire in one run
    Pairs,
    /// Any three do
    Triples,
    /// One uses an edge that another made
    Feeds,
    /// One stops a match of another from applying
    Conflicts,
    /// Each `unless` blocks a match by itself
    Nacs,
    /// One generating rule is nested in another
    Nesting,
    /// No phase leaves what it eliminates
    Leftovers,
}

/// Names of rules or phases, in which `*` and `?` are wildcards.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// All rules, if it is empty.
    pub include: Vec<String>,
    pub exclude: Vec<String>,
}

/// More would not fit in the default memory.
const MAX_GOALS: usize = 2_000_000;

/// In the order of the criteria, and then in that of the rules.
pub fn goals_of(
    grammar: &Grammar,
    criteria: &[Criterion],
    selection: &Selection,
) -> Result<Vec<Goal>> {
    let selected = selection.rules(grammar)?;
    let under_test = grammar.rules_under_test();
    let is_tested = |&it: &RuleId| under_test.contains(&it) || grammar[it].purpose == Purpose::Dead;
    let chosen = (0..grammar.rules.len()).filter(|&it| selected[it]);
    let tested = chosen.clone().filter(is_tested).collect_vec();
    let generating = chosen.filter(|&it| grammar[it].level == 0).collect_vec();
    let relaxed = relaxed(grammar);
    let twins = Twins { real: grammar, relaxed: relaxed.as_ref().unwrap_or(grammar) };
    let mut goals = IndexSet::<Vec<Clause>, FxBuildHasher>::default();
    for criterion in criteria {
        let rules = if *criterion == Criterion::Nesting { &generating } else { &tested };
        let counts = |&rule: &RuleId| match grammar[rule].purpose {
            Purpose::Tested => *criterion != Criterion::Leftovers,
            Purpose::Dead | Purpose::Probe => *criterion == Criterion::Rules,
            Purpose::Check => *criterion == Criterion::Leftovers,
            Purpose::Helper | Purpose::Shadow => false,
        };
        let rules = rules.iter().copied().filter(counts).collect_vec();
        goals.extend(criterion.goals(twins, &rules).take(MAX_GOALS + 1));
        if goals.len() > MAX_GOALS {
            let error =
                Diagnostic::unplaced(format!("the criteria make more than {MAX_GOALS} goals"));
            return Err(error.help("--include and --exclude select fewer rules").into());
        }
    }
    Ok(goals.into_iter().map(|clauses| Goal::of(grammar, clauses)).collect())
}

impl Criterion {
    /// The one that makes goals of this form.
    pub fn of(goal: &Goal, grammar: &Grammar) -> Option<Criterion> {
        let only_fires = goal.clauses.iter().all(|it| matches!(it, Clause::Fires { times: 1, .. }));
        Some(match &goal.clauses[..] {
            [_] if only_fires => Criterion::Rules,
            [_, _] if only_fires => Criterion::Pairs,
            [_, _, _] if only_fires => Criterion::Triples,
            [Clause::Feeds(chain)] if chain.len() == 2 => Criterion::Feeds,
            [Clause::Disables(..)] => Criterion::Conflicts,
            [Clause::Blocked { rule, .. }] if grammar[*rule].purpose == Purpose::Probe => {
                Criterion::Rules
            }
            [Clause::Blocked { .. }] => Criterion::Nacs,
            [Clause::Reaches(..)] => Criterion::Nesting,
            _ => return None,
        })
    }

    fn goals<'a>(
        self,
        twins @ Twins { real: grammar, .. }: Twins<'a>,
        rules: &'a [RuleId],
    ) -> Box<dyn Iterator<Item = Vec<Clause>> + 'a> {
        let rules = rules.iter().copied();
        let together = |count| rules.clone().map(Clause::fires).combinations(count);
        let pairs = iproduct!(rules.clone(), rules.clone());
        match self {
            Criterion::Rules | Criterion::Leftovers => {
                Box::new(rules.map(|rule| vec![Clause::about(grammar, rule)]))
            }
            Criterion::Pairs => Box::new(together(2)),
            Criterion::Triples => Box::new(together(3)),
            Criterion::Feeds => Box::new(
                pairs
                    .filter(move |&(a, b)| may_feed(twins, a, b))
                    .map(|(a, b)| vec![Clause::Feeds(vec![a, b])]),
            ),
            Criterion::Conflicts => Box::new(
                pairs
                    .filter(move |&(a, b)| may_disable(twins, a, b))
                    .map(|(a, b)| vec![Clause::Disables(a, b)]),
            ),
            Criterion::Nacs => Box::new(rules.flat_map(|rule| {
                grammar[rule]
                    .nacs
                    .iter()
                    .positions(|it| !it.is_implied)
                    .map(move |nac| vec![Clause::Blocked { rule, nac }])
            })),
            Criterion::Nesting => Box::new(pairs.map(|(a, b)| vec![Clause::Reaches(a, b)])),
        }
    }
}

fn may_feed(twins: Twins, a: RuleId, b: RuleId) -> bool {
    let (maker, user) = (&twins.real[a], &twins.real[b]);
    maker.level <= user.level
        && (share_label(&maker.make, &user.left.atoms) || twins.may_feed_by_moving(a, b))
}

fn may_disable(twins: Twins, a: RuleId, b: RuleId) -> bool {
    let (culprit, victim) = (&twins.real[a], &twins.real[b]);
    culprit.level == victim.level
        && (share_label(culprit.take(), &victim.left.atoms)
            || victim.nacs.iter().any(|nac| share_label(&culprit.make, &nac.atoms))
            || twins.may_disable_from_afar(a, b))
}

fn share_label(ours: &[Atom], theirs: &[Atom]) -> bool {
    iproduct!(ours, theirs).any(|(a, b)| a.label == b.label)
}

impl Selection {
    /// By rule: whether it is selected.
    fn rules(&self, grammar: &Grammar) -> Result<Vec<bool>> {
        let mut selected = vec![self.include.is_empty(); grammar.rules.len()];
        for (patterns, is_wanted) in [(&self.include, true), (&self.exclude, false)] {
            for pattern in patterns {
                named_by(grammar, pattern)?.into_iter().for_each(|rule| selected[rule] = is_wanted);
            }
        }
        Ok(selected)
    }
}

fn named_by(grammar: &Grammar, pattern: &str) -> Result<Vec<RuleId>> {
    let glob = WildMatch::new(pattern);
    let phases = grammar.levels.iter().filter(|level| glob.matches(&level.name)).collect_vec();
    let rules = grammar.rules.iter().positions(|rule| glob.matches(&rule.name));
    let named = rules.chain(phases.iter().flat_map(|level| level.rules.clone())).collect_vec();
    if named.is_empty() && phases.is_empty() {
        let rules = grammar.rules.iter().map(|rule| rule.name.as_str());
        let names = rules.chain(grammar.levels.iter().map(|level| level.name.as_str()));
        let error = Diagnostic::unplaced(format!("no rule or phase is named `{pattern}`"));
        return Err(error.suggest(pattern, names).into());
    }
    Ok(named)
}
