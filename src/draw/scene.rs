//! The figures of a finished picture. Lengths are whole points, and `y` grows downward.

use super::palette::Colour;
use super::text::Line;

/// 100 inches. Viewers refuse pages that are much larger.
const MAX_PAGE_SIDE: i64 = 7200;
const MIN_PAGE_SIDE: i64 = 36;

pub const STROKE_WIDTH: &str = "0.8";
pub const THICK_STROKE_WIDTH: &str = "2";
/// The lengths of a dash and of a gap.
pub const DASHES: &str = "3 2";

#[derive(Clone, Debug)]
pub struct Scene {
    /// For the file's metadata. What the page shows of it is among the figures.
    pub title: Vec<Line>,
    pub size: Size,
    /// Later ones cover earlier ones.
    pub figures: Vec<Figure>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Point {
    pub x: i64,
    pub y: i64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Size {
    pub width: i64,
    pub height: i64,
}

#[derive(Clone, Debug)]
pub enum Figure {
    Box {
        corner: Point,
        size: Size,
        radius: i64,
        fill: Colour,
        outline: Colour,
        pen: Pen,
    },
    Disc {
        centre: Point,
        radius: i64,
        fill: Colour,
        outline: Colour,
    },
    Triangle {
        corners: [Point; 3],
        fill: Colour,
    },
    /// Straight down to the height `bend[0]`, over in an S to `bend[1]`, and straight down again.
    Wire {
        from: Point,
        to: Point,
        bend: [i64; 2],
        colour: Colour,
    },
    /// `at` is on the baseline, at the line's start or, if `centred`, at its middle.
    Text {
        at: Point,
        centred: bool,
        line: Line,
        colour: Colour,
    },
}

/// How the outline of a box is drawn.
#[derive(Clone, Copy, Debug)]
pub enum Pen {
    Plain,
    Thick,
    Dashed,
}

impl Scene {
    /// The factor that brings the figures onto the page.
    pub fn scale(&self) -> f64 {
        (MAX_PAGE_SIDE as f64 / self.size.width.max(self.size.height) as f64).min(1.0)
    }

    pub fn page(&self) -> Size {
        let side = |length| {
            ((length as f64 * self.scale()).ceil() as i64).clamp(MIN_PAGE_SIDE, MAX_PAGE_SIDE)
        };
        Size { width: side(self.size.width), height: side(self.size.height) }
    }
}

impl Point {
    pub fn moved(self, right: i64, down: i64) -> Point {
        Point { x: self.x + right, y: self.y + down }
    }
}
