//! Prints a grammar in the rule language.

use itertools::Itertools;

use crate::grammar::{Atom, Condition, Expr, Grammar, Level, Pattern, Rule, Start, Values};
use crate::graph::spell_name;

const LINE_WIDTH: usize = 100;

/// A text that reads back as the same grammar. Descriptions become comments.
pub fn print_grammar(grammar: &Grammar) -> String {
    let mut head = grammar.starts.iter().map(print_start).collect_vec();
    if !grammar.nonterminals.is_empty() {
        let labels = grammar.nonterminals.iter().map(|nonterminal| nonterminal.label);
        head.push(format!("nonterminal {}", labels.format(", ")));
    }
    let forbidden = grammar.forbidden.iter();
    head.extend(forbidden.map(|rule| format!("forbid {}", print_pattern(&rule.left, rule))));
    let levels = grammar.levels.iter().enumerate();
    let blocks = levels.map(|(number, level)| print_level(number, level, grammar));
    let parts = std::iter::once(head.join("\n")).chain(blocks).chain(grammar.syntaxes.clone());
    parts.map(|part| part + "\n").join("\n")
}

fn print_start(Start { name, graph }: &Start) -> String {
    let head = if name.is_empty() { "start".into() } else { format!("start {}", spell_name(name)) };
    let edges = graph.edges.iter().map(|edge| graph.spell(edge)).collect_vec();
    braced("", &head, &edges, ",")
}

fn print_level(number: usize, level: &Level, grammar: &Grammar) -> String {
    let head = if number == 0 {
        "generate".to_owned()
    } else {
        let ordered = if level.ordered { " ordered" } else { "" };
        let partial = if level.partial { " partial" } else { "" };
        format!("phase {}{ordered}{partial}", spell_name(&level.name))
    };
    format!("{head} {{\n{}}}", grammar.rules[level.rules.clone()].iter().map(print_rule).join(""))
}

/// Indented, as it stands in its block.
pub fn print_rule(rule: &Rule) -> String {
    let edges = |atoms: &[Atom]| atoms.iter().map(|atom| print_atom(atom, rule)).join(", ");
    let conditions = rule.left.conditions.iter().map(|it| print_condition(it, rule)).join(", ");
    let left = [("take", edges(rule.take())), ("keep", edges(rule.keep())), ("where", conditions)];
    let clauses = (left.into_iter())
        .chain(rule.nacs.iter().map(|nac| ("unless", print_pattern(nac, rule))))
        .chain([("make", edges(&rule.make))])
        .filter(|(_, body)| !body.is_empty())
        .map(|(keyword, body)| format!("{keyword} {body}"))
        .collect_vec();
    let description = rule.description.iter().flat_map(|text| text.split(['\r', '\n']));
    let comment = description.map(|line| format!("  // {}\n", line.trim())).join("");
    format!("{comment}{}\n", braced("  ", &format!("rule {}", rule.spelled()), &clauses, ""))
}

/// A block on one line if it fits, else with a line for each part.
fn braced(indent: &str, head: &str, parts: &[String], separator: &str) -> String {
    let inside = parts.iter().map(|part| format!(" {part}")).join(separator);
    let line = format!("{indent}{head} {{{inside} }}");
    if line.chars().count() <= LINE_WIDTH {
        return line;
    }
    let inside = parts.iter().map(|part| format!("\n{indent}  {part}")).join(separator);
    format!("{indent}{head} {{{inside}\n{indent}}}")
}

/// A pattern of `rule`, as it follows `unless`.
pub fn print_pattern(pattern: &Pattern, rule: &Rule) -> String {
    let edges = pattern.atoms.iter().map(|atom| print_atom(atom, rule)).join(", ");
    let conditions = pattern.conditions.iter().map(|it| print_condition(it, rule)).join(", ");
    if conditions.is_empty() { edges } else { format!("{edges} if {conditions}") }
}

pub fn print_atom(atom: &Atom, rule: &Rule) -> String {
    let terms = atom.terms.iter().map(|term| print_term(term, rule)).join(", ");
    if terms.is_empty() { atom.label.to_string() } else { format!("{}({terms})", atom.label) }
}

pub fn print_condition(condition: &Condition, rule: &Rule) -> String {
    match condition {
        Condition::Compare(comparison, left, right) => {
            let (left, right) = (print_term(left, rule), print_term(right, rule));
            format!("{left} {} {right}", comparison.symbol())
        }
        Condition::In(var, Values::List(list)) => {
            format!("{} in [{}]", rule.variables[*var], list.iter().format(", "))
        }
        Condition::In(var, Values::Range(low, high)) => {
            format!("{} in {low}..{high}", rule.variables[*var])
        }
    }
}

pub fn print_term(term: &Expr, rule: &Rule) -> String {
    print_operand(term, rule, 0)
}

/// In parentheses, unless its operator binds at least as tightly as `precedence`.
fn print_operand(term: &Expr, rule: &Rule, precedence: u8) -> String {
    match term {
        Expr::Var(var) => rule.variables[*var].clone(),
        Expr::Value(value) => value.to_string(),
        Expr::Binary(operator, sides) => {
            let own = operator.precedence();
            let left = print_operand(&sides[0], rule, own);
            let right = print_operand(&sides[1], rule, own + 1);
            let text = format!("{left} {} {right}", operator.symbol());
            if own < precedence { format!("({text})") } else { text }
        }
    }
}
