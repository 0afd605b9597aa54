//! The finished geometry of one part: where its rows, cells and ports are.

use itertools::Itertools;

use super::grid::{CellId, Grid, PortId};
use super::measure::Room;
use crate::draw::diagram::Side;
use crate::draw::scene::{Point, Size};

/// The space between two rows grows with the sideways run of its strands, to keep them apart.
const MIN_CHANNEL: i64 = 8;
const MAX_CHANNEL: i64 = 120;
const WEIGHTED_RUN_PER_RISE: i64 = 72;

/// Positions are from the part's top left corner.
pub struct Plan<'a> {
    pub grid: Grid<'a>,
    pub rooms: Vec<Room>,
    pub size: Size,
    cell_xs: Vec<i64>,
    port_xs: Vec<i64>,
    /// The top and bottom of each row.
    bands: Vec<[i64; 2]>,
}

impl<'a> Plan<'a> {
    pub fn new(grid: Grid<'a>, rooms: Vec<Room>, cell_xs: Vec<i64>) -> Plan<'a> {
        let port_xs = place_ports(&grid, &rooms, &cell_xs);
        let bands = stack_rows(&grid, &rooms, &port_xs);
        let size = Size {
            width: cell_xs.iter().zip(&rooms).map(|(x, room)| x + room.right).max().unwrap_or(0),
            height: bands.last().map_or(0, |[_, bottom]| *bottom),
        };
        Plan { grid, rooms, size, cell_xs, port_xs, bands }
    }

    pub fn centre(&self, cell: CellId) -> Point {
        let [top, bottom] = self.bands[self.grid.cells[cell].row];
        Point { x: self.cell_xs[cell], y: top.midpoint(bottom) }
    }

    /// On the outline of a box, or at the centre of a dot or lane.
    pub fn port(&self, id: PortId) -> Point {
        let port = &self.grid.ports[id];
        let reach = self.rooms[port.cell].frame.height / 2;
        let y = self.centre(port.cell).y + if port.side == Side::Below { reach } else { -reach };
        Point { x: self.port_xs[id], y }
    }

    /// The height at which a port's strands leave its row.
    pub fn exit(&self, id: PortId) -> i64 {
        let port = &self.grid.ports[id];
        self.bands[self.grid.cells[port.cell].row][port.side as usize]
    }
}

/// Spreads ports along their side of a box, in the order of where their strands lead.
fn place_ports(grid: &Grid, rooms: &[Room], cell_xs: &[i64]) -> Vec<i64> {
    let mut xs: Vec<i64> = grid.ports.iter().map(|port| cell_xs[port.cell]).collect();
    let mut leads_to = xs.clone();
    for strand in &grid.strands {
        leads_to[strand.upper] = xs[strand.lower];
        leads_to[strand.lower] = xs[strand.upper];
    }
    let on_boxes = grid.ports.iter().enumerate().filter(|(_, it)| rooms[it.cell].frame.width > 0);
    let keys = on_boxes.map(|(id, port)| ((port.cell, port.side as usize), leads_to[id], id));
    for side in keys.sorted_unstable().as_slice().chunk_by(|a, b| a.0 == b.0) {
        let ((cell, _), ..) = side[0];
        let upright = side.iter().positions(|&(_, x, _)| x == cell_xs[cell]).exactly_one().ok();
        let offsets = port_offsets(&rooms[cell], side.len() as i64, upright.map(|nth| nth as i64));
        for (&(.., port), offset) in side.iter().zip(offsets) {
            xs[port] += offset;
        }
    }
    xs
}

/// From the box's centre. The port of an `upright` strand stays there if the others fit around it.
fn port_offsets(room: &Room, count: i64, upright: Option<i64>) -> impl Iterator<Item = i64> {
    let (width, pitch) = (room.frame.width, room.port_pitch);
    let fits = |middle: &i64| (2 * (count - 1 - middle).max(*middle) + 1) * pitch <= width;
    let middle = upright.filter(fits);
    (0..count).map(move |nth| match middle {
        Some(middle) => (nth - middle) * pitch,
        None => width * (2 * nth + 1) / (2 * count) - width / 2,
    })
}

fn stack_rows(grid: &Grid, rooms: &[Room], port_xs: &[i64]) -> Vec<[i64; 2]> {
    let mut heights = vec![0; grid.row_count];
    for (cell, room) in grid.cells.iter().zip(rooms) {
        heights[cell.row] = heights[cell.row].max(2 * room.half_height);
    }
    let mut rises = vec![0; grid.row_count];
    for strand in &grid.strands {
        let port = &grid.ports[strand.upper];
        let run = (port_xs[strand.upper] - port_xs[strand.lower]).abs();
        let rise = &mut rises[grid.cells[port.cell].row];
        *rise = (run * port.role.weight() / WEIGHTED_RUN_PER_RISE).max(*rise);
    }
    let mut top = 0;
    let band = |(height, rise): (i64, i64)| {
        let band = [top, top + height];
        top += height + (MIN_CHANNEL + rise).min(MAX_CHANNEL);
        band
    };
    heights.into_iter().zip(rises).map(band).collect()
}
