//! What a picture shows, before anything has a position.

use std::fmt::Display;

use super::scene::Pen;
use super::text::{Font, Line, lines};
use crate::graph::{Graph, NodeNames, Term, push_edge};
use crate::petri::{Petri, Transition};
use crate::stream::numbered;

/// An index into [`Diagram::vertices`]. A graph's nodes come first, then its edges.
pub type VertexId = usize;

#[derive(Default)]
pub struct Diagram {
    pub title: Vec<Line>,
    /// Shown below the title.
    pub notes: Vec<Line>,
    pub vertices: Vec<Vertex>,
    pub links: Vec<Link>,
}

pub struct Vertex {
    pub shape: Shape,
    pub lines: Vec<Line>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// A dot, with its text beside it. The other shapes are boxes around their text.
    Node,
    Edge {
        has_token: bool,
    },
    /// An edge of a rule.
    Atom(Clause),
    /// Gathers the places of one inhibitor.
    Group,
    Transition {
        generates: bool,
        is_goal: bool,
    },
}

/// Where in its rule an edge stands.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Clause {
    Take,
    Keep,
    Make,
    Unless,
}

impl Shape {
    pub fn is_rounded(self) -> bool {
        !matches!(self, Shape::Transition { .. } | Shape::Atom(Clause::Take))
    }

    pub fn pen(self) -> Pen {
        match self {
            Shape::Atom(Clause::Make) => Pen::Thick,
            Shape::Atom(Clause::Unless) => Pen::Dashed,
            _ => Pen::Plain,
        }
    }
}

/// A line between two vertices, which never have the same kind of shape.
#[derive(Clone, Copy)]
pub struct Link {
    /// The end that lists its links, and where each must be told from the others.
    pub owner: VertexId,
    /// The end that many may refer to, and where like links may merge.
    pub target: VertexId,
    pub role: Role,
    /// Where the target belongs, seen from the owner. `None` if it does not matter.
    pub side: Option<Side>,
    pub owner_tip: Tip,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    Tentacle,
    AtomTentacle(Clause),
    /// A tentacle in a net, where it stands back behind the arcs.
    PlaceTentacle,
    Take,
    Read,
    Make,
    Inhibit,
    /// From a [`Shape::Group`] to one of its places.
    Member,
}

impl Role {
    pub fn target_tip(self) -> Tip {
        if self == Role::Make { Tip::Arrow } else { Tip::Plain }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Side {
    Above,
    Below,
}

impl Side {
    pub fn opposite(self) -> Side {
        if self == Side::Above { Side::Below } else { Side::Above }
    }
}

/// How a link ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tip {
    Plain,
    Arrow,
    Circle,
    /// The position of a term, from 1.
    Number(usize),
}

impl Diagram {
    pub fn new(title: &str, draw: impl FnOnce(&mut Diagram)) -> Diagram {
        let mut diagram = Diagram { title: lines(title, Font::Bold), ..Diagram::default() };
        draw(&mut diagram);
        diagram
    }
}

impl Canvas for Diagram {
    fn add(&mut self, shape: Shape, lines: Vec<Line>) -> VertexId {
        self.vertices.push(Vertex { shape, lines });
        self.vertices.len() - 1
    }

    fn link(&mut self, link: Link) {
        self.links.push(link);
    }
}

/// Takes the parts of a diagram as they come. A vertex comes before its links.
pub trait Canvas {
    fn add(&mut self, shape: Shape, lines: Vec<Line>) -> VertexId;

    fn link(&mut self, link: Link);

    fn draw_graph(&mut self, graph: &Graph) {
        self.add_nodes(&graph.node_names());
        for edge in &graph.edges {
            let values = (1..).zip(&edge.terms).filter(|(_, term)| term.as_node().is_none());
            let text = label_and_values(edge.label, values);
            let owner = self.add(Shape::Edge { has_token: false }, text);
            self.add_tentacles(owner, &edge.terms, Role::Tentacle, below_the_first);
        }
    }

    fn draw_net(&mut self, net: &dyn Petri) {
        let (mut text, names) = (String::new(), net.node_names());
        self.add_nodes(&names);
        for place in 0..net.place_count() {
            // Tentacles are hard to follow through a net, so a place also names its nodes.
            let (label, terms) = net.place(place);
            text.clear();
            push_edge(&mut text, label, terms, &names);
            let shape = Shape::Edge { has_token: net.is_marked(place) };
            let owner = self.add(shape, lines(&text, Font::Plain));
            self.add_tentacles(owner, terms, Role::PlaceTentacle, |_| Side::Above);
        }
        net.each_transition(&mut |transition| {
            let is_goal = net.goal_rules().contains(&transition.rule);
            self.add_transition(transition, is_goal, names.iter().len());
        });
    }

    fn add_nodes(&mut self, names: &NodeNames) {
        names.iter().for_each(|name| _ = self.add(Shape::Node, lines(&name, Font::Small)));
    }

    fn add_tentacles(
        &mut self,
        owner: VertexId,
        terms: &[Term],
        role: Role,
        side: fn(usize) -> Side,
    ) {
        let nodes = (1..).zip(terms).filter_map(|(at, term)| Some((at, term.as_node()?)));
        for (nth, (position, node)) in nodes.enumerate() {
            let (target, owner_tip) = (node as VertexId, Tip::Number(position));
            self.link(Link { owner, target, role, side: Some(side(nth)), owner_tip });
        }
    }

    fn add_transition(&mut self, transition: &Transition, is_goal: bool, first_place: VertexId) {
        let mut text = lines(&transition.rule, Font::Bold);
        text.extend(lines(&numbered("level ", transition.level), Font::Small));
        let shape = Shape::Transition { generates: transition.level == 0, is_goal };
        let owner = self.add(shape, text);
        let arc = |target, role, side, owner_tip| Link { owner, target, role, side, owner_tip };

        for (places, role, side, tip) in [
            (&transition.takes, Role::Take, Side::Above, Tip::Arrow),
            (&transition.reads, Role::Read, Side::Above, Tip::Plain),
            (&transition.makes, Role::Make, Side::Below, Tip::Plain),
        ] {
            let arcs = places.iter().map(|place| arc(first_place + place, role, Some(side), tip));
            arcs.for_each(|arc| self.link(arc));
        }
        // An inhibiting place is no cause, so it may stand anywhere.
        for places in &transition.inhibitors {
            if let [place] = places[..] {
                self.link(arc(first_place + place, Role::Inhibit, None, Tip::Circle));
                continue;
            }
            // A check is kept from firing by an inhibitor with no places.
            let text = if places.is_empty() { "always" } else { "all of" };
            let group = self.add(Shape::Group, lines(text, Font::Small));
            self.link(arc(group, Role::Inhibit, Some(Side::Above), Tip::Circle));
            for place in places {
                let member = arc(first_place + place, Role::Member, None, Tip::Plain);
                self.link(Link { owner: group, ..member });
            }
        }
    }
}

/// In syntax trees and lists, an edge's first node is its parent.
pub fn below_the_first(nth: usize) -> Side {
    if nth == 0 { Side::Above } else { Side::Below }
}

/// The label, and below it each value after its position.
pub fn label_and_values(
    label: impl Display,
    values: impl Iterator<Item = (usize, impl Display)>,
) -> Vec<Line> {
    let mut text = lines(&label.to_string(), Font::Bold);
    for (position, value) in values {
        text.extend(lines(&format!("{position}: {value}"), Font::Plain));
    }
    text
}
