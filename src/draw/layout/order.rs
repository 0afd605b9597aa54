//! Orders the cells of each row so that few strands cross.

use std::mem::replace;

use super::grid::{CellId, Grid};
use crate::draw::diagram::{Role, Shape, Side};

/// Small grids get more sweeps than large ones, which would cost more and show less of the gain.
const SWEPT_CELLS: usize = 20_000;
const MIN_SWEEPS: usize = 2;
const MAX_SWEEPS: usize = 12;

/// Operands in the wrong order mislead more than a few crossings do.
const SWAP_COST: i64 = 4 * Role::Tentacle.weight().pow(2);

/// The cells of each row, from left to right.
pub fn untangle(grid: &Grid) -> Vec<Vec<CellId>> {
    let mut rows = depth_first(grid);
    let mut positions = positions(&rows);
    let cost = |rows: &[_], positions: &[_]| {
        crossings(grid, rows, positions) + SWAP_COST * swapped_children(grid, positions)
    };
    let mut best = (cost(&rows, &positions), rows.clone());
    let sweeps = (SWEPT_CELLS / grid.cells.len()).clamp(MIN_SWEEPS, MAX_SWEEPS);
    for side in [Side::Above, Side::Below].into_iter().cycle().take(sweeps) {
        if best.0 == 0 {
            break;
        }
        let follow = |row: &mut Vec<CellId>| follow_neighbours(grid, row, side, &mut positions);
        match side {
            Side::Above => rows.iter_mut().for_each(follow),
            Side::Below => rows.iter_mut().rev().for_each(follow),
        }
        let cost = cost(&rows, &positions);
        if cost < best.0 {
            best = (cost, rows.clone());
        }
    }
    best.1
}

/// The index of each cell in its row.
pub fn positions(rows: &[Vec<CellId>]) -> Vec<usize> {
    let mut positions = vec![0; rows.iter().map(Vec::len).sum()];
    for (position, &cell) in rows.iter().flat_map(|row| row.iter().enumerate()) {
        positions[cell] = position;
    }
    positions
}

/// For a tree this is final: no crossings, and children in the order of their links.
fn depth_first(grid: &Grid) -> Vec<Vec<CellId>> {
    let mut rows = vec![Vec::new(); grid.row_count];
    let mut seen = vec![false; grid.cells.len()];
    let mut placed = seen.clone();
    let mut to_place = Vec::new();
    let neighbours = |id: CellId, side| grid.cells[id].neighbours(side).iter().map(|it| it.cell);
    let is_root = |&cell: &CellId| grid.cells[cell].neighbours(Side::Above).is_empty();
    let mut stack: Vec<CellId> = (0..grid.cells.len()).rev().filter(is_root).collect();
    while let Some(id) = stack.pop() {
        if replace(&mut seen[id], true) {
            continue;
        }
        stack.extend(neighbours(id, Side::Below).rev());
        // Lanes and roots above a cell come along with it, or they would all end up at the right.
        to_place.push(id);
        while let Some(id) = to_place.pop() {
            if !replace(&mut placed[id], true) {
                rows[grid.cells[id].row].push(id);
                let comes_along = |&id: &CellId| is_root(&id) || grid.cells[id].vertex().is_none();
                to_place.extend(neighbours(id, Side::Above).rev().filter(comes_along));
            }
        }
    }
    rows
}

/// Sorts by the mean position of the neighbours on one side. Cells without any stay in place.
fn follow_neighbours(grid: &Grid, row: &mut [CellId], side: Side, positions: &mut [usize]) {
    let neighbours = |cell: CellId| grid.cells[cell].neighbours(side);
    let is_linked = |cell: CellId| !neighbours(cell).is_empty();
    let mean = |cell| {
        let sum: i64 =
            neighbours(cell).iter().map(|it| it.role.weight() * positions[it.cell] as i64).sum();
        sum as f64 / neighbours(cell).iter().map(|it| it.role.weight()).sum::<i64>() as f64
    };
    let mut linked: Vec<_> =
        row.iter().filter(|&&cell| is_linked(cell)).map(|&cell| (mean(cell), cell)).collect();
    linked.sort_by(|a, b| a.0.total_cmp(&b.0));
    let slots = row.iter_mut().enumerate().filter(|(_, cell)| is_linked(**cell));
    for ((position, slot), (_, cell)) in slots.zip(linked) {
        *slot = cell;
        positions[cell] = position;
    }
}

/// How often a tentacle below a box leads to the left of the one before it.
fn swapped_children(grid: &Grid, positions: &[usize]) -> i64 {
    let boxes =
        grid.cells.iter().filter(|cell| cell.vertex().is_some_and(|it| it.shape != Shape::Node));
    let pairs = boxes.flat_map(|cell| cell.neighbours(Side::Below).array_windows());
    pairs
        .filter(|[a, b]| {
            matches!(a.role, Role::Tentacle | Role::AtomTentacle(_))
                && positions[a.cell] > positions[b.cell]
        })
        .count() as i64
}

/// Each crossing counts as the product of its strands' weights.
fn crossings(grid: &Grid, rows: &[Vec<CellId>], positions: &[usize]) -> i64 {
    let mut count = 0;
    // A Fenwick tree of the weights that have arrived in the lower row, indexed from its right end.
    let mut arrived = Vec::new();
    for [upper, lower] in rows.array_windows() {
        arrived.clear();
        arrived.resize(lower.len(), 0);
        for &cell in upper {
            let strands = grid.cells[cell].neighbours(Side::Below).iter();
            let strands =
                strands.map(|it| (lower.len() - 1 - positions[it.cell], it.role.weight()));
            for (mut index, weight) in strands.clone() {
                while index > 0 {
                    count += weight * arrived[index - 1];
                    index &= index - 1;
                }
            }
            for (mut index, weight) in strands {
                while index < arrived.len() {
                    arrived[index] += weight;
                    index |= index + 1;
                }
            }
        }
    }
    count
}
