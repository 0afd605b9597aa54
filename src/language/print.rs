//! Prints a grammar in the rule language.

use itertools::Itertools;

use crate::grammar::{
    Action, Atom, Comparison, Condition, Expr, Grammar, Level, Named, Operator, Pattern, Purpose,
    Rule, Slot, Start,
};
use crate::graph::{Term, spell_name};

const LINE_WIDTH: usize = 100;
const BOOLEANS: &str = "Booleans";

/// A text that reads back as the same grammar. Descriptions become comments.
pub fn print_grammar(grammar: &Grammar) -> String {
    let mut head = print_declarations(grammar);
    head.extend(grammar.starts.iter().map(print_start));
    if !grammar.nonterminals.is_empty() {
        let labels = grammar.nonterminals.iter().map(|nonterminal| nonterminal.label);
        head.push(format!("nonterminal {}", labels.format(", ")));
    }
    let forbidden = grammar.forbidden.iter();
    head.extend(forbidden.map(|rule| format!("forbid {}", print_pattern(&rule.left, rule))));
    let cases = grammar.predicates.cases.iter().filter(|it| !grammar.is_hidden(it.make[0].label));
    head.extend(cases.map(print_case));
    let levels = [(0, &grammar.levels[0])].into_iter().chain(grammar.phases());
    let blocks = levels.map(|(number, level)| print_level(number, level, grammar));
    let parts = std::iter::once(head.join("\n")).chain(blocks).chain(grammar.syntax_texts());
    parts.map(|part| part + "\n").join("\n")
}

fn print_declarations(grammar: &Grammar) -> Vec<String> {
    let named = grammar.declarations.vocabulary.iter().map(|(name, meaning)| match meaning {
        Named::NodeKind => format!("node {name}"),
        Named::Values(values) => format!("set {name} = {values}"),
        Named::Rows(table) => format!("set {name} = {table}"),
    });
    let slot = |slot: &Slot| {
        format!("{}{}: {}", if slot.is_owned { "owns " } else { "" }, slot.name, slot.kind_names())
    };
    let labels = grammar.declarations.labels.iter();
    let labels = labels
        .map(|(label, slots)| format!("label {label}({})", slots.iter().map(slot).format(", ")));
    // Without a sign that booleans are in use, those in edges would be read back as names.
    let rules = grammar.rules.iter().chain(&grammar.forbidden).chain(&grammar.predicates.cases);
    let atoms = rules.flat_map(|rule| rule.atoms().chain(rule.calls()));
    let in_actions = grammar.rules.iter().flat_map(|it| &it.actions).flat_map(Action::atoms);
    let mut terms = atoms.chain(in_actions).flat_map(|atom| &atom.terms).flat_map(Expr::values);
    let needs_sign = grammar.declarations.labels.is_empty()
        && !grammar.declarations.vocabulary.contains_key(BOOLEANS)
        && terms.any(|term| term.as_bool().is_some());
    named
        .chain(needs_sign.then(|| format!("set {BOOLEANS} = [false, true]")))
        .chain(labels)
        .collect()
}

fn print_start(Start { name, graph }: &Start) -> String {
    let head = if name.is_empty() { "start".into() } else { format!("start {}", spell_name(name)) };
    let edges = graph.edges.iter().map(|edge| graph.spell(edge)).collect_vec();
    braced("", &head, &edges, ",")
}

fn print_level(number: usize, level: &Level, grammar: &Grammar) -> String {
    let rules = &grammar.rules[level.rules.clone()];
    let is_looped = rules.iter().any(|rule| rule.layer.is_some());
    let head = if number == 0 {
        "generate".to_owned()
    } else {
        let ordered = if level.ordered { " ordered" } else { "" };
        let looped = if is_looped { " looped" } else { "" };
        let partial = if level.partial { " partial" } else { "" };
        format!("phase {}{ordered}{looped}{partial}", spell_name(&level.name))
    };
    let is_grouped = level.ordered || is_looped;
    let groups = rules.chunk_by(|a, b| is_grouped && (a.rank, a.layer) == (b.rank, b.layer));
    let checks = grammar.checks_at(number + 1).iter().map(print_rule);
    format!("{head} {{\n{}}}", groups.map(print_group).chain(checks).join(""))
}

fn print_group(rules: &[Rule]) -> String {
    let text = rules.iter().map(print_rule).join("");
    if rules.len() == 1 {
        return text;
    }
    format!("  group {{\n{}  }}\n", text.lines().map(|line| format!("  {line}\n")).join(""))
}

/// Indented, as it stands in its block.
pub fn print_rule(rule: &Rule) -> String {
    let rule = &rule.as_written();
    let keyword = match rule.purpose {
        Purpose::Check => return format!("  eliminates {}\n", print_pattern(&rule.left, rule)),
        Purpose::Helper => "helper rule",
        Purpose::Dead => "dead rule",
        Purpose::Probe => "probe rule",
        Purpose::Tested | Purpose::Shadow => "rule",
    };
    let cost = if rule.cost == 1 { String::new() } else { format!(" cost {}", rule.cost) };
    let description = rule.description.iter().flat_map(|text| text.split(['\r', '\n']));
    let comment = description.map(|line| format!("  // {}\n", line.trim())).join("");
    let head = format!("{keyword} {}{cost}", spell_name(&rule.name));
    format!("{comment}{}\n", braced("  ", &head, &clauses(rule, &rule.make), ""))
}

