//! A diagram in Graphviz's DOT language, written as it is drawn.

use std::io::{self, Write};

use super::diagram::{Canvas, Link, Shape, Side, Tip, VertexId};
use super::palette::{Colour, TENTACLE_NUMBER};
use super::text::{Font, Line, lines};
use crate::stream::{Stream, push_number};

pub struct Dot<'a> {
    out: Stream<&'a mut dyn Write>,
    vertices: usize,
}

impl Dot<'_> {
    pub fn write(out: &mut dyn Write, title: &str, draw: impl FnOnce(&mut Dot)) -> io::Result<()> {
        let mut dot = Dot { out: Stream::new(out), vertices: 0 };
        dot.text("digraph {\n  graph [label=").string(&lines(title, Font::Bold));
        dot.text(
            ", labelloc=t, fontname=Courier, fontsize=12];\n  \
             node [shape=box, style=filled, height=0.25, fontname=Courier, fontsize=10];\n  \
             edge [dir=both, fontname=Courier, fontsize=8, fontcolor=",
        );
        dot.colour(TENTACLE_NUMBER).end_statement();
        draw(&mut dot);
        dot.text("}\n");
        dot.out.finish().map(drop)
    }

    #[inline]
    fn text(&mut self, text: &str) -> &mut Self {
        self.out.text += text;
        self
    }

    fn number(&mut self, number: usize) -> &mut Self {
        push_number(&mut self.out.text, number);
        self
    }

    fn colour(&mut self, colour: Colour) -> &mut Self {
        self.text("\"").out.text.extend(colour.spelled());
        self.text("\"")
    }

    /// A literal for each line, joined by `+`: Graphviz limits the length of one literal.
    fn string(&mut self, lines: &[Line]) -> &mut Self {
        self.text("\"");
        for (number, line) in lines.iter().enumerate() {
            if number > 0 {
                self.text("\\n\" + \"");
            }
            for letter in line.text.chars() {
                match letter {
                    '\\' | '"' => self.out.text.extend(['\\', letter]),
                    // Graphviz expands entities even in plain strings.
                    '&' => self.out.text += "&amp;",
                    _ => self.out.text.push(letter),
                }
            }
        }
        self.text("\"")
    }

    fn end_statement(&mut self) {
        self.text("];\n").out.drain();
    }
}

impl Canvas for Dot<'_> {
    fn add(&mut self, shape: Shape, lines: Vec<Line>) -> VertexId {
        let id = self.vertices;
        self.vertices += 1;
        self.text("  v").number(id).text(" [color=").colour(shape.outline());
        self.text(", fillcolor=").colour(shape.fill()).text(match shape {
            Shape::Node => ", shape=point, height=0.08, xlabel=",
            Shape::Edge { has_token: true } => ", label=\"● \" + ",
            _ => ", label=",
        });
        self.string(&lines);
        if shape.is_rounded() && shape != Shape::Node {
            self.text(", style=\"filled,rounded\"");
        }
        self.end_statement();
        id
    }

    fn link(&mut self, link: Link) {
        // Graphviz puts the tail above the head.
        let mut ends = [(link.target, link.role.target_tip()), (link.owner, link.owner_tip)];
        if link.side == Some(Side::Below) {
            ends.reverse();
        }
        self.text("  v").number(ends[0].0).text(" -> v").number(ends[1].0);
        self.text(" [color=").colour(link.role.colour());
        for (end, (_, tip)) in [", arrowtail=", ", arrowhead="].into_iter().zip(ends) {
            self.text(end);
            match tip {
                Tip::Plain => self.text("none"),
                Tip::Arrow => self.text("normal"),
                Tip::Circle => self.text("odot"),
                Tip::Number(position) => self.text("none, label=\" ").number(position).text("\""),
            };
        }
        if link.side.is_none() {
            self.text(", constraint=false");
        }
        self.end_statement();
    }
}
