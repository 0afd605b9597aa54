//! Writes one rule. Its patterns generalise edges of sample graphs, so that they can match.

use fastrand::Rng;
use itertools::Itertools;
use ruleprobe::graph::{Edge, Term};

use super::vocabulary::{COUNTER, EMITTED, PREDICATES, Shape, Sort, TERMINALS, spell};
use super::{Dice, Language};

pub struct RuleWriter<'a> {
    rng: &'a mut Rng,
    language: Language,
    /// The edges of a sample that the rule does not match yet.
    sample: Vec<Edge>,
    /// Edges that may come to block the rule.
    other_sample: Vec<Edge>,
    variables: Vec<Variable>,
    conditions: Vec<String>,
    take: Vec<String>,
    keep: Vec<String>,
    make: Vec<String>,
}

#[derive(Clone)]
struct Variable {
    name: String,
    sort: Sort,
    /// Its term in the sample.
    example: Option<Term>,
}

impl<'a> RuleWriter<'a> {
    pub fn new(
        rng: &'a mut Rng,
        language: Language,
        [sample, other_sample]: [Vec<Edge>; 2],
    ) -> RuleWriter<'a> {
        let [conditions, take, keep, make] = Default::default();
        RuleWriter {
            rng,
            language,
            sample,
            other_sample,
            variables: Vec::new(),
            conditions,
            take,
            keep,
            make,
        }
    }

    /// A rule that replaces a nonterminal.
    pub fn production(
        mut self,
        (label, sorts): Shape,
        terminals: &[Shape],
        open: &[Shape],
    ) -> String {
        let terms = sorts.iter().map(|&sort| self.variable(sort, None)).collect_vec();
        self.take.push(spell(label, &terms));
        self.sample.retain(|edge| edge.label.name() != label);
        self.make_some(terminals, &[1, 1, 2]);
        if open.is_empty() {
            if self.is_rich(20) {
                self.keep = self.matched(&[1]);
            }
            return self.finish(&[0, 0, 0, 0, 0, 1]);
        }
        self.make_some(open, &[0, 1, 1, 2]);
        self.keep = self.matched(&[0, 0, 0, 1]);
        self.finish(&[0, 0, 1])
    }

    pub fn rewrite(mut self, labels: &[Shape], percent_taking_nothing: u32) -> String {
        let counter = self.sample.iter().position(|edge| edge.label.name() == COUNTER.0);
        let counter = counter.map(|it| self.sample.remove(it)).filter(|_| self.rng.percent(60));
        let takes = !self.rng.percent(percent_taking_nothing);
        if takes {
            let facts = self
                .sample
                .extract_if(.., |edge| PREDICATES.iter().any(|it| it.0 == edge.label.name()))
                .collect_vec();
            self.take = self.matched(&[1, 1, 2]);
            self.sample.extend(facts);
        }
        self.keep = self.matched(if takes { &[0, 0, 1, 1, 2] } else { &[0, 1, 1, 2] });
        counter.into_iter().for_each(|edge| self.pass_counter(&edge));
        self.maybe_compare();
        self.make_some(labels, if takes { &[0, 1, 1, 1, 2] } else { &[1, 1, 2] });
        if !takes && self.rng.percent(50) {
            return self.finish_firing_once();
        }
        self.finish(&[0, 0, 1, 1, 2])
    }

    /// What follows `unless` or `forbid`. Its new variables are its own.
    pub fn pattern(&mut self, sizes: &[usize]) -> Option<String> {
        let outer = (self.variables.clone(), std::mem::take(&mut self.conditions));
        let atoms = self.matched(sizes);
        self.maybe_compare();
        let pattern = format!("{}{}", atoms.join(", "), clause(" if", &self.conditions));
        (self.variables, self.conditions) = outer;
        (!atoms.is_empty()).then_some(pattern)
    }

    fn is_rich(&mut self, percent: u32) -> bool {
        self.language == Language::Whole && self.rng.percent(percent)
    }

    fn actions(&mut self) -> String {
        let mut actions = Vec::new();
        while self.is_rich(if actions.is_empty() { 45 } else { 25 }) {
            if self.rng.percent(30) {
                actions.extend(self.sweep());
                continue;
            }
            let sort = Sort::Node.mostly(self.rng);
            let Some(node) = self.known(|it| it.sort == sort, 100) else { break };
            let sort = Sort::Node.mostly(self.rng);
            let other = self.known(|it| it.sort == sort && it.name != node, 70);
            actions.push(
                other.map_or(
                    format!("{} {node}", self.rng.pick(&["drop", "drop", "delete"])),
                    |it| format!("merge {node} into {it}"),
                ),
            );
        }
        actions.join(" ")
    }

    /// A `remove` or a `relabel` that fits an edge of a sample.
    fn sweep(&mut self) -> Option<String> {
        let Edge { label, terms } = self.rng.choice(&self.other_sample)?.clone();
        let term =
            |term: &Term| self.known(|it| it.sort == Sort::of(*term), 50).unwrap_or("_".into());
        let edge = spell(label.name(), &terms.iter().map(term).collect_vec());
        let alike = TERMINALS.iter().filter(|it| it.1.len() == terms.len()).collect_vec();
        Some(match self.rng.choice(alike).filter(|_| self.rng.bool()) {
            Some((new, _)) => format!("relabel {edge} as {new}"),
            None => format!("remove {edge}"),
        })
    }

    fn finish(mut self, nac_counts: &[usize]) -> String {
        let mut clauses = vec![
            self.actions(),
            clause("take", &self.take),
            clause("keep", &self.keep),
            clause("where", &self.conditions),
            clause("make", &self.make),
        ];
        for _ in 0..self.rng.pick(nac_counts) {
            if self.sample.is_empty() || self.rng.percent(50) {
                self.sample = self.other_sample.clone();
            }
            let any = if self.is_rich(35) { "any " } else { "" };
            clauses.extend(self.pattern(&[1, 1, 2, 2, 3]).map(|it| format!("unless {any}{it}")));
        }
        clauses.iter().filter(|it| !it.is_empty()).join(" ")
    }

    /// Guards a rule by what it makes, which is how one that takes nothing lets its phase end.
    fn finish_firing_once(self) -> String {
        let is_computed = |atom: &&String| atom.matches('(').count() > 1;
        let guard = self.make.iter().find(|it| !is_computed(it)).map(|it| format!(" unless {it}"));
        self.finish(&[0, 0, 1]) + &guard.unwrap_or_default()
    }

    fn pass_counter(&mut self, counter: &Edge) {
        let place = self.matched_term(counter.terms[0]);
        let count = self.variable(Sort::Int, Some(counter.terms[1]));
        self.take.push(spell(COUNTER.0, &[place, count.clone()]));
        if self.rng.percent(30) {
            self.conditions.push(format!("{count} < {}", self.rng.pick(&[2, 3])));
        }
        let (next_place, payload) = (self.made_term(Sort::Node), self.made_term(Sort::Int));
        let stride = self.rng.pick(&[1, 1, 1, 1, 2, -1]);
        self.make.push(spell(COUNTER.0, &[next_place, format!("({count} + {stride})")]));
        self.make.push(spell(EMITTED.0, &[count, payload]));
    }

    fn matched(&mut self, counts: &[usize]) -> Vec<String> {
        let mut atoms = Vec::new();
        for _ in 0..self.rng.pick(counts).min(self.sample.len()) {
            let position = self.rng.pick(&(0..self.sample.len()).collect_vec());
            let Edge { label, terms } = self.sample.remove(position);
            let terms = terms.iter().map(|&term| self.matched_term(term)).collect_vec();
            atoms.push(spell(label.name(), &terms));
        }
        atoms
    }

    fn matched_term(&mut self, term: Term) -> String {
        let sort = Sort::of(term);
        let predecessor = term.as_int().and_then(|it| it.checked_sub(1)).map(Term::int);
        if let Some(same) = self.known(|it| it.example == Some(term), 70) {
            return same;
        }
        if let Some(before) = self.known(|it| it.example.is_some() && it.example == predecessor, 60)
        {
            let next = self.variable(sort, Some(term));
            self.conditions.push(format!("{next} == {before} + 1"));
            return next;
        }
        match self.known(|it| it.sort == sort, 12) {
            Some(unrelated) => unrelated,
            None if sort != Sort::Node && self.rng.percent(30) => term.to_string(),
            None if self.rng.percent(10) => "_".to_owned(),
            None => self.variable(sort, Some(term)),
        }
    }

    fn maybe_compare(&mut self) {
        if self.variables.is_empty() || self.rng.percent(65) {
            return;
        }
        let Variable { name, sort, .. } = self.rng.pick(&self.variables);
        let other = self.known(|it| it.sort == sort && it.name != name, 70);
        let equality = self.rng.pick(&["!=", "!=", "=="]);
        let relation = match (sort.mostly(self.rng), other) {
            (Sort::Node, None) => return,
            (Sort::Node | Sort::Str, Some(other)) => format!("{equality} {other}"),
            (sort, _) if self.rng.percent(20) => format!("in {}", sort.values(self.rng)),
            (Sort::Str, None) => format!("{equality} {}", Sort::Str.constant(self.rng)),
            (Sort::Int, other) => {
                let comparison = self.rng.pick(&["==", "!=", "<", "<=", ">", ">="]);
                format!("{comparison} {}", other.unwrap_or_else(|| self.integer(30)))
            }
        };
        let otherwise = self.is_rich(40).then(|| format!(" or {}", self.truth()));
        self.conditions.push(format!("{name} {relation}{}", otherwise.unwrap_or_default()));
    }

    /// A comparison in brackets.
    fn truth(&mut self) -> String {
        let sort = self.rng.pick(&[Sort::Node, Sort::Int, Sort::Str]);
        match [(); 2].map(|()| self.known(|it| it.sort == sort, 90)) {
            [Some(a), Some(b)] if a != b => format!("({a} {} {b})", self.rng.pick(&["==", "!="])),
            [Some(a), _] if sort == Sort::Str => format!("({a} in [true, \"a\", \"a0\"])"),
            _ => format!("({} < {})", self.integer(90), self.integer(20)),
        }
    }

    fn make_some(&mut self, labels: &[Shape], counts: &[usize]) {
        for _ in 0..self.rng.pick(counts) {
            let (label, sorts) = self.rng.pick(labels);
            let terms = sorts.iter().map(|&sort| self.made_term(sort)).collect_vec();
            let copies = if self.rng.percent(6) { 2 } else { 1 };
            self.make.extend(vec![spell(label, &terms); copies]);
        }
    }

    fn made_term(&mut self, sort: Sort) -> String {
        let sort = sort.mostly(self.rng);
        if sort != Sort::Node && self.is_rich(30) {
            return self.rich_value(sort);
        }
        match self.known(|it| it.sort == sort, if sort == Sort::Node { 65 } else { 35 }) {
            Some(known) => known,
            None if sort == Sort::Node => self.rng.pick(&["f", "f", "g"]).to_owned(),
            None if self.variables.len() < 4 && self.rng.percent(30) => {
                let chosen = self.variable(sort, None);
                let values = if self.is_rich(20) { "Bit" } else { sort.values(self.rng) };
                self.conditions.push(format!("{chosen} in {values}"));
                chosen
            }
            None if sort == Sort::Int => self.integer(70),
            None => sort.constant(self.rng).to_owned(),
        }
    }

    fn rich_value(&mut self, sort: Sort) -> String {
        match self.rng.u8(..6) {
            4 => format!("({} {} 0.5)", self.integer(60), self.rng.pick(&["+.", "*."])),
            5 => {
                let text = self.known(|it| it.sort == Sort::Str, 80).unwrap_or(r#""a""#.to_owned());
                format!("({}({text}))", if sort == Sort::Int { "length" } else { "upper" })
            }
            0 => self.truth(),
            1 if sort == Sort::Int => format!(
                "({} {} {})",
                self.integer(80),
                self.rng.pick(&["<<", ">>"]),
                self.integer(30)
            ),
            1 | 2 => {
                let left = self.known(|it| it.sort == Sort::Str, 60).unwrap_or(r#""a""#.to_owned());
                format!("({left} ++ {})", self.integer(50))
            }
            _ => {
                let first = self
                    .known(|it| it.sort == Sort::Int, 50)
                    .unwrap_or_else(|| self.variable(Sort::Int, None));
                let second = self.variable(Sort::Int, None);
                let table = self.rng.pick(&[
                    "[(0, 1), (1, 2)]",
                    "[(1, 1), (1, 0), (2, 3)]",
                    "[(0, true), (2, 0)]",
                ]);
                self.conditions.push(format!("({first}, {second}) in {table}"));
                second
            }
        }
    }

    /// Arithmetic is always in brackets.
    fn integer(&mut self, percent_computed: u32) -> String {
        let sort = Sort::Int.mostly(self.rng);
        let Some(left) = self.known(|it| it.sort == sort, percent_computed) else {
            return Sort::Int.constant(self.rng).to_owned();
        };
        let right = self.known(|it| it.sort == Sort::Int, 30).unwrap_or_else(|| self.integer(15));
        let operator = self.rng.pick(&["+", "+", "+", "-", "-", "*", "/", "%"]);
        let [left, right] = if self.rng.percent(25) { [right, left] } else { [left, right] };
        format!("({left} {operator} {right})")
    }

    /// With that chance, one of the variables that fit, if there is any.
    fn known(&mut self, fits: impl Fn(&Variable) -> bool, percent: u32) -> Option<String> {
        let fitting = self.variables.iter().filter(|it| fits(it)).collect_vec();
        (!fitting.is_empty() && self.rng.percent(percent))
            .then(|| self.rng.pick(&fitting).name.clone())
    }

    fn variable(&mut self, sort: Sort, example: Option<Term>) -> String {
        let name = format!("x{}", self.variables.len());
        self.variables.push(Variable { name: name.clone(), sort, example });
        name
    }
}

fn clause(keyword: &str, items: &[String]) -> String {
    if items.is_empty() { String::new() } else { format!("{keyword} {}", items.join(", ")) }
}
