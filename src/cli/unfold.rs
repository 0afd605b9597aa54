//! `ruleprobe unfold`.

use std::io::{self, Write};
use std::path::PathBuf;

use itertools::Itertools;
use ruleprobe::diagnostic::{Diagnostic, Error, Result};
use ruleprobe::draw::{Picture, net_dot};
use ruleprobe::formats::{write_ll_net, write_petri_gxl, write_pnml};
use ruleprobe::grammar::{Clause, Grammar};
use ruleprobe::language::parse_goal;
use ruleprobe::petri::Petri;
use ruleprobe::rewrite::Rulebook;
use ruleprobe::solve::dimacs;
use ruleprobe::unfold::{petri_graph, relaxed, unfold};

use super::Status;
use super::grammar::GrammarFiles;
use super::output::{counted, format_of, note, print, stream_file, title_of, write_file};

/// Write a prefix of the unfolding as a Petri graph, or a goal's formula over it
#[derive(clap::Args)]
#[command(after_help = "Example:
  ruleprobe unfold my.rules --depth 2 --width 1 -o net.svg")]
pub struct Arguments {
    #[command(flatten)]
    grammar: GrammarFiles,
    /// The longest chain of causes that ends in an event
    #[arg(long, value_name = "N")]
    depth: usize,
    /// The copies of one match of a rule that takes nothing
    #[arg(long, value_name = "N")]
    width: usize,
    /// The goal whose formula is written, or whose rules get goal places in a flat net
    #[arg(long)]
    goal: Option<String>,
    /// Which start graph, where the grammar has several [default: the first]
    #[arg(long, value_name = "NAME")]
    start: Option<String>,
    /// Give up on a prefix with more events than this
    #[arg(long, value_name = "N", default_value_t = 20_000_000)]
    max_events: usize,
    /// A .gxl, .ps, .svg, .dot, .ll_net or .pnml file; with --goal also .cnf or .dimacs
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

#[derive(Clone, Copy)]
enum Format {
    Net(fn(&dyn Petri, &str, &mut dyn Write) -> io::Result<()>),
    Formula,
}

const FORMATS: [(&str, Format); 8] = [
    ("gxl", Format::Net(|net, _, out| write_petri_gxl(net, out))),
    (
        "ps",
        Format::Net(|net, title, out| write!(out, "{}", Picture::of_net(net, title).postscript())),
    ),
    ("svg", Format::Net(|net, title, out| write!(out, "{}", Picture::of_net(net, title).svg()))),
    ("dot", Format::Net(net_dot)),
    ("ll_net", Format::Net(|net, _, out| write_ll_net(net, out))),
    ("pnml", Format::Net(|net, _, out| write_pnml(net, out))),
    ("cnf", Format::Formula),
    ("dimacs", Format::Formula),
];

pub fn run(arguments: Arguments) -> Result<Status> {
    let Arguments { depth, width, max_events, ref output, .. } = arguments;
    let format = format_of(output, "an unfolding", &FORMATS)?;
    let grammar = arguments.grammar.load()?;
    let goal = arguments.goal.as_ref().map(|text| parse_goal(text, &grammar)).transpose()?;
    let start = start_named(&grammar, arguments.start.as_deref())?;
    let relaxed = relaxed(&grammar);
    let book = Rulebook::new(relaxed.as_ref().unwrap_or(&grammar));
    let too_large = |_| {
        Diagnostic::unplaced(format!("this prefix has more than {max_events} events"))
            .help("lower --depth or --width, or raise --max-events")
    };
    let net = || unfold(&book, start, depth, width, max_events).map_err(too_large);
    let net = match (format, goal) {
        (Format::Formula, None) => {
            return Err(Error::io("write", output, "a formula needs a --goal"));
        }
        (Format::Formula, Some(goal)) if !grammar.is_local_up_to(goal.last_level(&grammar)) => {
            let why = "a formula cannot say what drop, delete, merge and predicates do, and the goal comes after some";
            return Err(Error::io("write", output, why));
        }
        (Format::Formula, Some(goal)) => {
            let net = net()?;
            write_file(output, &dimacs(&net, &goal))?;
            net
        }
        (Format::Net(write), goal) => {
            let rules = goal.iter().flat_map(|goal| &goal.clauses).flat_map(Clause::rules).unique();
            let (names, net) = (rules.map(|rule| grammar[rule].name.clone()).collect(), net()?);
            stream_file(output, |out| write(&petri_graph(&net, names), &title_of(output), out))?;
            if relaxed.is_some() {
                note(
                    "actions and predicates are optional steps in this net, so it has more runs than the grammar",
                );
            }
            net
        }
    };
    let places = counted(net.places().next_id() as usize, "place");
    print(&format!("{}, {places}\n", counted(net.event_count() as usize, "event")))?;
    Ok(Status::Done)
}

fn start_named(grammar: &Grammar, name: Option<&str>) -> Result<usize> {
    let names = || grammar.starts.iter().map(|start| start.name.as_str());
    let Some(name) = name else {
        if grammar.starts.len() > 1 {
            note(format_args!(
                "unfolding the first start graph; --start chooses among {:?}",
                names().format(", ")
            ));
        }
        return Ok(0);
    };
    let unknown = || Diagnostic::unplaced(format!("there is no start graph `{name}`"));
    names().position(|it| it == name).ok_or_else(|| unknown().suggest(name, names()).into())
}
