//! Measuring many inputs.

use std::fs;
use std::path::{Path, PathBuf};

use fastrand::Rng;
use ruleprobe::formats::{load_graph, write_gxl};
use serde_json::Value;

use crate::Bench;
use crate::markdown::{judged, megabytes, row, seconds, table};
use crate::process::Process;
use crate::programs::{Language, REGVM, STACKVM};

const INPUTS: usize = 1000;
const EDGES: usize = 200;
const TARGET: f64 = 5.0;
const LIMIT: f64 = 120.0;

pub fn print(bench: &Bench) {
    let caption = format!(
        "Target: {INPUTS} inputs of about {EDGES} edges within {TARGET} s. An answer, for one input \
         and one goal, is decided if both may and must are."
    );
    let columns = ["compiler", "criterion", "format", "time", "memory", "covered", "decided"];
    table("Coverage", &caption, &columns);
    for (name, grammar) in super::compilers::all(bench) {
        let language = match name {
            "stackvm" => &STACKVM,
            "regvm" => &REGVM,
            _ => continue,
        };
        let [edges, gxl] = write_inputs(bench, name, language);
        for (criterion, format, folder) in
            [("rules", ".edges", &edges), ("rules", ".gxl", &gxl), ("nesting", ".edges", &edges)]
        {
            let head = [name, criterion, format].map(str::to_owned);
            row(head.into_iter().chain(cells(&grammar, criterion, folder)));
        }
    }
}

fn write_inputs(bench: &Bench, name: &str, language: &Language) -> [PathBuf; 2] {
    let folders = ["edges", "gxl"].map(|format| bench.scratch(format!("{name}-{format}")));
    folders.iter().try_for_each(fs::create_dir_all).expect("the scratch folder takes folders");
    let random = &mut Rng::with_seed(0);
    for number in 0..INPUTS {
        let edges = folders[0].join(format!("{number:04}.edges"));
        fs::write(&edges, language.program(EDGES, random)).expect("it takes an input");
        let gxl = load_graph(&edges).and_then(|it| write_gxl(&it)).expect("a program is a graph");
        fs::write(folders[1].join(format!("{number:04}.gxl")), gxl).expect("it takes an input");
    }
    folders
}

fn cells(grammar: &Path, criterion: &str, folder: &Path) -> Vec<String> {
    let command = Process::ruleprobe("coverage", LIMIT).arg(grammar).arg("--input").arg(folder);
    let run = command.args(["--cover", criterion, "--json", "--fail-under", "0"]).run();
    let Ok(result) = serde_json::from_str::<Value>(&run.stdout) else {
        return vec![judged(run.time(), false)];
    };
    let figure = |name: &str| result["summary"][name].as_f64().expect("the summary has it");
    vec![
        judged(seconds(run.seconds), run.seconds <= TARGET),
        megabytes(run.bytes),
        format!("{} / {}", figure("must") + figure("may"), figure("goals") - figure("infeasible")),
        format!("{:.1}%", 100.0 * (1.0 - figure("undecided_answers") / figure("answers"))),
    ]
}
