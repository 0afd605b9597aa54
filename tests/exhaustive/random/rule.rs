//! Writes one rule. Its patterns generalise edges of sample graphs, so that they can match.

use fastrand::Rng;
use itertools::Itertools;
use ruleprobe::graph::{Edge, Term};

use super::Dice;
use super::vocabulary::{COUNTER, EMITTED, Shape, Sort, spell};

pub struct RuleWriter<'a> {
    rng: &'a mut Rng,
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
    pub fn new(rng: &'a mut Rng, [sample, other_sample]: [Vec<Edge>; 2]) -> RuleWriter<'a> {
        let [conditions, take, keep, make] = Default::default();
        RuleWriter {
            rng,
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
            self.take = self.matched(&[1, 1, 2]);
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

    fn finish(mut self, nac_counts: &[usize]) -> String {
        let mut clauses = vec![
            clause("take", &self.take),
            clause("keep", &self.keep),
            clause("where", &self.conditions),
            clause("make", &self.make),
        ];
        for _ in 0..self.rng.pick(nac_counts) {
            if self.sample.is_empty() || self.rng.percent(50) {
                self.sample = self.other_sample.clone();
            }
            clauses.extend(self.pattern(&[1, 1, 2, 2, 3]).map(|it| format!("unless {it}")));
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
        self.conditions.push(format!("{name} {relation}"));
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
        match self.known(|it| it.sort == sort, if sort == Sort::Node { 65 } else { 35 }) {
            Some(known) => known,
            None if sort == Sort::Node => self.rng.pick(&["f", "f", "g"]).to_owned(),
            None if self.variables.len() < 4 && self.rng.percent(30) => {
                let chosen = self.variable(sort, None);
                self.conditions.push(format!("{chosen} in {}", sort.values(self.rng)));
                chosen
            }
            None if sort == Sort::Int => self.integer(70),
            None => sort.constant(self.rng).to_owned(),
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
