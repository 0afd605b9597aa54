//! Random rules of GROOVE and AGG do what a plain reference of each tool's semantics says.

use fastrand::Rng;
use itertools::Itertools;
use ruleprobe::formats::load_grammar;
use ruleprobe::graph::{Edge, Graph, Label, Term};

use crate::sketch::{ggx, graph, gxl, rule};
use crate::support::{are_same_graphs, results, with_files};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Role {
    Keep,
    Delete,
    Create,
    Forbid,
}

type Arc = (&'static str, [usize; 2]);

#[derive(Debug)]
struct Case {
    is_agg: bool,
    is_injective: bool,
    checks_dangling: bool,
    nodes: Vec<Role>,
    edges: Vec<(Role, Arc)>,
    merged: Option<[usize; 2]>,
    host: Vec<Arc>,
}

const HOST_NODES: usize = 3;

impl Case {
    fn random(rng: &mut Rng, is_agg: bool) -> Case {
        use Role::*;
        let (is_injective, checks_dangling) = (rng.bool(), rng.bool());
        let role = |rng: &mut Rng| rng.choice([Keep, Keep, Keep, Delete, Create, Forbid]).unwrap();
        let arc = |rng: &mut Rng, count| {
            (rng.choice(["e", "e", "f"]).unwrap(), [(); 2].map(|()| rng.usize(..count)))
        };
        let mut nodes = vec![Keep, role(rng), role(rng)];
        // The reference knows one NAC.
        nodes[2] = if nodes[1] == Forbid { Keep } else { nodes[2] };
        let edge = |_| {
            let arc = arc(rng, nodes.len());
            let ends = arc
                .1
                .iter()
                .map(|&it| nodes[it])
                .filter(|&it| it != Keep)
                .unique_by(|&it| it as u8);
            let own = rng.choice([Keep, Keep, Delete, Create, Forbid]).unwrap();
            Some((ends.at_most_one().ok()?.unwrap_or(own), arc))
        };
        let mut edges = (0..3).filter_map(edge).unique_by(|it| it.1).collect_vec();
        let hub = nodes.iter().position(|&it| it == Forbid);
        let first = edges.iter().find(|it| it.0 == Forbid).map(|it| it.1);
        edges.retain(|it| {
            it.0 != Forbid || hub.map_or(Some(it.1) == first, |hub| it.1.1.contains(&hub))
        });
        let merged = (!is_agg && nodes[1] == Keep && rng.u8(..3) == 0).then_some([0, 1]);
        let mut host = (0..rng.usize(1..6)).map(|_| arc(rng, HOST_NODES)).collect_vec();
        // With parallel edges, a NAC of a match that is not injective is only approximated.
        if !is_agg || !is_injective {
            host = host.into_iter().unique().collect();
        }
        Case { is_agg, is_injective, checks_dangling, nodes, edges, merged, host }
    }

    fn with_role(&self, roles: &[Role]) -> (Vec<usize>, Vec<(Role, Arc)>) {
        let edges = self.edges.iter().filter(|it| roles.contains(&it.0)).copied().collect();
        (self.nodes.iter().positions(|it| roles.contains(it)).collect(), edges)
    }

    /// Each way to extend a map of the nodes, with the host's edge for each of the rule's.
    fn maps(&self, known: [usize; 3], roles: &[Role]) -> Vec<([usize; 3], Vec<usize>)> {
        let (nodes, edges) = self.with_role(roles);
        let images = nodes.iter().map(|_| 0..HOST_NODES).multi_cartesian_product();
        let with_edges = |images: Vec<usize>| {
            let mut map = known;
            nodes.iter().zip(images).for_each(|(&node, image)| map[node] = image);
            let fitting = |(_, (label, ends)): &(Role, Arc)| {
                self.host
                    .iter()
                    .positions(|it| *it == (*label, ends.map(|end| map[end])))
                    .collect_vec()
            };
            edges
                .iter()
                .map(fitting)
                .multi_cartesian_product()
                .map(move |it| (map, it))
                .collect_vec()
        };
        images.flat_map(with_edges).collect()
    }

    fn expected(&self) -> Vec<Graph> {
        let (left, items) = self.with_role(&[Role::Keep, Role::Delete]);
        let (forbidden, forbidden_edges) = self.with_role(&[Role::Forbid]);
        let result = |(map, edges): ([usize; 3], Vec<usize>)| {
            let image = left.iter().map(|&it| map[it]).collect_vec();
            let gone = self.with_role(&[Role::Delete]).0.iter().map(|&it| map[it]).collect_vec();
            let erased = items
                .iter()
                .zip(&edges)
                .filter(|it| it.0.0 == Role::Delete)
                .map(|it| *it.1)
                .collect_vec();
            let is_twice = |all: &[usize], one| all.iter().filter(|&it| it == one).count() > 1;
            let conflicts = gone.iter().any(|it| is_twice(&image, it))
                || erased.iter().any(|it| is_twice(&edges, it));
            let dangles = |(at, arc): (usize, &Arc)| {
                !erased.contains(&at) && arc.1.iter().any(|it| gone.contains(it))
            };
            let blocks = |(map, further): &([usize; 3], Vec<usize>)| {
                let is_outside = forbidden.iter().all(|&it| !image.contains(&map[it]));
                (is_outside || !self.is_agg && !self.is_injective)
                    && (!self.is_agg || further.iter().all(|it| !edges.contains(it)))
            };
            let has_nac = !forbidden.is_empty() || !forbidden_edges.is_empty();
            let fails = self.is_injective
                && !(image.iter().all_unique() && edges.iter().all_unique())
                || self.is_agg && conflicts
                || self.checks_dangling && self.host.iter().enumerate().any(dangles)
                || has_nac && self.maps(map, &[Role::Forbid]).iter().any(blocks);
            (!fails).then(|| self.after(map, &gone, &erased))
        };
        self.maps([3, 4, 5], &[Role::Keep, Role::Delete]).into_iter().filter_map(result).collect()
    }

    fn after(&self, map: [usize; 3], gone: &[usize], erased: &[usize]) -> Graph {
        let (created, made) = self.with_role(&[Role::Create]);
        let merge =
            |node: usize| self.merged.filter(|it| map[it[0]] == node).map_or(node, |it| map[it[1]]);
        let stays = |node: &usize| gone.iter().all(|&it| merge(it) != *node);
        let nodes = (0..HOST_NODES)
            .chain(created.iter().map(|&it| map[it]))
            .map(merge)
            .unique()
            .filter(stays);
        let kept =
            self.host.iter().enumerate().filter(|it| !erased.contains(&it.0)).map(|it| *it.1);
        let arcs =
            kept.chain(made.iter().map(|(_, (label, ends))| (*label, ends.map(|it| map[it]))));
        let arcs =
            arcs.map(|(label, ends)| (label, ends.map(merge))).filter(|it| it.1.iter().all(stays));
        let arcs = if self.is_agg { arcs.collect_vec() } else { arcs.unique().collect() };
        let nodes = nodes.collect_vec();
        let edge = |label, ends: &[usize]| Edge {
            label: Label::new(label, ends.len()),
            terms: ends
                .iter()
                .map(|end| Term::node(nodes.iter().position(|it| it == end).unwrap() as u32))
                .collect(),
        };
        let marks = nodes.iter().map(|&it| edge(if self.is_agg { "C" } else { "node:" }, &[it]));
        let edges = marks.chain(arcs.iter().map(|(label, ends)| edge(label, ends))).collect();
        Graph { nodes: nodes.iter().map(|it| format!("n{it}")).collect(), edges }
    }

    fn as_groove(&self) -> Vec<(&'static str, String)> {
        let prefix = |role| ["use:", "del:", "new:", "not:"][role as usize];
        let nodes =
            self.nodes.iter().enumerate().map(|(at, &role)| format!("n{at} {}", prefix(role)));
        let edges = self
            .edges
            .iter()
            .map(|&(role, (label, [a, b]))| format!("n{a} {}{label} n{b}", prefix(role)));
        let rule = nodes
            .chain(edges)
            .chain(self.merged.map(|[a, b]| format!("n{a} new:= n{b}")))
            .join(";");
        let host = self.host.iter().map(|(label, [a, b])| format!("n{a} {label} n{b}")).join(";");
        let properties =
            format!("matchInjective={}\ncheckDangling={}", self.is_injective, self.checks_dangling);
        vec![
            ("g.gps/r.gpr", gxl(&rule)),
            ("g.gps/start.gst", gxl(&format!("n0;n1;n2;{host}"))),
            ("g.gps/system.properties", properties),
        ]
    }

    fn as_agg(&self) -> Vec<(&'static str, String)> {
        let side = |node_roles: &[Role], edge_roles: &[Role]| {
            let nodes = self.with_role(node_roles).0.into_iter().map(|it| format!("n{it}:C"));
            let edges = self.edges.iter().enumerate().filter(|it| edge_roles.contains(&it.1.0));
            nodes
                .chain(edges.map(|(at, (_, (label, [a, b])))| format!("e{at}:{label} n{a} n{b}")))
                .join(";")
        };
        let [left, right] =
            [Role::Delete, Role::Create].map(|it| side(&[Role::Keep, it], &[Role::Keep, it]));
        let has_nac = !side(&[Role::Forbid], &[Role::Forbid]).is_empty();
        let nac = has_nac.then(|| {
            format!("NAC {}", side(&[Role::Keep, Role::Delete, Role::Forbid], &[Role::Forbid]))
        });
        let host = self
            .host
            .iter()
            .enumerate()
            .map(|(at, (label, [a, b]))| format!("e{at}:{label} n{a} n{b}"));
        let content = [
            graph("HOST", &format!("n0:C;n1:C;n2:C;{}", host.format(";"))),
            rule("r", [&left, &right], nac.as_deref().as_slice()),
        ];
        let options = format!(
            "identification injective={} dangling={}",
            self.is_injective, self.checks_dangling
        );
        vec![("g.ggx", ggx(&options, "", &content))]
    }
}

/// Where labels are values, `"edge:"(a, b, "e")` is `e(a, b)`.
fn with_plain_labels(mut graph: Graph) -> Graph {
    for edge in graph.edges.iter_mut().filter(|it| it.label.name() == "edge:") {
        edge.label = Label::new(edge.terms.pop().unwrap().as_str().unwrap(), 2);
    }
    graph
}

fn check(is_agg: bool) {
    let mut applicable = 0;
    for seed in 0..1500 {
        let case = Case::random(&mut Rng::with_seed(seed), is_agg);
        let grammar = with_files(&if is_agg { case.as_agg() } else { case.as_groove() }, |paths| {
            let path = if is_agg { &paths[0] } else { paths[0].parent().unwrap() };
            load_grammar(&[path.to_owned()]).unwrap_or_else(|error| panic!("{case:?}: {error}"))
        });
        let found =
            results(&grammar, "r", &grammar.starts[0].graph).into_iter().map(with_plain_labels);
        let expected = case.expected();
        assert!(
            are_same_graphs(&found.collect_vec(), &expected),
            "{case:?}\n{}",
            ruleprobe::language::print_grammar(&grammar)
        );
        applicable += usize::from(!expected.is_empty());
    }
    assert!(applicable > 400, "{applicable}");
}

#[test]
fn groove_rules_rewrite_simple_graphs() {
    check(false);
}

#[test]
fn agg_rules_rewrite_multigraphs() {
    check(true);
}
