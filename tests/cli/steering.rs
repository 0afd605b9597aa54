//! Costs and `--forbid`.

use crate::support::{Sandbox, rules_of};

const CALLS: &str = "start { E } nonterminal E, F
    generate {
      rule call cost 10 { take E make Opaque, Call }
      rule read { take E make Opaque, F }
      rule file { take F make File }
    }
    phase p { rule emit { take Opaque } }";

#[track_caller]
fn check(grammar: &str, flags: &str, derivation: &str) {
    let sandbox = Sandbox::of(grammar);
    let size = format!("size {}\n", derivation.split(' ').count());
    sandbox.run(&format!("generate g.rules {flags} -o out")).exits(0).prints(&size);
    assert_eq!(rules_of(&sandbox.manifest("out")["tests"][0]["derivation"]), derivation);
}

#[test]
fn a_cost_changes_the_test_but_not_the_least_size() {
    check(&CALLS.replace("cost 10", ""), "", "call");
    check(CALLS, "", "read file");
    check(CALLS, "--smallest", "call");
}

#[test]
fn forbid_holds_for_one_command() {
    check(CALLS, "--smallest --forbid Call", "read file");
    let sandbox = Sandbox::of(CALLS);
    sandbox.run("sample g.rules -n 1 --forbid File").exits(0).prints("Call");
    sandbox.run("check g.rules --forbid 'Call('").refuses("--forbid:1:");
}
