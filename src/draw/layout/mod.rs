//! A layered layout in near-linear time.
//!
//! Each connected part is laid out alone: vertices get rows, long links get lanes through the rows
//! between their ends, each row is ordered, and its cells are spaced out. Links change direction
//! only between rows, so none can pass through a box.

mod bonds;
mod grid;
mod measure;
mod order;
mod pack;
mod paint;
mod parts;
mod plan;
mod rows;
mod spacing;

use super::diagram::Diagram;
use super::palette::INK;
use super::scene::{Point, Scene, Size};
use super::text::{self, Font, Line};
use grid::Grid;
use parts::Part;
use plan::Plan;

const MARGIN: i64 = 12;

pub fn arrange(diagram: &Diagram) -> Scene {
    let plans: Vec<Plan> = parts::split(diagram).iter().map(plan_part).collect();
    let (corners, body) = pack::shelve(&plans.iter().map(|plan| plan.size).collect::<Vec<_>>());

    let mut heading = [&diagram.title[..], &diagram.notes].concat();
    if plans.is_empty() {
        heading.extend(text::lines("(empty)", Font::Plain));
    }
    let gap = if heading.is_empty() || plans.is_empty() { 0 } else { Line::HEIGHT };
    let body_top = MARGIN + text::height(&heading) + gap;
    let width = body.width.max(text::width(&heading)) + 2 * MARGIN;
    let size = Size { width, height: body_top + body.height + MARGIN };

    let mut figures: Vec<_> =
        paint::text_block(&heading, Point { x: MARGIN, y: MARGIN }, false, INK).collect();
    for (plan, corner) in plans.iter().zip(corners) {
        let corner = Point { x: (width - body.width) / 2 + corner.x, y: body_top + corner.y };
        paint::paint(plan, corner, &mut figures);
    }
    Scene { title: diagram.title.clone(), size, figures }
}

fn plan_part<'a>(part: &Part<'a>) -> Plan<'a> {
    let grid = Grid::new(part, &rows::assign(part));
    let rows = order::untangle(&grid);
    let rooms = measure::rooms(&grid);
    let xs = spacing::spread(&grid, &rows, &rooms);
    Plan::new(grid, rooms, xs)
}
