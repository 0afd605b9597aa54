//! A diagram in Graphviz's DOT language.

use std::fmt;

use itertools::Itertools;

use super::diagram::{Diagram, Link, Shape, Side, Tip, Vertex, VertexId};
use super::palette::TENTACLE_NUMBER;
use super::text::Line;

pub struct Dot<'a>(pub &'a Diagram);

impl fmt::Display for Dot<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Dot(Diagram { title, vertices, links }) = self;
        writeln!(
            f,
            "digraph {{\n  \
             graph [label={}, labelloc=t, fontname=Courier, fontsize=12];\n  \
             node [shape=box, style=filled, height=0.25, fontname=Courier, fontsize=10];\n  \
             edge [dir=both, fontname=Courier, fontsize=8, fontcolor=\"{TENTACLE_NUMBER}\"];",
            string(title),
        )?;
        vertices.iter().enumerate().try_for_each(|(id, vertex)| write_vertex(f, id, vertex))?;
        links.iter().try_for_each(|link| write_link(f, link))?;
        writeln!(f, "}}")
    }
}

fn write_vertex(f: &mut fmt::Formatter, id: VertexId, vertex: &Vertex) -> fmt::Result {
    let (shape, text) = (vertex.shape, string(&vertex.lines));
    write!(f, "  v{id} [color=\"{}\", fillcolor=\"{}\", ", shape.outline(), shape.fill())?;
    match shape {
        Shape::Node => return writeln!(f, "shape=point, height=0.08, xlabel={text}];"),
        Shape::Edge { has_token: true } => write!(f, "label=\"● \" + {text}")?,
        _ => write!(f, "label={text}")?,
    }
    writeln!(f, "{}];", if shape.is_rounded() { ", style=\"filled,rounded\"" } else { "" })
}

fn write_link(f: &mut fmt::Formatter, link: &Link) -> fmt::Result {
    // Graphviz puts the tail above the head.
    let mut ends = [(link.target, link.role.target_tip()), (link.owner, link.owner_tip)];
    if link.side == Some(Side::Below) {
        ends.reverse();
    }
    write!(f, "  v{} -> v{} [color=\"{}\"", ends[0].0, ends[1].0, link.role.colour())?;
    for (end, (_, tip)) in ["tail", "head"].into_iter().zip(ends) {
        match tip {
            Tip::Plain => write!(f, ", arrow{end}=none")?,
            Tip::Arrow => write!(f, ", arrow{end}=normal")?,
            Tip::Circle => write!(f, ", arrow{end}=odot")?,
            Tip::Number(position) => write!(f, ", arrow{end}=none, label=\" {position}\"")?,
        }
    }
    writeln!(f, "{}];", if link.side.is_none() { ", constraint=false" } else { "" })
}

/// A literal for each line, joined by `+`: Graphviz limits the length of one literal.
fn string(lines: &[Line]) -> String {
    // Graphviz expands entities even in plain strings.
    let escape =
        |line: &Line| line.text.replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("\"{}\"", lines.iter().map(escape).format("\\n\" + \""))
}
