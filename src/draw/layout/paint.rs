//! Turns the plan of a part into figures.

use super::grid::{CellId, Content, PortId, Strand};
use super::measure::{DOT_RADIUS, NAME_OFFSET, PADDING, TOKEN_WIDTH};
use super::plan::Plan;
use crate::draw::diagram::{Role, Shape, Side, Tip};
use crate::draw::palette::{Colour, INK, NODE_NAME, PAPER, TENTACLE_NUMBER};
use crate::draw::scene::{Figure, Point};
use crate::draw::text::{self, Font, Line};

const CORNER_RADIUS: i64 = 5;
/// From the top of a line to its baseline.
const ASCENT: i64 = 8;

/// Adds the figures of a part whose top left is at `corner`.
pub fn paint(plan: &Plan, corner: Point, figures: &mut Vec<Figure>) {
    let mut painter = Painter { plan, corner, figures };
    let grid = &plan.grid;
    let is_faint = |strand: &&Strand| grid.ports[strand.upper].role == Role::PlaceTentacle;
    let strands = grid.strands.iter();
    let back_to_front = strands.clone().filter(is_faint).chain(strands.filter(|it| !is_faint(it)));
    back_to_front.for_each(|strand| painter.strand(strand));
    (0..grid.cells.len()).for_each(|cell| painter.cell(cell));
    (0..grid.ports.len()).for_each(|port| painter.tip(port));
}

/// One line below the other, from `top` down.
pub fn text_block(
    lines: &[Line],
    top: Point,
    centred: bool,
    colour: Colour,
) -> impl Iterator<Item = Figure> {
    (0..).zip(lines).map(move |(nth, line)| {
        let at = top.moved(0, nth * Line::HEIGHT + ASCENT);
        Figure::Text { at, centred, line: line.clone(), colour }
    })
}

struct Painter<'a> {
    plan: &'a Plan<'a>,
    corner: Point,
    figures: &'a mut Vec<Figure>,
}

impl Painter<'_> {
    fn on_page(&self, point: Point) -> Point {
        self.corner.moved(point.x, point.y)
    }

    fn strand(&mut self, &Strand { upper, lower }: &Strand) {
        let [from, to] = [upper, lower].map(|port| self.on_page(self.plan.port(port)));
        let bend = [upper, lower].map(|port| self.corner.y + self.plan.exit(port));
        let colour = self.plan.grid.ports[upper].role.colour();
        self.figures.push(Figure::Wire { from, to, bend, colour });
    }

    fn cell(&mut self, cell: CellId) {
        let (vertex, fill) = match self.plan.grid.cells[cell].content {
            Content::Vertex(vertex) => (vertex, vertex.shape.fill()),
            Content::Echo(vertex) => (vertex, PAPER),
            Content::Lane => return,
        };
        let (shape, lines, outline) = (vertex.shape, &vertex.lines, vertex.shape.outline());
        let centre = self.on_page(self.plan.centre(cell));
        let mut text_top = centre.moved(0, -text::height(lines) / 2);
        if shape == Shape::Node {
            self.figures.push(Figure::Disc { centre, radius: DOT_RADIUS, fill, outline });
            self.figures.extend(text_block(
                lines,
                text_top.moved(NAME_OFFSET, 0),
                false,
                NODE_NAME,
            ));
            return;
        }
        let size = self.plan.rooms[cell].frame;
        let corner = centre.moved(-size.width / 2, -size.height / 2);
        let radius = if shape.is_rounded() { CORNER_RADIUS } else { 0 };
        self.figures.push(Figure::Box { corner, size, radius, fill, outline, pen: shape.pen() });
        if shape == (Shape::Edge { has_token: true }) {
            let centre = Point { x: corner.x + PADDING.width + DOT_RADIUS, ..centre };
            self.figures.push(Figure::Disc { centre, radius: DOT_RADIUS, fill: INK, outline });
            text_top.x += TOKEN_WIDTH / 2;
        }
        self.figures.extend(text_block(lines, text_top, true, INK));
    }

    fn tip(&mut self, id: PortId) {
        let port = &self.plan.grid.ports[id];
        let (at, colour) = (self.on_page(self.plan.port(id)), port.role.colour());
        let outward = if port.side == Side::Below { 1 } else { -1 };
        self.figures.push(match port.tip {
            Tip::Plain => return,
            Tip::Arrow => {
                let corners = [at, at.moved(-3, 7 * outward), at.moved(3, 7 * outward)];
                Figure::Triangle { corners, fill: colour }
            }
            Tip::Circle => {
                let centre = at.moved(0, DOT_RADIUS * outward);
                Figure::Disc { centre, radius: DOT_RADIUS, fill: PAPER, outline: colour }
            }
            Tip::Number(position) => Figure::Text {
                at: at.moved(2, 3 + 5 * outward),
                centred: false,
                line: Line { text: position.to_string(), font: Font::Small },
                colour: TENTACLE_NUMBER,
            },
        });
    }
}
