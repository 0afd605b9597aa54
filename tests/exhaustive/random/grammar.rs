//! Writes a grammar rule by rule. Each is modelled on a graph that the earlier ones can lead to.

use fastrand::Rng;
use itertools::Itertools;
use ruleprobe::graph::Edge;
use ruleprobe::language::parse_grammar;

use super::rule::RuleWriter;
use super::vocabulary::{COUNTER, NONTERMINALS, Shape, Sort, TERMINALS, spell};
use super::walk::random_walk;
use super::{Dice, Language, extras};
use crate::case::grammar_of;
use crate::reference::facts;

const WALKS_FOR_A_SAMPLE: usize = 6;

pub fn random_grammar(rng: &mut Rng, language: Language) -> String {
    let mut some = |shapes: &[Shape], counts| {
        (0..rng.pick(counts)).map(|_| rng.pick(shapes)).unique_by(|shape| shape.0).collect_vec()
    };
    let (mut terminals, nonterminals) =
        (some(&TERMINALS, &[3, 4, 5]), some(&NONTERMINALS, &[0, 1, 1, 2]));
    let mut text = String::new();
    if language == Language::Whole {
        terminals.insert(0, rng.pick(&TERMINALS[4..6]));
        text += &extras::declarations(rng);
        if rng.percent(65) {
            text += &extras::predicates(rng, &terminals);
        }
    }
    let mut writer = GrammarWriter { rng, language, terminals, nonterminals, text, rules: 0 };
    writer.starts();
    writer.generator();
    for level in 1..=writer.rng.pick(&[0, 1, 1, 1, 2, 2, 2, 3]) {
        writer.phase(level);
    }
    writer.text
}

struct GrammarWriter<'a> {
    rng: &'a mut Rng,
    language: Language,
    terminals: Vec<Shape>,
    nonterminals: Vec<Shape>,
    /// A whole grammar at all times.
    text: String,
    rules: usize,
}

impl GrammarWriter<'_> {
    fn starts(&mut self) {
        let names: &[&str] = if self.rng.percent(15) { &["a ", "b "] } else { &[""] };
        let counter = self.rng.percent(30).then_some(COUNTER);
        for name in names {
            let mut shapes = self.nonterminals.iter().copied().chain(counter).collect_vec();
            for _ in 0..self.rng.pick(&[0, 1, 1, 2, 3]) {
                shapes.push(self.rng.pick(&self.terminals));
            }
            let edge = |(label, sorts): Shape| {
                let terms = sorts.iter().map(|sort| sort.constant(self.rng).to_owned());
                spell(label, &terms.collect_vec())
            };
            self.text +=
                &format!("start {name}{{ {} }}\n", shapes.into_iter().map(edge).join(", "));
        }
        for (label, _) in &self.nonterminals {
            self.text += &format!("nonterminal {label}\n");
        }
    }

    fn generator(&mut self) {
        self.text += "generate {\n}\n";
        let (terminals, nonterminals) = (self.terminals.clone(), self.nonterminals.clone());
        for &nonterminal in &nonterminals {
            self.add_rule(0, |rule| rule.production(nonterminal, &terminals, &[]));
        }
        for _ in 0..self.rng.pick(&[2, 2, 3]) {
            match self.rng.choice(&nonterminals).filter(|_| self.rng.percent(60)) {
                Some(&it) => {
                    self.add_rule(0, |rule| rule.production(it, &terminals, &nonterminals))
                }
                None => self.add_rule(0, |rule| rule.rewrite(&terminals, 45)),
            }
        }
        if self.rng.percent(25) {
            let samples = [(); 2].map(|()| self.sample(0));
            if let Some(pattern) =
                RuleWriter::new(self.rng, self.language, samples).pattern(&[2, 2, 3])
            {
                self.insert(self.text.len(), &format!("forbid {pattern}\n"));
            }
        }
    }

    fn phase(&mut self, level: usize) {
        let kind =
            self.rng.pick(&["", "", "", "ordered ", "ordered ", "partial ", "ordered partial "]);
        let kind = if self.is_rich(15) { "looped " } else { kind };
        self.text += &format!("phase p{level} {kind}{{\n}}\n");
        self.terminals.push(self.rng.pick(&TERMINALS));
        let mut labels = self.terminals.clone();
        // A nonterminal is an ordinary label to a phase.
        labels.extend(self.nonterminals.first().filter(|_| self.rng.percent(10)));
        for _ in 0..self.rng.pick(&[1, 2, 2, 3, 3]) {
            self.add_rule(level, |rule| rule.rewrite(&labels, 12));
        }
        if kind.contains("ed ") && self.is_rich(50) {
            self.group_last_rules();
        }
        if self.is_rich(40) {
            let (label, sorts) = self.rng.pick(&labels);
            let edge = if sorts.last() == Some(&Sort::Int) && self.rng.bool() {
                format!("{label}({}1)", "_, ".repeat(sorts.len() - 1))
            } else {
                label.to_owned()
            };
            self.add_line(&format!("eliminates {edge}"));
        }
    }

    fn group_last_rules(&mut self) {
        let lines = self.text.lines().collect_vec();
        if let [before @ .., first, second, "}"] = &lines[..]
            && [first, second].iter().all(|it| it.contains("rule "))
        {
            self.text = format!("{}\ngroup {{\n{first}\n{second}\n}}\n}}\n", before.join("\n"));
        }
    }

    fn is_rich(&mut self, percent: u32) -> bool {
        self.language == Language::Whole && self.rng.percent(percent)
    }

    fn add_line(&mut self, line: &str) {
        self.insert(self.text.len() - "}\n".len(), &format!("  {line}\n"));
    }

    /// Declarations refuse a rule that uses one variable as two kinds, so that is left out.
    fn insert(&mut self, at: usize, part: &str) {
        self.text.insert_str(at, part);
        if self.language == Language::Whole && parse_grammar(&self.text).is_err() {
            self.text.replace_range(at..at + part.len(), "");
        }
    }

    /// Adds it to the block with which the text ends.
    fn add_rule(&mut self, level: usize, write: impl FnOnce(RuleWriter) -> String) {
        let samples = [(); 2].map(|()| self.sample(level));
        let is_empty = self.rng.percent(2);
        let body = if is_empty {
            String::new()
        } else {
            write(RuleWriter::new(self.rng, self.language, samples))
        };
        self.rules += 1;
        let purpose = if self.is_rich(15) { self.rng.pick(&["helper ", "dead "]) } else { "" };
        let cost = if level == 0 && self.is_rich(30) {
            self.rng.pick(&[" cost 2", " cost 5"])
        } else {
            ""
        };
        self.add_line(&format!("{purpose}rule r{}{cost} {{ {body} }}", self.rules));
    }

    /// A graph that a random walk meets at the level, or else as near to it as any comes, with its facts.
    fn sample(&mut self, level: usize) -> Vec<Edge> {
        let grammar = grammar_of(&self.text);
        let walks = (0..WALKS_FOR_A_SAMPLE).flat_map(|_| random_walk(self.rng, &grammar));
        let level = if level == 0 { 0 } else { grammar.last_level() };
        let met = walks.filter(|state| state.level <= level).collect_vec().into_iter();
        let edges = self.rng.pick(&met.max_set_by_key(|state| state.level)).edges;
        [facts(&grammar, &edges), edges].concat()
    }
}
