//! Why a plan leads to no test.

use crate::grammar::RuleId;
use crate::graph::Label;
use crate::rewrite::Rulebook;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cause {
    /// The rule needs an edge with terms that nothing gives it.
    Unmade(RuleId, Label),
    /// Two rules need the one edge that the first of them takes.
    Taken(RuleId, RuleId, Label),
    /// The rule's NAC with this index holds.
    Inhibited(RuleId, usize),
    /// The rule applies, and so holds up its phase. It may also be a `forbid` pattern.
    Pending(RuleId),
    Condition(RuleId),
    /// Both rules would advance a cursor from the same value.
    Overlap(RuleId, RuleId),
    Unclosed(Label),
    /// Terms or steps that do not fit together, with no one rule to blame.
    Clash,
    /// The plan has more steps than the bounds allow.
    Bound,
}

pub type Refined<T = ()> = Result<T, Cause>;

impl Cause {
    /// In the grammar's own names, if there is something to name.
    pub fn describe(self, book: &Rulebook) -> Option<String> {
        let name = |rule: RuleId| book[rule].rule.spelled();
        Some(match self {
            Cause::Unmade(rule, label) => {
                format!("nothing makes the {label} that {} needs", name(rule))
            }
            Cause::Taken(taker, other, label) if taker == other => {
                format!("{} would have to take one {label} twice", name(taker))
            }
            Cause::Taken(taker, other, label) => {
                format!("{} takes the {label} that {} needs", name(taker), name(other))
            }
            Cause::Inhibited(rule, nac) => {
                let body = &book[rule].rule;
                let pattern = crate::language::print_pattern(&body.nacs[nac], body);
                format!("`unless {pattern}` blocks {}", name(rule))
            }
            Cause::Pending(rule) if book.forbidden().contains(&rule) => {
                let body = &book[rule].rule;
                format!(
                    "the input would break `forbid {}`",
                    crate::language::print_pattern(&body.left, body)
                )
            }
            Cause::Pending(rule) => {
                let phase = &book.grammar.levels[book[rule].rule.level].name;
                format!(
                    "{} gets there first, in phase {}",
                    name(rule),
                    crate::graph::spell_name(phase)
                )
            }
            Cause::Condition(rule) => {
                format!("the values do not meet the conditions of {}", name(rule))
            }
            Cause::Overlap(first, second) => {
                format!(
                    "{} and {} would have to fire at the same position",
                    name(first),
                    name(second)
                )
            }
            Cause::Unclosed(label) => format!("the nonterminal {label} cannot be closed"),
            Cause::Clash | Cause::Bound => return None,
        })
    }
}
