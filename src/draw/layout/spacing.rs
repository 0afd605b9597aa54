//! Gives each cell its `x`, in the manner of Brandes and Köpf.
//!
//! Cells are chained into upright blocks, which are pushed as far to one side as they go. That is
//! done from each of the four corners. The mean of the results is as free of overlaps as each of
//! them, keeps lanes straight, and has parents centred over their children.

use super::bonds::Bonds;
use super::grid::{CellId, Grid};
use super::measure::Room;
use super::order::positions;
use crate::draw::diagram::Side;

/// A kink in the middle of a long link is worse than one at its end.
const LANE_FACTOR: i64 = 3;

/// The `x` of each cell's centre. The leftmost room starts at 0.
pub fn spread(grid: &Grid, rows: &[Vec<CellId>], rooms: &[Room]) -> Vec<i64> {
    let mut sums = vec![0; rooms.len()];
    let mut rows = rows.to_vec();
    for mirrored in [false, true] {
        let distance = |first: CellId, second: CellId| {
            let (left, right) = if mirrored { (second, first) } else { (first, second) };
            rooms[left].right + rooms[right].left
        };
        for side in [Side::Above, Side::Below] {
            let blocks = chain(grid, &rows, side);
            let offsets = push_together(&rows, &blocks, distance);
            for (sum, block) in sums.iter_mut().zip(blocks) {
                *sum += if mirrored { -offsets[block] } else { offsets[block] };
            }
            rows.reverse();
        }
        rows.iter_mut().for_each(|row| row.reverse());
    }
    let xs = sums.iter().map(|sum| sum.div_euclid(4));
    let start = xs.clone().zip(rooms).map(|(x, room)| x - room.left).min().unwrap_or(0);
    xs.map(|x| x - start).collect()
}

/// The block of each cell, named by its first cell. `side` is where the earlier rows are.
fn chain(grid: &Grid, rows: &[Vec<CellId>], side: Side) -> Vec<CellId> {
    let positions = positions(rows);
    let mut blocks: Vec<CellId> = (0..grid.cells.len()).collect();
    let is_lane = |cell: CellId| grid.cells[cell].vertex().is_none();
    let mut bonds = Bonds::default();
    for [earlier, row] in rows.array_windows() {
        bonds.reset(earlier.len());
        for &cell in row {
            bonds.offer(
                cell,
                grid.cells[cell].neighbours(side).iter().map(|it| {
                    let factor = if is_lane(cell) && is_lane(it.cell) { LANE_FACTOR } else { 1 };
                    (positions[it.cell], it.role.weight() * factor)
                }),
            );
        }
        for (cell, position) in bonds.heaviest() {
            blocks[cell] = blocks[earlier[position]];
        }
    }
    blocks
}

/// The least offset of each block that keeps the cells of every row apart.
fn push_together(
    rows: &[Vec<CellId>],
    blocks: &[CellId],
    distance: impl Fn(CellId, CellId) -> i64,
) -> Vec<i64> {
    // For each block, a linked list of its cells that have a cell after them.
    let mut first_pair = vec![None; blocks.len()];
    let mut pairs = Vec::with_capacity(blocks.len());
    let mut waits_for = vec![0; blocks.len()];
    for &[cell, after] in rows.iter().flat_map(|row| row.array_windows()) {
        pairs.push((cell, after, first_pair[blocks[cell]].replace(pairs.len())));
        waits_for[blocks[after]] += 1;
    }
    let mut offsets = vec![0; blocks.len()];
    let mut ready: Vec<CellId> = (0..blocks.len()).filter(|&block| waits_for[block] == 0).collect();
    while let Some(block) = ready.pop() {
        for pair in std::iter::successors(first_pair[block], |&pair| pairs[pair].2) {
            let (cell, after, _) = pairs[pair];
            let pushed = blocks[after];
            offsets[pushed] = offsets[pushed].max(offsets[block] + distance(cell, after));
            waits_for[pushed] -= 1;
            if waits_for[pushed] == 0 {
                ready.push(pushed);
            }
        }
    }
    offsets
}
