//! Packs the parts of a picture on shelves.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::draw::scene::{Point, Size};

const GAP: i64 = 10;

/// The top left corner of each part, and the size of the whole. Tall parts come first.
pub fn shelve(parts: &[Size]) -> (Vec<Point>, Size) {
    let area: f64 = parts.iter().map(|it| (it.width + GAP) as f64 * (it.height + GAP) as f64).sum();
    let widest = parts.iter().map(|part| part.width).max().unwrap_or(0);
    // Shelves are never full, so this comes out near 3 by 2.
    let shelf_width = widest.max((2.0 * area).sqrt() as i64);

    let mut corners = vec![Point::default(); parts.len()];
    let (mut next, mut whole) = (Point::default(), Size::default());
    for (index, part) in parts.iter().enumerate().sorted_by_key(|(_, part)| Reverse(part.height)) {
        if next.x + part.width > shelf_width {
            next = Point { x: 0, y: whole.height + GAP };
        }
        corners[index] = next;
        whole.width = whole.width.max(next.x + part.width);
        whole.height = whole.height.max(next.y + part.height);
        next.x += part.width + GAP;
    }
    (corners, whole)
}
