//! Which graphs and rules the page draws.

use itertools::Itertools;
use serde::Serialize;

use crate::draw::Picture;
use crate::grammar::Rule;
use crate::graph::Graph;

const MAX_READABLE_EDGES: usize = 200;
/// Of all tests together. An edge takes up to a kilobyte.
const MAX_EDGES_DRAWN: usize = 50_000;

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Drawing {
    Svg(String),
    /// With the reason.
    Omitted(String),
}

impl Drawing {
    pub fn of_rule(rule: &Rule) -> Drawing {
        too_large(rule.atoms().count())
            .unwrap_or_else(|| Drawing::Svg(Picture::of_rule(rule, "").svg()))
    }

    pub fn of_graph(graph: &Graph, has_room: bool) -> Drawing {
        too_large(graph.edges.len()).unwrap_or_else(|| match has_room {
            true => Drawing::Svg(Picture::of_graph(graph, "").svg()),
            false => {
                Drawing::Omitted("to open quickly, this page draws only its smaller tests".into())
            }
        })
    }
}

fn too_large(edges: usize) -> Option<Drawing> {
    (edges > MAX_READABLE_EDGES)
        .then(|| Drawing::Omitted(format!("{edges} edges are too many to read in a picture")))
}

/// Takes the graphs of each test, and says whether the page has room for them. Small tests go first.
pub fn share_room<'a>(tests: impl Iterator<Item = impl Iterator<Item = &'a Graph>>) -> Vec<bool> {
    let cost = |graph: &Graph| Some(graph.edges.len()).filter(|&it| it <= MAX_READABLE_EDGES);
    let costs: Vec<usize> = tests.map(|graphs| graphs.filter_map(cost).sum()).collect();
    let (mut has_room, mut total) = (vec![false; costs.len()], 0);
    for test in (0..costs.len()).sorted_by_key(|&test| costs[test]) {
        total += costs[test];
        has_room[test] = total <= MAX_EDGES_DRAWN;
    }
    has_room
}
