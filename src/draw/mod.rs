//! Pictures of graphs, rules and Petri graphs.
//!
//! A `Diagram` says what is shown, and is all that DOT needs. The layout turns it into a `Scene`
//! of plain figures, which the PostScript and SVG back ends only spell.

mod diagram;
mod dot;
mod layout;
mod palette;
mod postscript;
mod rule;
mod scene;
mod svg;
mod text;

use std::io::{self, Write};

use crate::grammar::Rule;
use crate::graph::Graph;
use crate::petri::Petri;
use diagram::{Canvas, Diagram};
use dot::Dot;
use postscript::PostScript;
use scene::Scene;
use svg::Svg;

/// A finished layout, ready to be written in either format.
#[derive(Clone, Debug)]
pub struct Picture(Scene);

impl Picture {
    /// Nodes as dots, edges as boxes with numbered tentacles.
    pub fn of_graph(graph: &Graph, title: &str) -> Picture {
        Picture(layout::arrange(&Diagram::new(title, |it| it.draw_graph(graph))))
    }

    /// All clauses as one graph over the rule's variables, below its conditions.
    pub fn of_rule(rule: &Rule, title: &str) -> Picture {
        Picture(layout::arrange(&Diagram::new(title, |it| it.draw_rule(rule))))
    }

    /// The hypergraph of the places, with the transitions between them.
    pub fn of_net(net: &dyn Petri, title: &str) -> Picture {
        Picture(layout::arrange(&Diagram::new(title, |it| it.draw_net(net))))
    }

    /// A document of one page, as large as the picture.
    pub fn postscript(&self) -> String {
        PostScript(&self.0).to_string()
    }

    /// One `<svg>` element. It has no ids and no style sheet, so HTML can hold many of them.
    pub fn svg(&self) -> String {
        Svg(&self.0).to_string()
    }
}

/// What [`Picture::of_graph`] shows, for Graphviz to lay out.
pub fn graph_dot(graph: &Graph, title: &str, out: &mut dyn Write) -> io::Result<()> {
    Dot::write(out, title, |dot| dot.draw_graph(graph))
}

/// What [`Picture::of_net`] shows, for Graphviz to lay out.
pub fn net_dot(net: &dyn Petri, title: &str, out: &mut dyn Write) -> io::Result<()> {
    Dot::write(out, title, |dot| dot.draw_net(net))
}
