//! What a suite was made with, as far as its verdicts depend on that.

use std::hash::Hasher;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::grammar::Grammar;
use crate::language::print_grammar;
use crate::search::Settings;

#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Provenance {
    /// A digest of the rules. Comments, layout and syntaxes do not change it.
    pub grammar: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_generate: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_translate: Option<usize>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub smallest: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub forced: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub per_goal: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
}

/// One of several shares of the goals, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub number: usize,
    pub of: usize,
}

impl Provenance {
    pub fn new(grammar: &Grammar, settings: &Settings) -> Provenance {
        Provenance {
            grammar: Provenance::digest(grammar),
            max_generate: settings.bounds.generate,
            max_translate: settings.bounds.translate,
            smallest: settings.smallest,
            forced: settings.only_forced,
            per_goal: Some(settings.tests_per_goal).filter(|&count| count > 1),
            shard: None,
        }
    }

    pub(super) fn digest(grammar: &Grammar) -> String {
        let mut hasher = fnv::FnvHasher::default();
        let rules = Grammar { syntaxes: Vec::new(), ..grammar.clone() };
        hasher.write(print_grammar(&rules).as_bytes());
        format!("{:016x}", hasher.finish())
    }
}

impl Shard {
    /// The goals are dealt out in turn, since hard ones tend to stand together.
    pub fn share<T>(self, goals: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
        goals.into_iter().skip(self.number - 1).step_by(self.of)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, Self::Err> {
        let numbers =
            text.split_once('/').and_then(|(a, b)| Some((a.parse().ok()?, b.parse().ok()?)));
        let (number, of) = numbers.ok_or("it must read like 2/4")?;
        (1..=of)
            .contains(&number)
            .then_some(Shard { number, of })
            .ok_or("in I/N, I runs from 1 to N")
    }
}
