//! What the picture of a rule shows.

use indexmap::IndexSet;
use itertools::Itertools;

use super::diagram::{Canvas, Clause, Diagram, Role, Shape, below_the_first, label_and_values};
use super::text::{Font, lines};
use crate::grammar::Comparison::{Equal, NotEqual};
use crate::grammar::{Atom, Condition, Expr, Pattern, Rule, Var};
use crate::graph::Term;
use crate::language::{print_condition, print_term};

impl Diagram {
    pub fn draw_rule(&mut self, rule: &Rule) {
        let dots = dots(rule);
        for &var in &dots {
            self.add(Shape::Node, lines(&rule.variables[var], Font::Small));
        }
        let mut draw = |atoms: &[Atom], clause, tag: &str| {
            atoms.iter().for_each(|atom| self.add_atom(atom, rule, &dots, clause, tag));
        };
        draw(rule.take(), Clause::Take, "- take");
        draw(rule.keep(), Clause::Keep, "keep");
        draw(&rule.make, Clause::Make, "+ make");
        for (number, nac) in (1..).zip(&rule.nacs) {
            draw(&nac.atoms, Clause::Unless, &format!("unless {number}"));
        }
        self.add_conditions("where", &rule.left, rule);
        for (number, nac) in (1..).zip(&rule.nacs) {
            self.add_conditions(&format!("unless {number}: if"), nac, rule);
        }
    }

    fn add_atom(&mut self, atom: &Atom, rule: &Rule, dots: &Dots, clause: Clause, tag: &str) {
        let dot = |term: &Expr| dots.get_index_of(term.as_var()?);
        let values = (1..).zip(&atom.terms).filter(|(_, term)| dot(term).is_none());
        let values = values.map(|(position, term)| (position, print_term(term, rule)));
        let text = [lines(tag, Font::Small), label_and_values(atom.label, values)].concat();
        let owner = self.add(Shape::Atom(clause), text);
        let node = |term| dot(term).map_or(Term::ANY, |vertex| Term::node(vertex as u32));
        let terms = atom.terms.iter().map(node).collect_vec();
        self.add_tentacles(owner, &terms, Role::AtomTentacle(clause), below_the_first);
    }

    fn add_conditions(&mut self, keyword: &str, pattern: &Pattern, rule: &Rule) {
        for condition in &pattern.conditions {
            let note = format!("{keyword} {}", print_condition(condition, rule));
            self.notes.extend(lines(&note, Font::Plain));
        }
    }
}

/// Variables, each at the index of its vertex.
type Dots = IndexSet<Var>;

/// The named variables on edges, but for those that the rule itself shows to be values.
fn dots(rule: &Rule) -> Dots {
    let patterns = rule.nacs.iter().chain([&rule.left]);
    let conditions = patterns.flat_map(|pattern| &pattern.conditions);
    let values: Dots = (conditions.filter(|it| is_about_values(it)).flat_map(Condition::variables))
        .chain(rule.computed().flat_map(Expr::variables))
        .copied()
        .collect();
    let on_edges = rule.atoms().flat_map(Atom::variables);
    on_edges.filter(|var| rule.variables[*var] != "_" && !values.contains(var)).collect()
}

/// Of nodes, a condition can only ask whether they are equal.
fn is_about_values(condition: &Condition) -> bool {
    match condition {
        Condition::Compare(Equal | NotEqual, a, b) => a.is_computed() || b.is_computed(),
        Condition::Compare(..) | Condition::In(..) | Condition::Row(..) => true,
    }
}
