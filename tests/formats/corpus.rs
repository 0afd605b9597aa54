//! Files that others wrote. These tests need `../shared`, so `.ci/run` asks for them by name.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use ruleprobe::formats::{Inputs, Reading, load_grammar, load_grammar_with, load_graph};
use ruleprobe::language::{parse_grammar, print_grammar};
use ruleprobe::syntax::Syntaxes;
use walkdir::WalkDir;

use crate::support::{are_alike, are_same_graphs, results};

fn corpus() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/corpus")
}

fn files(folder: impl AsRef<Path>, extension: &str) -> Vec<PathBuf> {
    let all = WalkDir::new(corpus().join(folder)).sort_by_file_name().into_iter();
    let all = all.map(|it| it.unwrap().into_path());
    all.filter(|it| it.extension().is_some_and(|it| it == extension)).collect()
}

fn stem(path: &Path) -> &str {
    path.file_stem().unwrap().to_str().unwrap()
}

/// `R.gpr` on `R-i.gst` gives the graphs `R-i-j.gst`.
#[test]
#[ignore = "needs ../shared"]
fn groove_fixtures_give_the_results_that_groove_expects() {
    let reading =
        Reading { skip_unsupported: true, inputs: Some(Inputs::Hosts), ..Reading::default() };
    let (mut tried, mut left_out, mut wrong) = (0, 0, Vec::new());
    for folder in files("groove/junit/rules", "gps") {
        let grammar = load_grammar_with(std::slice::from_ref(&folder), &reading)
            .unwrap_or_else(|it| panic!("{it}"));
        let (syntaxes, hosts) = (Syntaxes::of(&grammar).unwrap(), files(&folder, "gst"));
        let numbered = |name: &str| {
            let number =
                |it: &&PathBuf| stem(it).strip_prefix(name)?.strip_prefix('-')?.parse::<u32>().ok();
            hosts.iter().filter(|it| number(it).is_some()).collect_vec()
        };
        for rule in files(&folder, "gpr") {
            for host in numbered(stem(&rule)) {
                if grammar.rule_named(stem(&rule)).is_none() {
                    left_out += 1;
                    continue;
                }
                let expected =
                    numbered(stem(host)).into_iter().map(|it| syntaxes.load(it).unwrap());
                let found = results(&grammar, stem(&rule), &syntaxes.load(host).unwrap());
                wrong.extend(
                    (!are_same_graphs(&found, &expected.collect_vec())).then_some(host.clone()),
                );
                tried += 1;
            }
        }
    }
    println!("{tried} fixtures were tried; {left_out} have a rule with a quantifier");
    assert!(wrong.is_empty(), "{wrong:#?}");
    assert!(tried >= 30);
}

#[test]
#[ignore = "needs ../shared"]
fn most_grammars_load_and_survive_the_rule_language() {
    let is_first_order =
        |it: &PathBuf| !std::fs::read_to_string(it).unwrap().contains("name=\"2rule_");
    let agg = files("agg", "ggx").into_iter().filter(is_first_order).collect_vec();
    let groove =
        [files("groove/junit/samples", "gps"), files("groove/junit/abstraction", "gps")].concat();
    let gtxl =
        files("gtxl", "xml").into_iter().filter(|it| !stem(it).ends_with("Error")).collect_vec();
    let lambers = files("gtxl-lambers", "gtxl");
    for (least, paths) in
        [((9 * agg.len()).div_ceil(10), agg), (46, groove), (12, gtxl), (4, lambers)]
    {
        let loaded =
            paths.iter().flat_map(|it| load_grammar(std::slice::from_ref(it))).collect_vec();
        println!(
            "{} of {} like {:?} load",
            loaded.len(),
            paths.len(),
            paths[0].file_name().unwrap()
        );
        assert!(loaded.len() >= least);
        for grammar in loaded {
            let text = print_grammar(&grammar);
            let again = print_grammar(&parse_grammar(&text).unwrap_or_else(|it| panic!("{it}")));
            let rules =
                |text: &str| text.lines().filter(|it| !it.trim().starts_with("//")).join("\n");
            assert_eq!(rules(&again), rules(&text));
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn host_graphs_come_back_from_their_own_formats() {
    let mut count = 0;
    for path in [files("agg", "ggx"), files("groove", "gps")].concat() {
        let Ok(grammar) = load_grammar(std::slice::from_ref(&path)) else { continue };
        let syntaxes = Syntaxes::of(&grammar).unwrap();
        let (syntax, hosts) =
            (syntaxes.input().unwrap(), [files(&path, "ggx"), files(&path, "gst")].concat());
        for graph in hosts.iter().flat_map(|it| syntaxes.load(it)).filter(|it| it.edges.len() < 200)
        {
            let text = syntax.print(&graph, "it").unwrap_or_else(|it| panic!("{path:?}: {it}"));
            let again = syntax.read(&ruleprobe::diagnostic::Source::new("again", text)).unwrap();
            assert!(are_alike(&graph, &again), "{path:?}");
            count += 1;
        }
    }
    assert!(count > 200, "{count}");
}

#[test]
#[ignore = "needs ../shared"]
fn the_graphs_of_other_tools_load() {
    // A shape is no graph: its `relend`s have no target.
    for path in files("gxl", "gxl").into_iter().filter(|it| stem(it) != "shape-with-rel") {
        load_graph(&path).unwrap_or_else(|it| panic!("{it}"));
    }
    let firm = load_graph(&corpus().join("gxl/grgen-firm/min.gxl")).unwrap().to_string();
    assert!(firm.contains("Start(") && firm.contains("Dataflow("), "{firm}");
}
