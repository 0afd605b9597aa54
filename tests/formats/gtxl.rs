//! Grammars in GTXL: rules, NACs, levels, and the trip from the rule language and back.

use ruleprobe::formats::{load_grammar, write_gtxl};

use crate::support::{check, errors, grammar_from, gts, initial, nac, rule, with_files};

const EVERY_FEATURE: &str = r#"
    start { Root(größe), Flag }
    start small { Num(größe, -3) }
    start "two words" { Num(other, "<a> & \u0001\r\n \uffff"), " padded "(other, other) }
    nonterminal Expr, "never used"
    forbid Num(e, a), Num(e, b) if a < b, b in [1, "\uffff"]
    generate {
      rule number { take Expr(e) where n in 0..2, n != 1 unless Num(_, n) make Num(e, n) }
      rule "sum of <two>" { take Expr(e) make Add(e, l, _), Expr(l) }
      rule nothing { }
    }
    phase "first pass" ordered {
      rule fold {
        take Add(e, l, unused), Num(l, a)
        keep Num(_, 0), Root(e), Flag
        unless Add(µ, e, x), Num(x, m) if m > a, k in 1..3, k != m
        unless Expr(x), Flag
        make Num(e, (a + 1) * -2), Expr(x)
      }
    }
    phase empty partial { }
    phase last ordered partial { rule größer { take Flag } }
    syntax text { Add(e, l, r) = l "<+>" r }
"#;

fn at_level(level: i64, rule: String) -> String {
    rule.replace("</Rule>", &format!("<attr name='level'><int>{level}</int></attr></Rule>"))
}

fn makes(name: &str) -> String {
    rule(name, ["", "; A", ""], "")
}

#[test]
fn the_rule_language_survives_a_trip_through_gtxl() {
    check(&[("all.rules", EVERY_FEATURE)], EVERY_FEATURE);
}

#[test]
fn mapped_edges_are_kept_and_ids_are_local_to_their_graph() {
    let step = rule("step", ["x y; e=L x y; P x", "x y z; e=L y z; P z; Q x", "x>y y>z e"], "");
    let expected = "generate { rule step { take P(x) keep L(x, y) make P(y), Q(x_1) } }";
    check(&[("a.xml", &gts(std::slice::from_ref(&step)))], expected);
    check(&[("lone.GTXL", &step.replace("Rule>", "RULE>").replace("<Rule ", "<RULE "))], expected);
}

#[test]
fn a_nac_forbids_its_unmapped_edges() {
    let nacs = nac("a b; F a b", "y>a") + &nac("a b c; same=E a b; F b c; F c c", "x>a y>b e>same");
    check(
        &[("a.xml", &gts(&[rule("r", ["x y; e=E x y", "x y", "x y"], &nacs)]))],
        "generate { rule r { take E(x, y) unless F(y, b) unless F(y, c), F(c, c) } }",
    );
}

#[test]
fn several_start_graphs_are_alternatives() {
    let starts = [initial("x; A x"), initial("x; B x"), "<Initial/>".to_owned()];
    check(
        &[("a.xml", &gts(&starts))],
        "start start { A(x) } start start_2 { B(x) } start start_3 {}",
    );
}

#[test]
fn levels_and_further_files_are_partial_phases() {
    let first = gts(&[at_level(7, makes("c")), makes("a"), at_level(1, makes("b"))]);
    let second = gts(&["<Initial/>".to_owned(), makes("d")]);
    let third = gts(&[at_level(2, makes("f")), makes("e")]);
    check(
        &[("first.xml", &first), ("lower.xml", &second), ("emit.gtxl", &third)],
        "generate { rule a { make A } }
         phase level_1 partial { rule b { make A } } phase level_7 partial { rule c { make A } }
         phase lower partial { rule d { make A } }
         phase emit_0 partial { rule e { make A } } phase emit_2 partial { rule f { make A } }",
    );
}

