//! Translates one input as `apply` does, and tells what happens on the way.

use super::why::why;
use super::{Flow, Machine, Rulebook, Step, StepWriter, WrittenStep, marked};
use crate::grammar::{Grammar, RuleId};
use crate::graph::{Graph, NodeNames, spell_name};

/// Tells `visit` of each step, with its rule.
pub fn trace(
    grammar: &Grammar,
    input: Graph,
    max_steps: usize,
    mut visit: impl FnMut(RuleId, WrittenStep),
) {
    let (book, input) = (Rulebook::new(grammar), marked(grammar, input));
    let mut writer = StepWriter::new(&book, &input);
    // That it has no end is for `apply` to say.
    let _ = Machine::new(&book, &input).run_to_end(max_steps, |rule, frame| {
        visit(rule, writer.write(&Step::at(&book, rule, frame)));
    });
}

/// A line on the rule at the input, one on the start of its phase, and one on the run.
pub fn explain(grammar: &Grammar, input: Graph, max_steps: usize, id: RuleId) -> String {
    let (book, input, rule) = (Rulebook::new(grammar), marked(grammar, input), &grammar[id]);
    let (names, name) = (NodeNames::new(&input.nodes, usize::MAX), rule.spelled());
    let line = |when: &str, machine: &Machine| match why(machine, &names, id) {
        Ok(edges) if edges.is_empty() => format!("{when}, {name} applies\n"),
        Ok(edges) => format!("{when}, {name} applies at {edges}\n"),
        Err(obstacle) => format!("{when}, {name} does not apply: {obstacle}\n"),
    };
    let mut machine = Machine::new(&book, &input);
    let mut text = line("on the input", &machine);
    if rule.level == 0 {
        return text;
    }
    let mut steps = Vec::new();
    let ending = machine
        .clone()
        .run_to_end(max_steps, |rule, frame| steps.push(Step::at(&book, rule, frame)));
    let earlier = steps.partition_point(|step| grammar[step.rule].level < rule.level);
    if let Err(no_end) = ending.as_ref()
        && earlier == steps.len()
    {
        return format!("{text}{no_end}\n");
    }
    steps[..earlier].iter().for_each(|step| _ = machine.repeat(step));
    if earlier > 0 {
        text += &line(
            &format!("when phase {} begins", spell_name(&grammar.levels[rule.level].name)),
            &machine,
        );
    }
    let own = steps[earlier..].iter().take_while(|step| grammar[step.rule].level == rule.level);
    let rival = match steps.iter().position(|step| step.rule == id) {
        Some(first) => return format!("{text}in the run, it first fires as step {}\n", first + 1),
        None => last_rival(machine, id, own),
    };
    text + &match rival.map(|nth| earlier + nth) {
        Some(step) => format!(
            "in the run, it never fires: it applies until step {}, {}\n",
            step + 1,
            grammar[steps[step].rule].spelled()
        ),
        None => "in the run, it never applies\n".to_owned(),
    }
}

/// The last of the steps before which the rule applies.
fn last_rival<'s>(
    mut machine: Machine,
    rule: RuleId,
    steps: impl Iterator<Item = &'s Step>,
) -> Option<usize> {
    let mut last = None;
    for (number, step) in steps.enumerate() {
        if machine.each_applicable(rule, |_| Flow::Break(())).is_break() {
            last = Some(number);
        }
        machine.repeat(step);
    }
    last
}
