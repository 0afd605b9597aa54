//! What the page reads when a test is opened.

use serde::Serialize;

use super::drawing::Drawing;
use crate::graph::Graph;
use crate::rewrite::WrittenStep;
use crate::runs::Outputs;
use crate::suite::Test;

/// Of the edges of a graph, and of the steps of a derivation or run.
const MAX_LISTED: usize = 500;

#[derive(Serialize)]
pub struct TestDetail<'a> {
    start: Option<&'a str>,
    input: ShownGraph,
    output: Option<ShownGraph>,
    no_end: Option<String>,
    others: Vec<ShownGraph>,
    derivation: Excerpt<&'a WrittenStep>,
    run: Excerpt<&'a WrittenStep>,
}

#[derive(Serialize)]
struct ShownGraph {
    drawing: Drawing,
    edges: Excerpt<String>,
}

#[derive(Serialize)]
struct Excerpt<T> {
    first: Vec<T>,
    total: usize,
}

impl TestDetail<'_> {
    pub fn new(test: &Test, has_room: bool) -> TestDetail<'_> {
        let show = |graph: &Graph| ShownGraph {
            drawing: Drawing::of_graph(graph, has_room),
            edges: Excerpt::of(graph.edges.iter().map(|edge| graph.spell(edge))),
        };
        TestDetail {
            start: test.start.as_deref(),
            input: show(&test.input),
            output: test.output.as_ref().map(show),
            no_end: test.no_end.as_ref().map(ToString::to_string),
            others: other_outputs(test).map(show).collect(),
            derivation: Excerpt::of(test.derivation.iter()),
            run: Excerpt::of(Vec::from_iter(test.run.iter().filter(|it| !it.implied)).into_iter()),
        }
    }
}

impl<T> Excerpt<T> {
    fn of(items: impl ExactSizeIterator<Item = T>) -> Excerpt<T> {
        Excerpt { total: items.len(), first: items.take(MAX_LISTED).collect() }
    }
}

/// All that the page shows of one test.
pub fn graphs_of(test: &Test) -> impl Iterator<Item = &Graph> {
    [&test.input].into_iter().chain(&test.output).chain(other_outputs(test))
}

/// Of two outputs that differ, those that are not the test's own, letter for letter.
fn other_outputs(test: &Test) -> impl Iterator<Item = &Graph> {
    let several = match &test.outputs {
        Outputs::Several(graphs) => &graphs[..],
        Outputs::One | Outputs::Undecided => &[],
    };
    several.iter().filter(|&graph| Some(graph) != test.output.as_ref())
}