#[test]
fn a_further_file_cannot_have_a_start_graph() {
    let found = errors(grammar_from(&[("a.rules", ""), ("b.xml", &gts(&[initial("; A")]))]));
    assert_eq!(found, ["2: a file after the first cannot have a start graph"]);
}

#[test]
fn descriptions_are_kept() {
    let described =
        makes("r").replace("<LHS>", "<attr name='name'><string>Why</string></attr><LHS>");
    let written = write_gtxl(&grammar_from(&[("a.xml", &described)]).unwrap()).unwrap();
    let again = grammar_from(&[("a.xml", &written)]).unwrap();
    assert_eq!(again.rules[0].description.as_deref(), Some("Why"));
}

#[test]
fn all_that_cannot_be_read_is_refused_at_once_by_rule_and_name() {
    let plain = ["x; P x", "x", "x"];
    let inside = |name, part| makes(name).replace("</Rule>", &format!("{part}</Rule>"));
    let condition =
        |text| format!("<AttrCondition><Expression>{text}</Expression></AttrCondition>");
    let nested = nac("y; P y", "").replace("</RuleGraph>", &(nac("; A", "") + "</RuleGraph>"));
    let positive = nac("; A", "").replace("<GraphCondition>", "<GraphCondition kind='pac'>");
    let cases = [
        (
            rule("a", ["x y", "", ""], &nac("z; P z", "x>z y>z")),
            "node merging in a condition is not supported",
        ),
        (rule("b", ["x", "y z", "x>y x>z"], ""), "in rule `b`: node cloning"),
        (
            rule("c", plain, "<quantification id='1'><elem ref='x'/></quantification>"),
            "in rule `c`: a for-all part",
        ),
        (rule("d", plain, &nested), "in rule `d`: a nested condition"),
        (rule("e", plain, &positive), "in rule `e`: a condition of kind `pac`"),
        (rule("f", plain, &nac("x", "x")), "in rule `f`: a NAC that forbids no further edge"),
        (inside("g", "<Embedding/>"), "in rule `g`: an embedding"),
        (inside("h", "<attr name='priority'><int>1</int></attr>"), "the attr `priority`"),
        (at_level(-1, makes("i")), "a level cannot be negative"),
        (rule("j", ["; e=A", "; e=B", "e"], ""), "their labels are `A` and `B`"),
        (rule("k", ["x; e=P x", "x; e=P x", "e"], ""), "the ends of one are not mapped"),
        (rule("l", ["", "x", "x"], ""), "nothing in the left-hand side has the id `x`"),
        (rule("m", plain, &condition("x +")), "in rule `m`: expected a term"),
        (rule("n", plain, &condition("y == 1")), "`y` is not bound"),
        ("<TransformationUnit/>".to_owned(), "a transformation unit"),
    ];
    let (parts, causes): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
    let found = errors(grammar_from(&[("a.xml", &gts(&parts))]));
    assert_eq!(found.len(), causes.len(), "{found:#?}");
    for (line, found, cause) in itertools::izip!(2.., found, causes) {
        assert!(found.starts_with(&format!("{line}: ")) && found.contains(cause), "{found}");
    }
    assert!(errors(grammar_from(&[("a.gtxl", "<gtxl/>")]))[0].contains("needs a `<gts>`"));
}

#[test]
fn damaged_files_never_cause_a_panic() {
    let whole = write_gtxl(&grammar_from(&[("all.rules", EVERY_FEATURE)]).unwrap()).unwrap();
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..400 {
        let mut lines: Vec<_> = whole.lines().collect();
        let [from, to] = [(); 2].map(|()| random.usize(..lines.len()));
        lines[to] = if random.bool() { lines[from] } else { "" };
        let mut bytes = lines.join("\n").into_bytes();
        if random.bool() {
            let at = random.usize(..bytes.len());
            bytes[at] = random.u8(..);
        }
        match with_files(&[("a.xml", bytes)], load_grammar) {
            Ok(grammar) => assert!(write_gtxl(&grammar).is_ok()),
            Err(error) => assert!(error.to_string().contains("a.xml"), "{error}"),
        }
    }
}
