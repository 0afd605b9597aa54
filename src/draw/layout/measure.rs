//! How much room each cell needs.

use super::grid::{Cell, Grid};
use crate::draw::diagram::{Shape, Tip};
use crate::draw::scene::Size;
use crate::draw::text::{self, Font};

pub const DOT_RADIUS: i64 = 3;
/// From the centre of a dot to its name.
pub const NAME_OFFSET: i64 = 6;
/// What a token adds to the width of its box.
pub const TOKEN_WIDTH: i64 = 10;
pub const PADDING: Size = Size { width: 6, height: 3 };
/// Links run straight for this long beside a box, which keeps their tips and numbers clear.
const STUB: i64 = 10;
/// Half of the least distance between neighbours in a row.
const BOX_CLEARANCE: i64 = 7;
const LANE_CLEARANCE: i64 = 3;

/// Distances are from the cell's centre, and include the space that is kept free around it.
#[derive(Default)]
pub struct Room {
    /// Of the box, if there is one. Both lengths are even.
    pub frame: Size,
    pub left: i64,
    pub right: i64,
    pub half_height: i64,
    /// The least distance between ports on the box.
    pub port_pitch: i64,
}

/// What the ports of one cell ask of its box.
#[derive(Clone, Copy, Default)]
struct Demand {
    ports_by_side: [i64; 2],
    digits: u32,
}

pub fn rooms(grid: &Grid) -> Vec<Room> {
    let mut demands = vec![Demand::default(); grid.cells.len()];
    for port in &grid.ports {
        let demand = &mut demands[port.cell];
        demand.ports_by_side[port.side as usize] += 1;
        if let Tip::Number(position) = port.tip {
            demand.digits = demand.digits.max(position.ilog10() + 1);
        }
    }
    grid.cells.iter().zip(demands).map(|(cell, demand)| room(cell, demand)).collect()
}

fn room(cell: &Cell, Demand { ports_by_side: [above, below], digits }: Demand) -> Room {
    let Some(vertex) = cell.vertex() else {
        return Room { left: LANE_CLEARANCE, right: LANE_CLEARANCE, ..Room::default() };
    };
    let (width, height) = (text::width(&vertex.lines), text::height(&vertex.lines));
    if vertex.shape == Shape::Node {
        let right = NAME_OFFSET + width + LANE_CLEARANCE;
        let half_height = DOT_RADIUS.max((height + 1) / 2);
        return Room { left: DOT_RADIUS + BOX_CLEARANCE, right, half_height, ..Room::default() };
    }
    let token = if vertex.shape == (Shape::Edge { has_token: true }) { TOKEN_WIDTH } else { 0 };
    let port_pitch = 9 + i64::from(digits) * Font::Small.advance();
    let half_width =
        ((width + token + 1) / 2 + PADDING.width).max(above.max(below) * port_pitch / 2 + 1);
    let half_height = (height + 1) / 2 + PADDING.height;
    Room {
        frame: Size { width: 2 * half_width, height: 2 * half_height },
        left: half_width + BOX_CLEARANCE,
        right: half_width + BOX_CLEARANCE,
        half_height: half_height + if above + below > 0 { STUB } else { 0 },
        port_pitch,
    }
}
