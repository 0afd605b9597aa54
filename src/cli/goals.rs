//! The flags that say which goals a command is about.

use itertools::Itertools;
use ruleprobe::criteria::{Criterion, Selection, goals_of};
use ruleprobe::diagnostic::{Diagnostic, Error, Result};
use ruleprobe::grammar::{Goal, Grammar};
use ruleprobe::language::parse_goal;

#[derive(clap::Args)]
pub struct Goals {
    /// A goal, such as 'fold feeds add_zero and not spill'; may be repeated
    #[arg(long)]
    pub goal: Vec<String>,
    /// Make goals by a criterion [default: rules and leftovers, where no --goal is given]
    #[arg(long, value_delimiter = ',', value_name = "CRITERION")]
    cover: Vec<Criterion>,
    /// Make them only of these rules or phases; `*` and `?` are wildcards
    #[arg(long, value_delimiter = ',', value_name = "NAME")]
    include: Vec<String>,
    /// Make none of these rules or phases
    #[arg(long, value_delimiter = ',', value_name = "NAME")]
    exclude: Vec<String>,
}

impl Goals {
    /// Those of `--goal` come first.
    pub fn resolve(&self, grammar: &Grammar) -> Result<Vec<Goal>> {
        let parsed = self.goal.iter().map(|text| parse_goal(text, grammar));
        let (given, errors): (Vec<_>, Vec<_>) = parsed.partition_result();
        if !errors.is_empty() {
            return Err(Error(errors.into_iter().flat_map(|error| error.0).collect()));
        }
        let by_default = self.goal.is_empty() && self.cover.is_empty();
        let criteria =
            if by_default { &[Criterion::Rules, Criterion::Leftovers] } else { &self.cover[..] };
        let selection = Selection { include: self.include.clone(), exclude: self.exclude.clone() };
        let mut made = goals_of(grammar, criteria, &selection)?;
        if made.is_empty() && !(self.include.is_empty() && self.exclude.is_empty()) {
            let error = Diagnostic::unplaced("--include and --exclude leave no goal");
            return Err(error.help("they choose among the rules of --cover, which are the translating ones, or for nesting the generating ones").into());
        }
        made.retain(|goal| !given.contains(goal));
        Ok(given.into_iter().chain(made).collect())
    }
}
