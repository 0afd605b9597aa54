//! For a goal that is still open: how far the search came, and what to try.

use itertools::Itertools;

use super::state::Search;
use crate::explore::Lack;
use crate::grammar::{Bounds, Rule};
use crate::language::{print_atom, print_condition, print_pattern};

impl Search<'_> {
    pub fn why_unknown(&self, goal: usize) -> String {
        let inquiry = &self.inquiries[goal];
        if let Some(best) = inquiry.best {
            return format!(
                "an input of size {} allows it, but none was found that forces it; \
                 try without --forced, or make its phase `ordered`",
                best.size
            );
        }
        if let Some(part) = self.open_part(goal) {
            return format!(
                "it needs `{}`, which is unknown: {}",
                self.inquiries[part].goal.text,
                self.how_far(part)
            );
        }
        self.how_far(goal)
    }

    /// The simplest goal that this one implies and that has no test either.
    fn open_part(&self, goal: usize) -> Option<usize> {
        let part = self.subject.parts_of(goal).find(|&part| self.inquiries[part].best.is_none())?;
        self.open_part(part).or(Some(part))
    }

    fn how_far(&self, goal: usize) -> String {
        if self.resources.are_stopped() {
            return "the search was interrupted".to_owned();
        }
        let (inquiry, is_out_of_memory) =
            (&self.inquiries[goal], self.resources.is_out_of_memory());
        let cause = if is_out_of_memory { "the memory ran out" } else { "the time ran out" };
        let least =
            inquiry.starts.iter().filter(|it| it.obstacle.is_none()).map(|it| it.least_size).min();
        let least =
            least.filter(|&size| size > 1).map(|size| format!("no test is smaller than {size}"));
        let nearest = inquiry.goal.required().unique().find_map(|rule| {
            let nearest = inquiry.elites.iter().filter_map(|it| it.nearest.get(&rule));
            let (_, lack) = nearest.max_by_key(|(reach, _)| reach)?;
            describe(&self.basics.book[rule].rule, (*lack)?)
        });
        let advice = match (is_out_of_memory, self.settings.bounds) {
            (true, _) => "try a larger --max-memory",
            (_, Bounds { generate: Some(_), translate: Some(_) }) => {
                "try a longer --timeout, or smaller bounds"
            }
            _ => {
                "try a longer --timeout with this goal alone, or --max-generate and --max-translate to decide it within bounds"
            }
        };
        [Some(cause.to_owned()), nearest, least, Some(advice.to_owned())]
            .into_iter()
            .flatten()
            .join("; ")
    }
}

fn describe(rule: &Rule, lack: Lack) -> Option<String> {
    let what = match lack {
        Lack::Edge(atom) => format!("lacked {}", print_atom(&rule.left.atoms[atom], rule)),
        Lack::Call(call) => format!("lacked {}", print_atom(&rule.left.calls[call], rule)),
        Lack::Condition(at) => {
            format!("failed `{}`", print_condition(&rule.left.conditions[at], rule))
        }
        // That of a check or a probe is no lack.
        Lack::Nac(nac) if rule.nacs[nac].parts() == 0 => return None,
        Lack::Nac(nac) => {
            format!("was blocked by `unless {}`", print_pattern(&rule.nacs[nac], rule))
        }
    };
    Some(format!("the nearest match of {} {what}", rule.spelled()))
}
