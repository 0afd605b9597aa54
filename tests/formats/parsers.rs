//! Gives any bytes to a parser, which may refuse them but must not panic. The fuzzer calls this too.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use ruleprobe::diagnostic::{Result, Source};
use ruleprobe::formats::{load_grammar, load_graph, write_gxl};
use ruleprobe::grammar::Grammar;
use ruleprobe::graph::Graph;
use ruleprobe::language::{parse_goal, parse_grammar, parse_graph, print_grammar};
use ruleprobe::syntax::Syntaxes;

static COMPILER: LazyLock<(Grammar, Syntaxes)> = LazyLock::new(|| {
    let mut folders = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    let path = folders.find_map(|it| it.join("grammars/stackvm/stackvm.rules").canonicalize().ok());
    let grammar = load_grammar(&[path.unwrap()]).unwrap();
    let syntaxes = Syntaxes::of(&grammar).unwrap();
    (grammar, syntaxes)
});

/// The parser is `text`, for a goal and a DSL, or the extension of a format. For `gps`, form feeds
/// part the files of the folder.
pub fn feed(parser: &str, bytes: &[u8]) {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str, bytes: &[u8]| {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).map(|()| path).unwrap()
    };
    let outcome = match parser {
        "text" => read_text(&String::from_utf8_lossy(bytes)),
        "edges" | "json" | "gxl" => {
            load_graph(&file(&format!("in.{parser}"), bytes)).and_then(check_graph)
        }
        "gps" => {
            let names = ["r.gpr", "start.gst", "system.properties", "types.gty"];
            for (name, part) in names.iter().zip(bytes.split(|&byte| byte == b'\x0c')) {
                file(&format!("in.gps/{name}"), part);
            }
            check_grammar(folder.path().join("in.gps"))
        }
        // It would name a file of the machine.
        "rules" if bytes.windows(7).any(|it| it == b"include") => Ok(()),
        _ => check_grammar(file(&format!("in.{parser}"), bytes)),
    };
    if let Err(error) = outcome {
        assert!(!error.to_string().is_empty());
    }
}

fn read_text(text: &str) -> Result<()> {
    let (grammar, syntaxes) = &*COMPILER;
    let goal = parse_goal(text, grammar);
    syntaxes
        .input()
        .unwrap()
        .read(&Source::new("in", text))
        .and_then(check_graph)
        .and(goal.map(drop))
}

fn check_graph(graph: Graph) -> Result<()> {
    let again = parse_graph(&Source::new("again", graph.to_string()));
    assert_eq!(again.unwrap_or_else(|error| panic!("{error}")).to_string(), graph.to_string());
    write_gxl(&graph).map(drop)
}

fn check_grammar(path: PathBuf) -> Result<()> {
    let grammar = load_grammar(&[path])?;
    Syntaxes::of(&grammar)?;
    parse_grammar(&print_grammar(&grammar)).unwrap_or_else(|error| panic!("{error}"));
    Ok(())
}
