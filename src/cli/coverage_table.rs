//! A measurement as text for the terminal.

use itertools::Itertools;
use ruleprobe::coverage::{Coverage, Measured, Origin, Standing, Unreadable};
use ruleprobe::runs::Outputs;

use super::output::counted;

/// With more goals than this only the failures and holes are listed, and only [`MAX_HOLES`] of those.
const MAX_GOALS: usize = 200;
const MAX_HOLES: usize = 50;
const NAMES_IN_A_ROW: usize = 2;
const NAMES_IN_A_LIST: usize = 10;
const WIDEST_GOAL: usize = 40;

pub fn table(coverage: &Coverage, unreadable: &[Unreadable], wanted: &Standing) -> String {
    let parts = [
        goals(coverage, wanted),
        failures(coverage),
        summary(coverage, wanted),
        inputs(coverage, unreadable),
    ];
    parts.iter().filter(|part| !part.is_empty()).join("\n")
}

/// Rounded down, so that only everything is 100%.
pub fn percentage(percent: f64) -> String {
    format!("{:.1}%", (percent * 10.0 + 1e-9).floor() / 10.0)
}

fn goals(coverage: &Coverage, wanted: &Standing) -> String {
    let (listed, left_out) = match coverage.goals.len() {
        count @ ..=MAX_GOALS => ((0..count).collect_vec(), 0),
        _ => {
            let mut holes = coverage.holes(wanted);
            (coverage.failures().chain(holes.by_ref().take(MAX_HOLES)).collect(), holes.count())
        }
    };
    let widths = listed.iter().map(|&goal| coverage.goals[goal].text.chars().count());
    let Some(width) = widths.max().map(|it| it.clamp("goal".len(), WIDEST_GOAL)) else {
        return String::new();
    };
    let line = |word: &str, goal: &str, [must, may, undecided]: [String; 3], detail: &str| {
        let line =
            format!("{word:<10}  {goal:<width$}  {must:>5} {may:>5} {undecided:>9}  {detail}");
        format!("{}\n", line.trim_end())
    };
    let columns = [Standing::Must, Standing::May, Standing::Undecided];
    let mut text = line("", "goal", columns.each_ref().map(|it| it.word().to_owned()), "");
    for goal in listed {
        let standing = &coverage.standings[goal];
        let counts = columns.clone().map(|it| match coverage.inputs_with(goal, it).count() {
            0 => "-".to_owned(),
            count => count.to_string(),
        });
        let detail = match standing {
            Standing::Infeasible(reason) => reason.to_string(),
            Standing::None => String::new(),
            best => {
                let inputs = coverage.inputs_with(goal, best.clone());
                few(inputs.map(|it| &*coverage.inputs[it].name), NAMES_IN_A_ROW).join(", ")
            }
        };
        text += &line(coverage.word(goal), &coverage.goals[goal].text, counts, &detail);
    }
    if left_out > 0 {
        text += &format!("and {}; --json lists every goal\n", counted(left_out, "more hole"));
    }
    text
}

fn failures(coverage: &Coverage) -> String {
    let failure = |goal: usize| {
        let culprits = coverage.inputs.iter().filter(|it| it.standing(goal) >= Standing::May);
        let title = format!("`{}` must not happen, but does", coverage.goals[goal].text);
        list(&title, culprits.map(|it| &*it.name).collect())
    };
    coverage.failures().map(failure).collect()
}

fn summary(coverage: &Coverage, wanted: &Standing) -> String {
    let (tally, goals) = (coverage.tally(), coverage.goals.len());
    let counts = [
        (tally.must, "must"),
        (tally.may, "may"),
        (tally.undecided, "undecided"),
        (tally.none, "none"),
        (tally.infeasible, "infeasible"),
        (tally.failed, "failed"),
        (tally.holds, "holding"),
        (tally.open, "open"),
    ];
    let counts =
        counts.iter().filter(|it| it.0 > 0).map(|(count, word)| format!(", {count} {word}"));
    let [may, must] = [Standing::May, Standing::Must].map(|it| percentage(tally.percent(&it)));
    let mut text = format!(
        "{}, {}{}\ncovered: {} of {} ({})\n",
        counted(coverage.inputs.len(), "input"),
        counted(goals, "goal"),
        counts.format(""),
        tally.covered(wanted),
        tally.countable(),
        match wanted {
            Standing::Must => format!("{must}; {may} with may"),
            _ => format!("{may}; {must} by must alone"),
        }
    );
    if let undecided @ 1.. = coverage.undecided_answers() {
        let answers = counted(goals * coverage.inputs.len(), "answer");
        text += &format!("not fully decided: {undecided} of {answers}; --effort may decide more\n");
    }
    text
}

fn inputs(coverage: &Coverage, unreadable: &[Unreadable]) -> String {
    let those = |is_meant: fn(&Measured) -> bool| {
        coverage.inputs.iter().filter(|it| is_meant(it)).map(|it| &*it.name).collect_vec()
    };
    let redundant = coverage.redundant().into_iter().map(|it| &*coverage.inputs[it].name);
    let lists = [
        ("redundant, all together", redundant.collect()),
        ("can end in different outputs", those(|it| matches!(it.outputs, Outputs::Several(_)))),
        ("not derived by the grammar", those(|it| it.origin == Some(Origin::Underivable))),
        ("derivation undecided", those(|it| it.origin == Some(Origin::Undecided))),
        ("unreadable", unreadable.iter().map(|it| &*it.name).collect()),
    ];
    let lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
    lists.map(|(title, names)| list(title, names)).collect()
}

fn list(title: &str, names: Vec<&str>) -> String {
    let count = counted(names.len(), "input");
    format!("{title}: {count}\n  {}\n", few(names.into_iter(), NAMES_IN_A_LIST).join("\n  "))
}

/// The first names, and how many more there are. No name can break a line or steer the terminal.
fn few<'a>(mut names: impl Iterator<Item = &'a str>, most: usize) -> Vec<String> {
    let harmless = |name: &str| match name.contains(char::is_control) {
        true => format!("{name:?}"),
        false => name.to_owned(),
    };
    let mut shown = names.by_ref().take(most).map(harmless).collect_vec();
    if let more @ 1.. = names.count() {
        shown.push(format!("and {more} more"));
    }
    shown
}
