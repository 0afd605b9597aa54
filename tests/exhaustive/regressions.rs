//! Cases that once showed a fault. With it, most of them ran into the time limit or past it.

use std::time::Duration;

use ruleprobe::search::{Settings, Strategy};
use ruleprobe::suite::Suite;

use crate::case::Case;
use crate::mix::Mix;
use crate::reference::Limits;
use crate::verdicts;

fn check(text: &str, goal: &str, [generate, translate]: [usize; 2]) {
    let case = Case::new(0, text, &[goal], Limits { generate, translate });
    verdicts::check(&case, &mut Mix::default());
}

fn suite(text: &str, goal: &str, settings: &Settings) -> Suite {
    let case = Case::new(0, text, &[goal], Limits { generate: 0, translate: 0 });
    Suite::generate(&case.grammar, case.goals, settings)
}

#[test]
fn the_search_stops_among_billions_of_occurrences_of_a_nac() {
    let text = "
        generate { rule mark { where n in 1..2000 make A(n) } }
        phase p { rule guarded { unless A(_), A(_), A(_), A(_) } }";
    let timeout = Duration::from_millis(500);
    let settings = Settings { strategy: Strategy::Breadth, timeout, ..Settings::default() };
    let verdict = &suite(text, "guarded blocked 1", &settings).goals[0].1;
    assert!(["unknown", "covered"].contains(&verdict.word()));
}

#[test]
fn a_run_is_given_up_once_its_matches_grow_too_dear() {
    let text = "
        phase p ordered {
          rule never { keep A(x), A(y), A(z) unless A(_) make A(x) where x != y, y == z }
          rule grow { make A(fresh) }
        }";
    let suite = suite(text, "grow", &Settings::default());
    assert!(suite.tests[0].output.is_none());
}

#[test]
fn a_short_run_is_found_though_longer_ones_swell_the_prefix() {
    let text = "
        start { More, A(q), Val(-1) }
        nonterminal More
        generate { rule value { take More where n in 0..2 make Val(n) } }
        phase p {
          rule swell { keep Val(0), Val(n) make Val(1), Val(n), Val(0) }
          rule target { take A(_) keep Val(-1) }
        }";
    check(text, "target", [1, 1]);
}

#[test]
fn a_rule_that_waits_for_an_endless_one_is_decided() {
    let text = "
        start { Open(p), A(p), A(p) }
        nonterminal Open
        generate {
          rule close { take Open(x) make A(x) }
          rule flag { take Open(x) where n in -1..0 make Flag, Open(x) }
        }
        phase p ordered {
          rule endless { take A(x), A(x) keep A(x) make A(x), A(x), Flag unless A(x), Flag }
          rule target { make Flag }
        }";
    check(text, "target", [2, 2]);
}

#[test]
fn places_in_conflict_do_not_count_as_blockers() {
    let text = "
        start { Open }
        nonterminal Open
        generate { rule close { take Open where n in 1..100 make A(n), A(n) } }
        phase p { rule target { take A(_) unless A(_), A(_), A(_) } }";
    check(text, "target blocked 1", [1, 0]);
}

#[test]
fn a_step_is_not_paired_with_matches_in_conflict_with_it() {
    let text = "
        start { More, B(q) }
        nonterminal More
        generate {
          rule stop { take More make B(g), B(g), B(g) }
          rule more { take More where n in -1..0 make B(g), Val(n), Val(n), More }
        }
        phase p ordered {
          rule grow { keep B(_) make B(f), B(f) }
          rule target { take Val(_), B(_) keep B(_), Val(_) unless B(_), B(_) }
        }";
    check(text, "target disables target", [2, 1]);
}
