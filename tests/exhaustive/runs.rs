//! What `runs` says about an input holds for the runs that an exhaustive search finds.

use fastrand::Rng;
use indexmap::IndexSet;
use itertools::Itertools;
use petgraph::algo::is_cyclic_directed;
use petgraph::graph::DiGraph;
use ruleprobe::budget::Budget;
use ruleprobe::criteria::{Criterion, Selection, goals_of};
use ruleprobe::grammar::{Clause, Goal, GoalSet, Grammar};
use ruleprobe::graph::{Graph, Term};
use ruleprobe::rewrite::{self, Rulebook, Trace};
use ruleprobe::runs::{Input, Meeting, Outputs, Questions};

use crate::case::{Case, for_each_case_of};
use crate::mix::Mix;
use crate::random::{crowded_case, random_case, rich_case, rich_crowded_case};
use crate::reference::{State, Step, World};

const WALKS: usize = 6;
const MOST_GENERATING_STEPS: usize = 10;
const MOST_STEPS: usize = 500;
const MOST_EDGES: usize = 14;
const AMPLE_WORK: u64 = 200_000;

#[test]
fn answers_agree_with_exhaustive_search() {
    check_cases(random_case, crowded_case);
}

#[test]
fn answers_agree_beyond_the_core_language() {
    check_cases(rich_case, rich_crowded_case);
}

fn check_cases(random: fn(u64) -> Case, crowded: fn(u64) -> Case) {
    let mut mix = Mix::default();
    for_each_case_of(random, 0..40, |case| check(case, &mut mix));
    // These have far more conflicts.
    for_each_case_of(crowded, 0..300, |case| check(case, &mut mix));
    mix.require("decided", 98);
    for kind in ["fires", "times", "feeds", "reaches", "blocked", "disables", "not", "and"] {
        for answer in ["Some(Always)", "Some(Sometimes)", "None"] {
            mix.require_cases(&format!("{kind}: {answer}"), 10);
        }
    }
    mix.require_cases("one output", 100);
    mix.require_cases("several outputs", 50);
}

fn check(case: &Case, mix: &mut Mix) {
    let (grammar, rng) = (&case.grammar, &mut Rng::with_seed(case.seed));
    let mut earlier: Option<State> = None;
    for _ in 0..WALKS.min(1 + 2 * grammar.levels[0].rules.len()) {
        let Some((trace, steps)) = derivation(rng, grammar) else { continue };
        let goals = goals(rng, case);
        let clauses = GoalSet::new(&goals).clauses.into_iter().collect_vec();
        let world = World { grammar, clauses: &clauses };
        let start = world.begin(&grammar.starts[trace.start].graph, 0);
        let derived = steps.iter().fold(start, |state, step| world.after(&state, step));
        let entry = world.next_level(&derived).unwrap();
        compare(world, &goals, Input::Derived(&trace), entry, rng, mix);

        // Two inputs side by side have more steps that are concurrent.
        let graph = side_by_side(&derived, earlier.as_ref().filter(|_| rng.bool()), rng.bool());
        compare(world, &goals, Input::Graph(&graph), world.begin(&graph, 1), rng, mix);
        earlier = Some(derived);
    }
}

/// Which clauses are asked together decides what the net must tell apart, so that varies.
fn goals(rng: &mut Rng, case: &Case) -> Vec<Goal> {
    use Criterion::*;
    let choices = [&[Rules, Leftovers][..], &[Pairs], &[Feeds], &[Conflicts], &[Nacs]];
    let criteria = choices.into_iter().filter(|_| rng.bool()).flatten().copied();
    let mut goals =
        goals_of(&case.grammar, &criteria.collect_vec(), &Selection::default()).unwrap();
    goals.extend(case.goals.iter().filter(|_| rng.u8(..4) > 0).cloned());
    goals
}

fn derivation(rng: &mut Rng, grammar: &Grammar) -> Option<(Trace, Vec<Step>)> {
    let world = World { grammar, clauses: &[] };
    let mut trace = Trace { start: rng.u32(..grammar.starts.len() as u32) as usize, steps: vec![] };
    let mut state = world.begin(&grammar.starts[trace.start].graph, 0);
    let (mut steps, mut numbers) = (Vec::new(), 0..);
    let mut ids = numbers.by_ref().take(state.edges.len()).collect_vec();
    while steps.len() < MOST_GENERATING_STEPS
        && (rng.u8(..4) > 0 || world.next_level(&state).is_none())
    {
        let Some(step) = rng.choice(world.steps(&state)) else { break };
        let rule = &grammar[step.rule];
        trace.steps.push(rewrite::Step {
            rule: step.rule,
            edges: step.at.edges.iter().map(|&edge| ids[edge]).collect(),
            choices: step.at.binding[rule.chosen.clone()].iter().flatten().copied().collect(),
        });
        ids = world.replaced(&ids, &step, numbers.by_ref().take(world.made_count(&step)).collect());
        state = world.after(&state, &step);
        steps.push(step);
    }
    world.next_level(&state).map(|_| (trace, steps))
}

fn side_by_side(first: &State, second: Option<&State>, share_nodes: bool) -> Graph {
    let offset = if share_nodes { 0 } else { first.next_node };
    let mut further = second.map_or(Vec::new(), |it| it.edges.clone());
    for term in further.iter_mut().flat_map(|edge| &mut edge.terms) {
        *term = term.as_node().map_or(*term, |node| Term::node(node + offset));
    }
    let count = first.next_node + second.map_or(0, |it| it.next_node);
    let nodes = (0..count).map(|node| format!("v{node}")).collect();
    Graph { nodes, edges: [first.edges.clone(), further].concat() }
}

