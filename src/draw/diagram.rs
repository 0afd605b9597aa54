//! What a picture shows, before anything has a position.

use super::text::{Font, Line, lines};
use crate::graph::{Edge, Graph};
use crate::petri::{PetriGraph, Transition};

/// An index into [`Diagram::vertices`]. A graph's nodes come first, then its edges.
pub type VertexId = usize;

pub struct Diagram {
    pub title: Vec<Line>,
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
    /// Gathers the places of one inhibitor.
    Group,
    Transition {
        generates: bool,
        is_goal: bool,
    },
}

impl Shape {
    pub fn is_rounded(self) -> bool {
        !matches!(self, Shape::Transition { .. })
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
    pub fn of_graph(graph: &Graph, title: &str) -> Diagram {
        let mut diagram = Diagram::of_nodes(graph, title);
        for edge in &graph.edges {
            let owner = diagram.add(Shape::Edge { has_token: false }, label_and_values(edge));
            // In syntax trees and lists, an edge's first node is its parent.
            let side = |nth| if nth == 0 { Side::Above } else { Side::Below };
            diagram.add_tentacles(owner, edge, Role::Tentacle, side);
        }
        diagram
    }

    pub fn of_net(net: &PetriGraph, title: &str) -> Diagram {
        let mut diagram = Diagram::of_nodes(&net.graph, title);
        let first_place = diagram.vertices.len();
        for edge in &net.graph.edges {
            // Tentacles are hard to follow through a net, so a place also names its nodes.
            let text = lines(&net.graph.spell(edge), Font::Plain);
            let owner = diagram.add(Shape::Edge { has_token: false }, text);
            diagram.add_tentacles(owner, edge, Role::PlaceTentacle, |_| Side::Above);
        }
        for place in &net.marked {
            diagram.vertices[first_place + place].shape = Shape::Edge { has_token: true };
        }
        for transition in &net.transitions {
            let is_goal = net.goal_rules.contains(&transition.rule);
            diagram.add_transition(transition, is_goal, first_place);
        }
        diagram
    }

    fn of_nodes(graph: &Graph, title: &str) -> Diagram {
        let dot = |name: &String| Vertex { shape: Shape::Node, lines: lines(name, Font::Small) };
        let vertices = graph.nodes.iter().map(dot).collect();
        Diagram { title: lines(title, Font::Bold), vertices, links: Vec::new() }
    }

    fn add(&mut self, shape: Shape, lines: Vec<Line>) -> VertexId {
        self.vertices.push(Vertex { shape, lines });
        self.vertices.len() - 1
    }

    fn add_tentacles(&mut self, owner: VertexId, edge: &Edge, role: Role, side: fn(usize) -> Side) {
        let nodes = (1..).zip(&edge.terms).filter_map(|(at, term)| Some((at, term.as_node()?)));
        self.links.extend(nodes.enumerate().map(|(nth, (position, node))| Link {
            owner,
            target: node as VertexId,
            role,
            side: Some(side(nth)),
            owner_tip: Tip::Number(position),
        }));
    }

    fn add_transition(&mut self, transition: &Transition, is_goal: bool, first_place: VertexId) {
        let mut text = lines(&transition.rule, Font::Bold);
        text.extend(lines(&format!("level {}", transition.level), Font::Small));
        let shape = Shape::Transition { generates: transition.level == 0, is_goal };
        let owner = self.add(shape, text);
        let arc = |target, role, side, owner_tip| Link { owner, target, role, side, owner_tip };

        for (places, role, side, tip) in [
            (&transition.takes, Role::Take, Side::Above, Tip::Arrow),
            (&transition.reads, Role::Read, Side::Above, Tip::Plain),
            (&transition.makes, Role::Make, Side::Below, Tip::Plain),
        ] {
            let arcs = places.iter().map(|place| arc(first_place + place, role, Some(side), tip));
            self.links.extend(arcs);
        }
        // An inhibiting place is no cause, so it may stand anywhere.
        for places in &transition.inhibitors {
            if let [place] = places[..] {
                self.links.push(arc(first_place + place, Role::Inhibit, None, Tip::Circle));
                continue;
            }
            let group = self.add(Shape::Group, lines("all of", Font::Small));
            self.links.push(arc(group, Role::Inhibit, Some(Side::Above), Tip::Circle));
            self.links.extend(places.iter().map(|place| Link {
                owner: group,
                ..arc(first_place + place, Role::Member, None, Tip::Plain)
            }));
        }
    }
}

/// The label, and below it each value after its position.
fn label_and_values(edge: &Edge) -> Vec<Line> {
    let mut text = lines(&edge.label.to_string(), Font::Bold);
    for (position, value) in (1..).zip(&edge.terms).filter(|(_, term)| term.as_node().is_none()) {
        text.extend(lines(&format!("{position}: {value}"), Font::Plain));
    }
    text
}