fn print_case(case: &Rule) -> String {
    braced("", &format!("predicate {}", print_atom(&case.make[0], case)), &clauses(case, &[]), "")
}

fn clauses(rule: &Rule, made: &[Atom]) -> Vec<String> {
    let edges = |atoms: &[Atom]| atoms.iter().map(|atom| print_atom(atom, rule)).join(", ");
    let conditions = rule.left.conditions.iter().map(|it| print_condition(it, rule)).join(", ");
    let kept = edges(&[rule.keep(), &rule.left.calls].concat());
    [("take", edges(rule.take())), ("keep", kept), ("where", conditions)]
        .into_iter()
        .chain(rule.nacs.iter().map(|nac| ("unless", print_pattern(nac, rule))))
        .chain([("make", edges(made))])
        .filter(|(_, body)| !body.is_empty())
        .map(|(keyword, body)| format!("{keyword} {body}"))
        .chain(rule.actions.iter().map(|action| print_action(action, rule)))
        .collect()
}

pub fn print_action(action: &Action, rule: &Rule) -> String {
    let object = match action {
        Action::Remove(atom) => print_atom(atom, rule),
        Action::Relabel(old, new) => format!("{} as {}", print_atom(old, rule), new.label),
        _ => action.variables().map(|&var| &rule.variables[var]).join(" into "),
    };
    format!("{} {object}", action.keyword())
}

/// A block on one line if it fits, else with a line for each part.
fn braced(indent: &str, head: &str, parts: &[String], separator: &str) -> String {
    let inside = parts.iter().map(|part| format!(" {part}")).join(separator);
    let line = format!("{indent}{head} {{{inside} }}");
    if line.chars().count() <= LINE_WIDTH {
        return line;
    }
    let inside = parts.iter().map(|part| wrapped(part, indent)).join(separator);
    format!("{indent}{head} {{{inside}\n{indent}}}")
}

/// On a new line, and on further ones after the edges that reach the margin.
fn wrapped(part: &str, indent: &str) -> String {
    let (mut text, mut width, mut quotes) = (format!("\n{indent}  "), indent.len() + 2, 0);
    for piece in part.split_inclusive("), ") {
        let length = piece.chars().count();
        // An escape would make the count of quotes unsure.
        if width + length > LINE_WIDTH
            && text.ends_with(", ")
            && quotes % 2 == 0
            && !part.contains('\\')
        {
            text.pop();
            text += &format!("\n{indent}    ");
            width = indent.len() + 4;
        }
        text += piece;
        (width, quotes) = (width + length, quotes + piece.matches('"').count());
    }
    text
}

/// A pattern of `rule`, as it follows `unless`.
pub fn print_pattern(pattern: &Pattern, rule: &Rule) -> String {
    let edges =
        pattern.atoms.iter().chain(&pattern.calls).map(|atom| print_atom(atom, rule)).join(", ");
    let edges = if pattern.overlaps { format!("any {edges}") } else { edges };
    let conditions = pattern.conditions.iter().map(|it| print_condition(it, rule)).join(", ");
    if conditions.is_empty() { edges } else { format!("{edges} if {conditions}") }
}

pub fn print_atom(atom: &Atom, rule: &Rule) -> String {
    let terms = atom.terms.iter().map(|term| print_term(term, rule)).join(", ");
    if terms.is_empty() { atom.label.to_string() } else { format!("{}({terms})", atom.label) }
}

pub fn print_condition(condition: &Condition, rule: &Rule) -> String {
    match condition {
        Condition::Compare(Comparison::Equal, either, Expr::Value(Term::TRUE))
            if either.operator() == Some(Operator::Or) =>
        {
            print_term(either, rule)
        }
        Condition::Compare(comparison, left, right) => print_term(
            &Expr::binary(Operator::Compare(*comparison), left.clone(), right.clone()),
            rule,
        ),
        Condition::In(var, values) => format!("{} in {values}", rule.variables[*var]),
        Condition::Row(vars, table) => {
            format!("({}) in {table}", vars.iter().map(|&var| &rule.variables[var]).format(", "))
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
        Expr::Computed(Operator::Call(function), arguments) => {
            let arguments = arguments.iter().map(|it| print_term(it, rule));
            format!("{}({})", function.name(), arguments.format(", "))
        }
        Expr::Computed(operator, sides) => {
            let own = operator.precedence();
            let chains = !matches!(operator, Operator::Compare(_));
            let left = print_operand(&sides[0], rule, own + u8::from(!chains));
            let right = print_operand(&sides[1], rule, own + 1);
            let text = format!("{left} {} {right}", operator.symbol());
            if own < precedence { format!("({text})") } else { text }
        }
    }
}
