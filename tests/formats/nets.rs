//! Exported nets, read back from their text and played against the Petri graph.

use std::collections::BTreeSet;

use itertools::Itertools;
use ruleprobe::formats::{write_ll_net, write_petri_gxl, write_pnml};
use ruleprobe::graph::{Edge, Graph, Label, Term};
use ruleprobe::petri::{PetriGraph, Transition};
use ruleprobe::stream::in_memory;

type Marking = BTreeSet<usize>;

/// A net with its places numbered from 0.
#[derive(Default)]
struct Net {
    names: Vec<String>,
    marked: Marking,
    transitions: Vec<Transition>,
}

fn reachable<S: Ord + Clone>(start: S, successors: impl Fn(&S) -> Vec<S>) -> BTreeSet<S> {
    let (mut seen, mut pending) = (BTreeSet::new(), vec![start]);
    while let Some(state) = pending.pop() {
        if seen.insert(state.clone()) {
            pending.extend(successors(&state));
        }
    }
    seen
}

fn fire(transition: &Transition, marking: &Marking) -> Option<Marking> {
    let marked = |places: &Vec<usize>| places.iter().all(|place| marking.contains(place));
    if !marked(&transition.takes) || !marked(&transition.reads) {
        return None;
    }
    (!transition.inhibitors.iter().any(marked)).then(|| {
        let mut next = marking.clone();
        assert!(transition.takes.iter().all(|place| next.remove(place)), "an arc stands twice");
        assert!(transition.makes.iter().all(|&place| next.insert(place)), "the net is not safe");
        next
    })
}

/// The markings that can be reached, each with whether the goal rule has fired.
fn outcomes(net: &PetriGraph) -> BTreeSet<(Marking, bool)> {
    let start = (net.marked.iter().copied().collect(), BTreeSet::new());
    let states = reachable(start, |(marking, fired): &(Marking, BTreeSet<usize>)| {
        let unfired = net.transitions.iter().enumerate().filter(|(it, _)| !fired.contains(it));
        unfired.filter_map(|(n, it)| Some((fire(it, marking)?, fired | &[n].into()))).collect()
    });
    let is_goal = |fired: &usize| net.goal_rules.contains(&net.transitions[*fired].rule);
    states.into_iter().map(|(marking, fired)| (marking, fired.iter().any(is_goal))).collect()
}

fn flat_outcomes(net: &Net, own_places: usize) -> BTreeSet<(Marking, bool)> {
    let goal = net.names.iter().position(|name| name == "goal a").unwrap();
    let successors =
        |now: &Marking| net.transitions.iter().filter_map(|it| fire(it, now)).collect();
    let markings = reachable(net.marked.clone(), successors).into_iter();
    markings.map(|it| (it.range(..own_places).copied().collect(), it.contains(&goal))).collect()
}

impl Net {
    fn add_place(&mut self, name: &str, marked: bool) {
        self.marked.extend(marked.then_some(self.names.len()));
        self.names.push(name.to_owned());
    }
}

fn index(number: &str) -> usize {
    number.trim_start_matches(['p', 't']).parse::<usize>().unwrap() - 1
}

fn through_ll_net(written: &PetriGraph) -> Net {
    let text = in_memory(|out| write_ll_net(written, out));
    let (mut net, mut section) = (Net::default(), "");
    for line in text.lines() {
        let ends = || line.split(['<', '>']).map(index).collect_vec();
        match section {
            _ if line.starts_with(char::is_alphabetic) => section = line,
            "PL" => net.add_place(line.split('"').nth(1).unwrap(), line.ends_with("M1")),
            "TR" => net.transitions.push(Transition::default()),
            "TP" => net.transitions[ends()[0]].makes.push(ends()[1]),
            "PT" => net.transitions[ends()[1]].takes.push(ends()[0]),
            "RA" => net.transitions[ends()[0]].reads.push(ends()[1]),
            _ => panic!("{line} stands in no section"),
        }
    }
    net
}

