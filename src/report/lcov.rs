//! A report as an LCOV tracefile: rules are functions, and the other goals are branches.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use itertools::Itertools;

use super::firings::{self, Firings};
use super::{Report, Status};
use crate::criteria::Criterion;
use crate::grammar::{Clause, Goal, Rule, RuleId};

impl Report<'_> {
    /// A record for each file that has rules. What is proved infeasible is left out, and so is
    /// what must not happen, since any count would read as covered or as missed.
    pub fn write_lcov(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut functions: Vec<_> = (self.grammar.rules.iter().zip(firings::of_rules(self)))
            .map(|(rule, firings)| match firings {
                Firings::In(tests) => Some(Function::new(rule, tests.len())),
                _ => None,
            })
            .collect();
        for (number, row) in self.rows.iter().enumerate() {
            let (kind, hits) =
                (Criterion::of(row.goal, self.grammar), row.must.len() + row.may.len());
            if kind != Some(Criterion::Rules)
                && row.status != Status::Infeasible
                && !row.goal.must_not_happen
                && let Some((rule, nac)) = subject(row.goal)
                && let Some(function) = &mut functions[rule]
            {
                let line = nac.and_then(|it| nac_line(function.rule, it)).unwrap_or(function.line);
                function.branches.push(Branch { line, kind, number, hits });
            }
        }
        let files = functions.iter().flatten().into_group_map_by(|it| &it.rule.span.source.name);
        let mut files = files.into_iter().sorted_by_key(|&(name, _)| name);
        files.try_for_each(|(name, functions)| write_record(out, Path::new(name), &functions))
    }
}

struct Function<'a> {
    rule: &'a Rule,
    line: usize,
    hits: usize,
    branches: Vec<Branch>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Branch {
    line: usize,
    kind: Option<Criterion>,
    /// That of its goal, since LCOV has no names for branches.
    number: usize,
    hits: usize,
}

impl Function<'_> {
    fn new(rule: &Rule, hits: usize) -> Function<'_> {
        Function { rule, line: rule.extent.line(), hits, branches: Vec::new() }
    }

    /// Those that are neither blank nor a comment.
    fn lines(&self) -> impl Iterator<Item = usize> {
        let extent = &self.rule.extent;
        let lines = extent.source.text[extent.bytes.clone()].lines().map(str::trim);
        lines.positions(|it| !it.is_empty() && !it.starts_with("//")).map(|nth| self.line + nth)
    }

    /// As the rule language may spell it, with escapes for whatever could end a field or a line.
    fn name(&self) -> String {
        let spell = |letter: char| match letter {
            ',' | '\u{85}' | '\u{2028}' | '\u{2029}' => format!("\\u{:04x}", letter as u32),
            _ => letter.to_string(),
        };
        self.rule.spelled().chars().map(spell).collect()
    }
}

/// The rule that a goal names last, and which of its NACs if the goal ends in `blocked`.
fn subject(goal: &Goal) -> Option<(RuleId, Option<usize>)> {
    match goal.clauses.last()? {
        &Clause::Blocked { rule, nac } => Some((rule, Some(nac))),
        clause => Some((clause.rules().pop()?, None)),
    }
}

/// `None` for a NAC that no file states, such as one that keeps a deleted node from dangling.
fn nac_line(rule: &Rule, nac: usize) -> Option<usize> {
    let (span, extent) = (&rule.nacs[nac].atoms.first()?.span, &rule.extent);
    let is_own = span.source.name == extent.source.name && extent.bytes.contains(&span.bytes.start);
    is_own.then(|| span.line())
}

fn write_record(out: &mut dyn Write, file: &Path, functions: &[&Function]) -> io::Result<()> {
    // Tools look for the file from wherever they run.
    let path = file.canonicalize().unwrap_or_else(|_| file.to_owned()).display().to_string();
    if path.contains(['\n', '\r']) {
        return Err(io::Error::other(format!("LCOV cannot hold the line break in {path:?}")));
    }
    writeln!(out, "TN:\nSF:{path}")?;
    functions.iter().try_for_each(|it| writeln!(out, "FN:{},{}", it.line, it.name()))?;
    functions.iter().try_for_each(|it| writeln!(out, "FNDA:{},{}", it.hits, it.name()))?;
    write_totals(out, "FN", functions.iter().map(|it| it.hits))?;

    let branches = functions.iter().flat_map(|it| &it.branches).sorted().collect_vec();
    for Branch { line, kind, number, hits } in &branches {
        writeln!(out, "BRDA:{line},{},{number},{hits}", kind.map_or(0, |it| it as usize))?;
    }
    write_totals(out, "BR", branches.iter().map(|it| it.hits))?;

    // Where rules share a line, a miss must still show.
    let mut lines = BTreeMap::new();
    for function in functions {
        for line in function.lines() {
            let hits = lines.entry(line).or_insert(function.hits);
            *hits = function.hits.min(*hits);
        }
    }
    lines.iter().try_for_each(|(line, hits)| writeln!(out, "DA:{line},{hits}"))?;
    write_totals(out, "L", lines.into_values())?;
    writeln!(out, "end_of_record")
}

/// How many were found, and how many of them hit.
fn write_totals(
    out: &mut dyn Write,
    prefix: &str,
    hits: impl ExactSizeIterator<Item = usize>,
) -> io::Result<()> {
    writeln!(out, "{prefix}F:{}", hits.len())?;
    writeln!(out, "{prefix}H:{}", hits.filter(|&hits| hits > 0).count())
}