/// The states that runs reach.
struct Reach {
    states: IndexSet<State>,
    has_all: bool,
    has_cycle: bool,
}

fn reach(world: World, entry: &State, is_eager: bool) -> Reach {
    let (mut states, mut arcs) = (IndexSet::from([entry.normalised()]), Vec::new());
    let (mut next, mut work) = (0, 0);
    while let Some(state) = states.get_index(next).cloned() {
        if state.edges.len() > MOST_EDGES {
            break;
        }
        let steps = world.steps(&state);
        work += steps.len();
        if work > MOST_STEPS {
            break;
        }
        let ended = world.next_level(&state).filter(|_| !is_eager || steps.is_empty());
        for successor in steps.iter().map(|step| world.after(&state, step)).chain(ended) {
            arcs.push((next as u32, states.insert_full(successor.normalised()).0 as u32));
        }
        next += 1;
    }
    let has_cycle = is_cyclic_directed(&DiGraph::<(), ()>::from_edges(arcs));
    Reach { has_all: next == states.len(), states, has_cycle }
}

fn graph_of(state: &State) -> Graph {
    let nodes = (0..state.next_node).map(|node| format!("v{node}")).collect();
    Graph { nodes, edges: state.edges.clone() }
}

/// The reference's own test is too slow here. Another property compares the two.
fn are_alike(ours: &Graph, theirs: &Graph) -> bool {
    ours.is_isomorphic(theirs, &mut Budget::unlimited()).unwrap()
}

fn compare(world: World, goals: &[Goal], input: Input, entry: State, rng: &mut Rng, mix: &mut Mix) {
    let (book, set) = (Rulebook::new(world.grammar), GoalSet::new(goals));
    let eager = reach(world, &entry, true);
    let has_partial_phase = world.grammar.levels[1..].iter().any(|phase| phase.partial);
    let free = has_partial_phase.then(|| reach(world, &entry, false));
    let free = free.as_ref().unwrap_or(&eager);
    let ends = eager.states.iter().filter(|state| world.is_complete(state)).collect_vec();
    let outputs = ends.iter().copied().map(graph_of).collect_vec();
    let truth = |goal: usize| {
        let clauses = set.clauses_of(goal).map(|it| world.clauses[it].clone()).collect_vec();
        let meets = |state: &State| {
            let progress = set.clauses_of(goal).map(|it| state.progress[it].clone()).collect();
            let state = State { progress, edges: Vec::new(), ..*state };
            World { clauses: &clauses, ..world }.is_met(&state)
        };
        (free.states.iter().chain(&eager.states).any(meets), !ends.iter().copied().all(meets))
    };
    let truths = (0..goals.len()).map(truth).collect_vec();
    let shown = graph_of(&entry);

    // Scant work makes the analysis give up at any point.
    for work in [AMPLE_WORK, rng.u64(..1000), rng.u64(..10_000)] {
        let answers =
            Questions::new(&book, &set).ask(input, &mut Budget::unlimited().with_work(work));
        let is_counted = work == AMPLE_WORK && free.has_all && !free.has_cycle;
        assert!(answers.goals.is_sorted_by(|a, b| a.0 < b.0));
        for (number, &(is_met, is_avoided)) in truths.iter().enumerate() {
            let answer = answers.goals.iter().find(|it| it.0 == number).map(|it| it.1);
            let may_be_met = is_met || !free.has_all;
            let is_right = match answer {
                None => !is_met,
                Some(Meeting::Always) => may_be_met && !is_avoided,
                Some(Meeting::Sometimes) => may_be_met && (is_avoided || !eager.has_all),
                Some(Meeting::AtLeastOnce) => may_be_met,
                Some(Meeting::Undecided) => true,
            };
            assert!(
                is_right,
                "`{}` is not {answer:?} with work {work} on\n{shown}",
                goals[number].text
            );
            if is_counted {
                let is_open = matches!(answer, Some(Meeting::AtLeastOnce | Meeting::Undecided));
                let kind = format!("{}: {answer:?}", kind_of(&goals[number]));
                mix.add([kind].into_iter().chain((!is_open).then(|| "decided".to_owned())));
            }
        }
        let is_output = |graph: &Graph| outputs.iter().any(|it| are_alike(it, graph));
        let kind = match &answers.outputs {
            Outputs::One => {
                let is_right = outputs.iter().all(|it| are_alike(it, &outputs[0]));
                assert!(is_right, "there are several outputs of\n{shown}");
                "one output"
            }
            Outputs::Several(graphs) => {
                let [a, b] = &**graphs;
                let is_right = !are_alike(a, b) && (!eager.has_all || is_output(a) && is_output(b));
                assert!(is_right, "\n{a}and\n{b}are not two outputs of\n{shown}");
                "several outputs"
            }
            Outputs::Undecided => "undecided outputs",
        };
        if is_counted {
            mix.add([kind].into_iter().chain((kind != "undecided outputs").then_some("decided")));
        }
    }
}

fn kind_of(goal: &Goal) -> &'static str {
    match goal.clauses[..] {
        [Clause::Fires { times: 1, .. }] => "fires",
        [Clause::Fires { .. }] => "times",
        [Clause::Feeds(_)] => "feeds",
        [Clause::Reaches(..)] => "reaches",
        [Clause::Blocked { .. }] => "blocked",
        [Clause::Disables(..)] => "disables",
        [Clause::Never(_)] => "not",
        _ => "and",
    }
}
