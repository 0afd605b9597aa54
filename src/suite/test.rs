//! One test, with names for its nodes.

use crate::graph::Graph;
use crate::rewrite::{Machine, NoEnd, Rulebook, Step, StepWriter, WrittenStep, marked};
use crate::runs::Outputs;
use crate::search::Run;

/// An input, with the steps that derive it and those that translate it.
#[derive(Clone, Debug)]
pub struct Test {
    pub name: String,
    /// The name of its start graph, where the grammar has several.
    pub start: Option<String>,
    pub input: Graph,
    pub derivation: Vec<WrittenStep>,
    pub run: Vec<WrittenStep>,
    /// `None` if the translation did not end.
    pub output: Option<Graph>,
    pub no_end: Option<NoEnd>,
    pub outputs: Outputs,
}

impl Test {
    pub(super) fn new(book: &Rulebook, name: String, Run { trace, no_end }: &Run) -> Test {
        let (grammar, start) = (book.grammar, &book.grammar.starts[trace.start]);
        let (derivation, run) = trace.steps.split_at(trace.size(book));
        let mut writer = StepWriter::new(book, &start.graph);
        let derivation = derivation.iter().map(|step| writer.write(step)).collect();
        let input = writer.graph();
        Test {
            name,
            start: (grammar.starts.len() > 1).then(|| start.name.clone()),
            input,
            derivation,
            run: run.iter().map(|step| writer.write(step)).collect(),
            output: no_end.is_none().then(|| writer.graph()),
            no_end: no_end.clone(),
            outputs: Outputs::Undecided,
        }
    }

    /// One that another run ends in, if that is known to differ.
    pub fn other_output(&self) -> Option<&Graph> {
        let Outputs::Several(outputs) = &self.outputs else { return None };
        let own = self.output.as_ref().map(Graph::fingerprint);
        outputs.iter().find(|it| Some(it.fingerprint()) != own).or(outputs.last())
    }

    /// An input with no derivation, and the run that `apply` takes. One with no end is left out.
    pub fn of_input(book: &Rulebook, name: String, input: &Graph) -> Test {
        let max_steps = 10_000 + 100 * input.edges.len();
        let start = marked(book.grammar, input.clone());
        let (mut machine, mut run) = (Machine::new(book, &start), Vec::new());
        machine.refuel(1000 * max_steps as u64);
        let record = |rule, frame: &_| run.push(Step::at(book, rule, frame));
        let no_end = machine.run_to_end(max_steps, record).err();
        let mut writer = StepWriter::new(book, &start);
        Test {
            name,
            start: None,
            input: input.clone(),
            derivation: Vec::new(),
            run: run.iter().filter(|_| no_end.is_none()).map(|step| writer.write(step)).collect(),
            output: no_end.is_none().then(|| writer.graph()),
            no_end,
            outputs: Outputs::Undecided,
        }
    }

    /// The number of generating steps.
    pub fn size(&self) -> usize {
        self.derivation.len()
    }
}
