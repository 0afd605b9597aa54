//! What the picture of a rule shows.

use indexmap::IndexSet;
use itertools::Itertools;

use super::diagram::{Canvas, Clause, Diagram, Role, Shape, below_the_first, label_and_values};
use super::text::{Font, lines};
use crate::grammar::Comparison::{Equal, NotEqual};
use crate::grammar::{Atom, Condition, Expr, Operator, Pattern, Rule, Var};
use crate::graph::Term;
use crate::language::{print_action, print_condition, print_term};

impl Diagram {
    pub fn draw_rule(&mut self, rule: &Rule) {
        let rule = &rule.as_written();
        let dots = dots(rule);
        for &var in &dots {
            self.add(Shape::Node, lines(&rule.variables[var], Font::Small));
        }
        let mut draw = |atoms: &[Atom], clause, tag: &str| {
            for Atom { label, terms, .. } in atoms {
                self.add_box([tag, &label.to_string()], terms, clause, rule, &dots);
            }
        };
        draw(rule.take(), Clause::Take, "- take");
        draw(rule.keep(), Clause::Keep, "keep");
        draw(&rule.left.calls, Clause::Keep, "keep, predicate");
        draw(&rule.make, Clause::Make, "+ make");
        for (number, nac) in (1..).zip(&rule.nacs) {
            let tag = format!("unless {number}{}", if nac.overlaps { ", any" } else { "" });
            draw(&nac.atoms, Clause::Unless, &tag);
            draw(&nac.calls, Clause::Unless, &format!("{tag}, predicate"));
        }
        for action in &rule.actions {
            let fitted = action.atoms().take(1).flat_map(Atom::variables);
            let nodes = action.variables().copied().chain(fitted).map(Expr::Var).collect_vec();
            self.add_box(
                ["action", &print_action(action, rule)],
                &nodes,
                Clause::Take,
                rule,
                &dots,
            );
        }
        self.add_conditions("where", &rule.left, rule);
        for (number, nac) in (1..).zip(&rule.nacs) {
            self.add_conditions(&format!("unless {number}: if"), nac, rule);
        }
    }

    fn add_box(
        &mut self,
        [tag, head]: [&str; 2],
        terms: &[Expr],
        clause: Clause,
        rule: &Rule,
        dots: &Dots,
    ) {
        let dot = |term: &Expr| dots.get_index_of(term.as_var()?);
        let values = (1..).zip(terms).filter(|(_, term)| dot(term).is_none());
        let values = values.map(|(position, term)| (position, print_term(term, rule)));
        let text = [lines(tag, Font::Small), label_and_values(head, values)].concat();
        let owner = self.add(Shape::Atom(clause), text);
        let node = |term| dot(term).map_or(Term::ANY, |vertex| Term::node(vertex as u32));
        let terms = terms.iter().map(node).collect_vec();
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
    let conditions = || rule.patterns().flat_map(|pattern| &pattern.conditions);
    let compared = conditions().flat_map(|condition| match condition {
        Condition::Compare(comparison, a, b) => {
            values_among(Operator::Compare(*comparison), &[a, b])
        }
        Condition::In(..) | Condition::Row(..) => condition.variables().copied().collect(),
    });
    let terms = conditions().flat_map(Condition::sides).chain(rule.computed());
    let computed = terms.flat_map(Expr::parts).flat_map(|part| match part {
        Expr::Computed(operator, sides) => values_among(*operator, &sides.iter().collect_vec()),
        Expr::Var(_) | Expr::Value(_) => Vec::new(),
    });
    let values: Dots = compared.chain(computed).collect();
    let on_edges = rule.atoms().chain(rule.calls()).flat_map(Atom::variables);
    on_edges.filter(|var| rule.variables[*var] != "_" && !values.contains(var)).collect()
}

/// Of nodes, a term can only ask whether they are equal.
fn values_among(operator: Operator, sides: &[&Expr]) -> Vec<Var> {
    let may_be_nodes = matches!(operator, Operator::Compare(Equal | NotEqual))
        && !sides.iter().any(|side| side.is_computed());
    sides.iter().filter(|_| !may_be_nodes).filter_map(|it| it.as_var()).copied().collect()
}
