//! The colours of every format.

use std::fmt::{self, Write};

use super::diagram::{Clause, Role, Shape};

/// Red, green and blue, a byte each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub u32);

pub const PAPER: Colour = Colour(0xffffff);
pub const INK: Colour = Colour(0x1f2328);
pub const NODE_NAME: Colour = Colour(0x59636e);
pub const TENTACLE_NUMBER: Colour = Colour(0x0b5394);
const PLACE_TENTACLE: Colour = Colour(0xc8cfd6);
const GREEN: Colour = Colour(0x1a7f37);
const RED: Colour = Colour(0xcf222e);
const PURPLE: Colour = Colour(0x8250df);

impl Colour {
    /// As SVG and DOT spell it.
    pub fn spelled(self) -> impl Iterator<Item = char> {
        let digit =
            move |nth: u32| b"0123456789abcdef"[(self.0 >> (4 * nth) & 0xf) as usize] as char;
        std::iter::once('#').chain((0..6).rev().map(digit))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.spelled().try_for_each(|letter| f.write_char(letter))
    }
}

impl Shape {
    pub fn fill(self) -> Colour {
        match self {
            Shape::Node => INK,
            Shape::Edge { .. } | Shape::Atom(Clause::Keep) => Colour(0xeaf2fb),
            Shape::Atom(Clause::Make) => Colour(0xdff7e4),
            Shape::Atom(Clause::Unless) => Colour(0xf8f1ff),
            Shape::Group | Shape::Atom(Clause::Take) => Colour(0xffebe9),
            Shape::Transition { is_goal: true, .. } => Colour(0xffc94d),
            Shape::Transition { generates: true, .. } => Colour(0xe4e4e4),
            Shape::Transition { .. } => Colour(0xfff3c9),
        }
    }

    pub fn outline(self) -> Colour {
        match self {
            Shape::Group => RED,
            Shape::Atom(clause) => clause.colour(),
            _ => INK,
        }
    }
}

impl Clause {
    fn colour(self) -> Colour {
        match self {
            Clause::Take => RED,
            Clause::Keep => INK,
            Clause::Make => GREEN,
            Clause::Unless => PURPLE,
        }
    }
}

impl Role {
    pub fn colour(self) -> Colour {
        match self {
            Role::Tentacle | Role::Take | Role::Make => INK,
            Role::AtomTentacle(clause) => clause.colour(),
            Role::PlaceTentacle => PLACE_TENTACLE,
            Role::Read => GREEN,
            Role::Inhibit | Role::Member => RED,
        }
    }
}
