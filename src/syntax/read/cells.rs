//! The variables of the templates that were read, and the graph that they come to.

use std::borrow::Cow;

use petgraph::unionfind::UnionFind;

use crate::grammar::{Expr, Var};
use crate::graph::{Edge, Graph, Namer, NodeNames, Term};
use crate::syntax::kinds::ValueKind;
use crate::syntax::template::Template;

pub type Cell = u32;

/// A cell that gets no value is a node.
#[derive(Default)]
pub struct Cells<'a> {
    values: Vec<Option<Term>>,
    same_node: UnionFind<Cell>,
    names: Vec<(Cell, &'a str)>,
}

impl<'a> Cells<'a> {
    pub fn add(&mut self) -> Cell {
        self.values.push(None);
        self.same_node.new_set()
    }

    pub fn value(&self, cell: Cell) -> Option<Term> {
        self.values[cell as usize]
    }

    /// Fails with the other value that the cell has.
    pub fn set(&mut self, cell: Cell, value: Term) -> Result<(), Term> {
        let held = *self.values[cell as usize].get_or_insert(value);
        if held == value { Ok(()) } else { Err(held) }
    }

    pub fn identify(&mut self, a: Cell, b: Cell) {
        self.same_node.union(a, b);
    }

    /// The graph's node is called after it, for those who look at the graph.
    pub fn name(&mut self, cell: Cell, name: &'a str) {
        self.names.push((cell, name));
    }

    /// Fails with the number of a template, and its variable that is no node and has no value.
    pub fn graph<'t>(
        mut self,
        templates: impl Iterator<Item = (&'t Template, &'t [Cell])>,
    ) -> Result<Graph, (usize, Var)> {
        let (mut namer, mut names, mut edges) = (Namer::default(), Vec::new(), Vec::new());
        let mut nodes = vec![None; self.values.len()];
        for (cell, name) in self.names.into_iter().filter(|it| self.values[it.0 as usize].is_none())
        {
            nodes[self.same_node.find_mut(cell) as usize].get_or_insert_with(|| {
                names.push(namer.like(name));
                Term::node(names.len() as u32 - 1)
            });
        }
        let mut count = names.len();
        for (number, (template, frame)) in templates.enumerate() {
            let mut term = |term: &Expr| {
                let var = match *term {
                    Expr::Var(var) => var,
                    Expr::Value(value) => return Ok(value),
                    Expr::Computed(..) => unreachable!("a template computes nothing"),
                };
                let kinds = &template.variables[var].kinds;
                match (self.values[frame[var] as usize], &kinds.nodes[..], &kinds.values[..]) {
                    (Some(value), ..) | (None, [], &[ValueKind::Exactly(value)]) => Ok(value),
                    (None, [], _) => Err((number, var)),
                    (None, ..) => {
                        let class = self.same_node.find_mut(frame[var]);
                        Ok(*nodes[class as usize].get_or_insert_with(|| {
                            count += 1;
                            Term::node(count as u32 - 1)
                        }))
                    }
                }
            };
            for atom in &template.atoms {
                let terms = atom.terms.iter().map(&mut term).collect::<Result<_, _>>()?;
                edges.push(Edge { label: atom.label, terms });
            }
        }
        Ok(Graph {
            nodes: NodeNames::new(&names, count).iter().map(Cow::into_owned).collect(),
            edges,
        })
    }
}
