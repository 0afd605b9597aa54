//! Parses rules, and the cases of predicates.

use itertools::Itertools;

use super::lexer::{Cursor, Parsed, Token};
use crate::diagnostic::Diagnostic;
use crate::grammar::draft::{Atom, Name, Pattern, Rule};
use crate::grammar::{Action, Condition, Purpose};
use crate::graph::{Term, Terms, spell_name};

pub const CLAUSES: [&str; 11] = [
    "take", "keep", "make", "where", "unless", "drop", "delete", "merge", "remove", "relabel", "}",
];
pub const IN_A_BLOCK: [&str; 7] = ["rule", "helper", "dead", "probe", "group", "eliminates", "}"];
const CLAUSES_OF_A_CASE: [&str; 4] = ["keep", "where", "unless", "}"];
const MAX_ROWS: usize = 10_000;
const MAX_COST: i64 = 1_000_000;

impl Cursor {
    pub fn at_rule(&self) -> bool {
        match self.text() {
            "rule" => ["{", "for", "cost"].contains(&self.peek(2).1),
            "helper" | "dead" | "probe" => self.peek(1).1 == "rule",
            _ => false,
        }
    }

    /// One rule, or one for each row that its `for` names.
    pub fn rule(&mut self, generates: bool) -> Parsed<Vec<Rule>> {
        let start = self.position();
        let purposes =
            [("helper", Purpose::Helper), ("dead", Purpose::Dead), ("probe", Purpose::Probe)];
        let purpose = purposes.into_iter().find(|(word, _)| self.accept(word)).map(|it| it.1);
        if !self.accept("rule") {
            let error = match purpose {
                Some(_) => self.expected("`rule`"),
                None => self.expected_one_of(&["rule", "}"]),
            };
            return Err(error.suggest(self.text(), IN_A_BLOCK).into());
        }
        let mut rule = Rule::empty(self.name("the name of the rule")?);
        rule.purpose = purpose.unwrap_or_default();
        let rows = self.accept("for").then(|| self.membership()).transpose()?;
        if self.text() == "cost" {
            rule.cost = self.cost(generates)?;
        }
        if self.text() == "for" && rows.is_none() {
            return Err(self.error("`for` comes before `cost`"));
        }
        if rule.purpose == Purpose::Probe {
            self.body(&mut rule, &CLAUSES_OF_A_CASE)?;
            rule = rule.into_probe();
        } else {
            self.body(&mut rule, &CLAUSES)?;
        }
        rule.extent = self.span_since(start);
        match rows {
            Some(rows) => for_each_row(&rule, &rows),
            None => Ok(vec![rule]),
        }
    }

    fn cost(&mut self, generates: bool) -> Parsed<usize> {
        if !generates {
            return Err(self.error("only a generating rule has a cost"));
        }
        self.advance();
        let (span, cost) = (self.span(), self.integer()?);
        match (1..=MAX_COST).contains(&cost) {
            true => Ok(cost as usize),
            false => {
                Err(Diagnostic::error(&span, format!("a cost runs from 1 to {MAX_COST}")).into())
            }
        }
    }

    /// After `predicate`.
    pub fn case(&mut self) -> Parsed<Rule> {
        let mut rule = Rule::case(self.atom()?);
        self.body(&mut rule, &CLAUSES_OF_A_CASE).map(|()| rule)
    }

    fn body(&mut self, rule: &mut Rule, clauses: &[&str]) -> Parsed<()> {
        self.expect("{")?;
        loop {
            match clauses.iter().copied().find(|word| self.accept(word)) {
                Some("take") => rule.take.extend(self.atoms()?),
                Some("keep") => rule.keep.extend(self.atoms()?),
                Some("make") => rule.make.extend(self.atoms()?),
                Some("where") => rule.conditions.extend(self.conditions()?),
                Some("unless") => rule.nacs.push(self.nac()?),
                Some("drop") => {
                    rule.actions.extend(self.several(|it| it.variable().map(Action::Drop))?)
                }
                Some("delete") => {
                    rule.actions.extend(self.several(|it| it.variable().map(Action::Delete))?)
                }
                Some("merge") => rule.actions.extend(self.several(Cursor::merger)?),
                Some("remove") => {
                    rule.actions.extend(self.atoms()?.into_iter().map(Action::Remove))
                }
                Some("relabel") => rule.actions.extend(self.several(Cursor::relabelling)?),
                Some(_) => return Ok(()),
                None => return Err(self.expected_one_of(clauses)),
            }
        }
    }

    fn relabelling(&mut self) -> Parsed<Action<Name, Atom>> {
        let old = self.atom()?;
        self.expect("as")?;
        let new = Atom { label: self.name("a label")?, terms: old.terms.clone() };
        Ok(Action::Relabel(old, new))
    }

    fn merger(&mut self) -> Parsed<Action<Name, Atom>> {
        let node = self.variable()?;
        self.expect("into")?;
        Ok(Action::Merge(node, self.variable()?))
    }

    fn nac(&mut self) -> Parsed<Pattern> {
        // `any` may also be a label.
        let (next, text) = self.peek(1);
        let is_clause = CLAUSES.contains(&text) && self.peek(2).1 != "(";
        let is_label = matches!(next, Token::Word | Token::String) && text != "if" && !is_clause;
        let overlaps = is_label && self.accept("any");
        Ok(Pattern { overlaps, ..self.pattern()? })
    }
}

/// The name of the rule that stands for one row.
pub fn name_of_row(rule: &str, row: &[Term]) -> String {
    format!("{}({})", spell_name(rule), row.iter().format(", "))
}

fn for_each_row(rule: &Rule, membership: &Condition<Name>) -> Parsed<Vec<Rule>> {
    let rows = match membership {
        Condition::Row(_, table) => table.rows.clone(),
        _ => {
            let values = membership.memberships().flat_map(|(_, values)| values.iter());
            values.take(MAX_ROWS + 1).map(|it| Terms::from([it])).collect()
        }
    };
    if rows.is_empty() {
        return Err(Diagnostic::error(&rule.name.span, "the range after `for` is empty").into());
    } else if rows.len() > MAX_ROWS {
        let error =
            Diagnostic::error(&rule.name.span, format!("`for` may have {MAX_ROWS} rows at most"));
        return Err(error.help("with `where` in its place, this is one rule").into());
    }
    if let Some(name) =
        membership.variables().duplicates_by(|name| &name.text).find(|it| it.text != "_")
    {
        return Err(
            Diagnostic::error(&name.span, format!("`{}` names two columns", name.text)).into()
        );
    }
    let of_row = |row: Terms| {
        let mut own = Rule { is_name_a_phrase: true, ..rule.clone() };
        own.name.text = name_of_row(&rule.name.text, &row);
        let named = membership.variables().zip(row).filter(|(name, _)| name.text != "_");
        named.for_each(|(name, value)| own.fix(&name.text, value));
        own
    };
    Ok(rows.into_iter().map(of_row).collect())
}