fn through_pnml(written: &PetriGraph) -> Net {
    let text = in_memory(|out| write_pnml(written, out));
    let mut net = Net::default();
    for line in text.lines().map(str::trim) {
        let after = |mark| line.split(mark).nth(1).unwrap().split(['<', '"']).next().unwrap();
        if line.starts_with("<place") {
            net.add_place(after("<text>"), line.contains("<initialMarking>"));
        } else if line.starts_with("<transition") {
            net.transitions.push(Transition::default());
        } else if line.starts_with("<arc") {
            let (source, target) = (after("source=\""), after("target=\""));
            if source.starts_with('p') {
                net.transitions[index(target)].takes.push(index(source));
            } else {
                net.transitions[index(source)].makes.push(index(target));
            }
        }
    }
    net
}

fn net_of(places: usize, marked: Vec<usize>, transitions: Vec<Transition>) -> PetriGraph {
    let terms = [Term::node(0), Term::string("<\"\n>")];
    let edge = Edge { label: Label::new("P", 2), terms: terms.into_iter().collect() };
    let graph = Graph { nodes: vec!["x".to_owned()], edges: vec![edge; places] };
    PetriGraph { graph, marked, transitions, goal_rules: vec!["a".to_owned()] }
}

fn random_net(random: &mut fastrand::Rng) -> PetriGraph {
    let mut places = 3;
    let mut transitions = Vec::new();
    for _ in 0..6 {
        let mut older = (0..places).collect_vec();
        random.shuffle(&mut older);
        let [takes, reads] = [(); 2].map(|()| older.split_off(older.len() - random.usize(..2)));
        let makes = (places..places + random.usize(1..3)).collect_vec();
        places += makes.len();
        let rule = if random.bool() { "a" } else { "b" }.to_owned();
        transitions.push(Transition { rule, takes, reads, makes, ..Transition::default() });
    }
    for it in &mut transitions {
        let own = [&it.takes[..], &it.reads, &it.makes].concat();
        for _ in 0..random.usize(..4) {
            let size = random.usize(1..4);
            let others = (0..places).filter(|place| !own.contains(place));
            it.inhibitors.push(random.choose_multiple(others, size));
        }
    }
    net_of(places, vec![0, 1, 2], transitions)
}

#[test]
fn flat_nets_are_safe_and_reach_the_same_markings_and_goals() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut joint_inhibitors_mattered = 0;
    for _ in 0..300 {
        let mut net = random_net(&mut random);
        let expected = outcomes(&net);
        for flat in [through_ll_net(&net), through_pnml(&net)] {
            assert_eq!(flat_outcomes(&flat, net.graph.edges.len()), expected, "{net:?}");
        }
        net.transitions.iter_mut().for_each(|it| it.inhibitors.retain(|places| places.len() == 1));
        joint_inhibitors_mattered += usize::from(outcomes(&net) != expected);
    }
    assert!(joint_inhibitors_mattered > 30, "{joint_inhibitors_mattered}");
}

#[test]
fn many_inhibitors_of_several_places_keep_the_flat_net_small() {
    let inhibitors = (0..100).map(|pair| vec![2 * pair, 2 * pair + 1]).collect();
    let net = net_of(200, vec![], vec![Transition { inhibitors, ..Transition::default() }]);
    assert_eq!(through_ll_net(&net).transitions.len(), 301);
}

#[test]
fn gxl_has_the_marking_and_every_kind_of_arc() {
    let (takes, reads, makes, inhibitors) = (vec![0], vec![1], vec![2], vec![vec![3], vec![4, 5]]);
    let transition =
        Transition { rule: "a<b".to_owned(), level: 2, takes, reads, makes, inhibitors };
    let text = in_memory(|out| write_petri_gxl(&net_of(6, vec![0, 1], vec![transition]), out));
    assert_eq!(text.matches(r#"<attr name="marked"><bool>true"#).count(), 2);
    for part in [
        r#"<attr name="rule"><string>a&lt;b</string>"#,
        r#"<attr name="level"><int>2</int>"#,
        r#"target="place-1" role="take""#,
        r#"target="place-2" role="read""#,
        r#"target="place-3" role="make""#,
        r#"target="place-4" role="inhibitor"><attr name="group"><int>1</int>"#,
        r#"target="place-6" role="inhibitor"><attr name="group"><int>2</int>"#,
    ] {
        assert!(text.contains(part), "{part} is not in {text}");
    }
}
