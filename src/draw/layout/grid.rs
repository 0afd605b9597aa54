//! A part as cells in rows, where every strand joins two neighbouring rows.
//!
//! Like links to one target form a bundle, which passes each row in one narrow cell, a lane. That
//! keeps hubs cheap. Where lanes would still be too many, links end at echoes of their target.

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::parts::Part;
use crate::draw::diagram::{Link, Role, Side, Tip, Vertex};

/// The budget of lanes. The fixed share keeps echoes out of pictures small enough to follow.
const FIXED_LANES: usize = 2000;
const LANES_PER_LINK: usize = 3;

/// An index into [`Grid::cells`]. The part's vertices come first, in their order.
pub type CellId = usize;
/// An index into [`Grid::ports`].
pub type PortId = usize;

#[derive(Default)]
pub struct Grid<'a> {
    pub cells: Vec<Cell<'a>>,
    pub ports: Vec<Port>,
    pub strands: Vec<Strand>,
    pub row_count: usize,
}

pub struct Cell<'a> {
    pub content: Content<'a>,
    pub row: usize,
    /// By [`Side`], in the order of the links.
    neighbours: [SmallVec<Neighbour, 2>; 2],
}

#[derive(Clone, Copy)]
pub enum Content<'a> {
    Vertex(&'a Vertex),
    /// A pale copy that stands in for a vertex far away.
    Echo(&'a Vertex),
    Lane,
}

#[derive(Clone, Copy)]
pub struct Neighbour {
    pub cell: CellId,
    /// Of the strand to it.
    pub role: Role,
}

/// Where strands meet a cell.
pub struct Port {
    pub cell: CellId,
    pub side: Side,
    pub tip: Tip,
    pub role: Role,
}

/// The stretch of a link between two rows.
pub struct Strand {
    pub upper: PortId,
    pub lower: PortId,
}

struct Bundle {
    /// Where the owners are, seen from the target.
    side: Side,
    /// The number of rows between the target and the farthest owner.
    lanes: usize,
    links: usize,
}

impl<'a> Cell<'a> {
    pub fn neighbours(&self, side: Side) -> &[Neighbour] {
        &self.neighbours[side as usize]
    }

    pub fn vertex(&self) -> Option<&'a Vertex> {
        match self.content {
            Content::Vertex(vertex) | Content::Echo(vertex) => Some(vertex),
            Content::Lane => None,
        }
    }
}

impl<'a> Grid<'a> {
    pub fn new(part: &Part<'a>, rows: &[usize]) -> Grid<'a> {
        let mut grid = Grid::default();
        for (vertex, &row) in part.vertices.iter().zip(rows) {
            grid.add_cell(Content::Vertex(vertex), row);
        }
        let (bundles, bundle_of_link) = bundle(part, rows);
        // For each bundle, the port from which it reaches owners 1, 2, ... rows away.
        let mut trunks = vec![Vec::new(); bundles.len()];
        for (link, bundle) in part.links.iter().zip(bundle_of_link) {
            let (Bundle { side, lanes, .. }, trunk) = (&bundles[bundle], &mut trunks[bundle]);
            let between = rows[link.owner].abs_diff(rows[link.target]) - 1;
            let last = if between <= *lanes {
                grid.extend_trunk(trunk, link, *side, between)
            } else {
                let row = next_row(rows[link.owner], side.opposite());
                let echo = grid.add_cell(Content::Echo(part.vertices[link.target]), row);
                grid.add_port(echo, *side, link.role.target_tip(), link.role)
            };
            grid.join(last, link.owner, link.owner_tip);
        }
        grid
    }

    /// The port after `lanes` lanes, which are added as needed.
    fn extend_trunk(
        &mut self,
        trunk: &mut Vec<PortId>,
        link: &Link,
        side: Side,
        lanes: usize,
    ) -> PortId {
        if trunk.is_empty() {
            trunk.push(self.add_port(link.target, side, link.role.target_tip(), link.role));
        }
        for done in trunk.len()..=lanes {
            let last = trunk[done - 1];
            let row = next_row(self.cells[self.ports[last].cell].row, side);
            let lane = self.add_cell(Content::Lane, row);
            self.join(last, lane, Tip::Plain);
            trunk.push(self.add_port(lane, side, Tip::Plain, link.role));
        }
        trunk[lanes]
    }

    fn add_cell(&mut self, content: Content<'a>, row: usize) -> CellId {
        self.row_count = self.row_count.max(row + 1);
        self.cells.push(Cell { content, row, neighbours: Default::default() });
        self.cells.len() - 1
    }

    fn add_port(&mut self, cell: CellId, side: Side, tip: Tip, role: Role) -> PortId {
        self.ports.push(Port { cell, side, tip, role });
        self.ports.len() - 1
    }

    /// Adds a strand from a port to a new port of `cell`, which is in the row that it faces.
    fn join(&mut self, from: PortId, cell: CellId, tip: Tip) {
        let Port { cell: source, side, role, .. } = self.ports[from];
        let to = self.add_port(cell, side.opposite(), tip, role);
        let (upper, lower) = if side == Side::Below { (from, to) } else { (to, from) };
        self.strands.push(Strand { upper, lower });
        self.cells[source].neighbours[side as usize].push(Neighbour { cell, role });
        self.cells[cell].neighbours[side.opposite() as usize]
            .push(Neighbour { cell: source, role });
    }
}

fn next_row(row: usize, side: Side) -> usize {
    if side == Side::Below { row + 1 } else { row - 1 }
}

impl Role {
    /// How much it matters that a strand is straight and uncrossed.
    pub const fn weight(self) -> i64 {
        match self {
            Role::PlaceTentacle => 1,
            Role::Inhibit | Role::Member => 4,
            Role::Tentacle | Role::AtomTentacle(_) | Role::Take | Role::Read | Role::Make => 12,
        }
    }
}

/// The bundles, and the index of each link's own. A bundle beyond the budget gets no lanes.
fn bundle(part: &Part, rows: &[usize]) -> (Vec<Bundle>, Vec<usize>) {
    let mut bundles = IndexMap::with_hasher(FxBuildHasher);
    let mut bundle_of_link = Vec::with_capacity(part.links.len());
    for link in &part.links {
        let (owner_row, target_row) = (rows[link.owner], rows[link.target]);
        let side = if owner_row < target_row { Side::Above } else { Side::Below };
        let entry = bundles.entry((link.target, link.role, side));
        bundle_of_link.push(entry.index());
        let bundle = entry.or_insert(Bundle { side, lanes: 0, links: 0 });
        bundle.lanes = bundle.lanes.max(owner_row.abs_diff(target_row) - 1);
        bundle.links += 1;
    }
    let mut budget = FIXED_LANES + LANES_PER_LINK * part.links.len();
    for bundle in bundles.values_mut().sorted_by_key(|bundle| bundle.lanes / bundle.links) {
        match budget.checked_sub(bundle.lanes) {
            Some(rest) => budget = rest,
            None => bundle.lanes = 0,
        }
    }
    (bundles.into_values().collect(), bundle_of_link)
}
