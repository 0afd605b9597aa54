//! The rule language as text: grammars, graphs and goals, read and printed.

mod declarations;
mod edges;
mod goal;
mod items;
mod lexer;
mod patterns;
mod print;
mod reader;
mod rules;
mod terms;

pub use edges::parse_graph;
pub use goal::{parse_goal, parse_rule_name};
pub use items::{add_forbidden, parse_conditions, parse_pattern, parse_term};
pub(crate) use lexer::{Cursor, Parsed, Token, unquote};
pub use print::{
    print_action, print_atom, print_condition, print_grammar, print_pattern, print_rule, print_term,
};
pub use reader::{RulesReader, parse_grammar, read_text};
