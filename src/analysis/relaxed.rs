//! A grammar in the core language that can do all that another does, for proofs and plans.
//!
//! *Shadow* rules, which never have to fire, stand for actions and predicates. An action leaves a
//! token, by which shadows take or move one edge at a time. Each case of a predicate makes its
//! head as an edge, and another shadow forgets it. Every run has a twin here: it derives all that
//! holds before each step, and afterwards forgets that and works the tokens off. So what is
//! infeasible here is infeasible. The rules keep their numbers, and the shadows follow them.

use itertools::{Itertools, iproduct};

use super::sharing::Sharing;
use crate::grammar::{
    Action, Atom, Clause, Expr, Goal, Grammar, Pattern, Purpose, Rule, RuleId, Var,
};
use crate::graph::{Label, Term};

/// `None` for a grammar that has no action and calls no predicate.
pub fn relaxed(grammar: &Grammar) -> Option<Grammar> {
    if grammar.is_local_up_to(grammar.last_level()) {
        return None;
    }
    let mut relaxed = Grammar { predicates: Default::default(), ..grammar.clone() };
    relaxed.rules.iter_mut().chain(&mut relaxed.forbidden).for_each(|rule| *rule = lowered(rule));
    let mut waiting = Vec::new();
    for (level, rules) in grammar.levels.iter().enumerate() {
        let rules = &grammar.rules[rules.rules.clone()];
        relaxed.rules.extend(for_predicates(
            grammar,
            level,
            rules.iter().chain(grammar.forbidden.iter().filter(|_| level == 0)),
        ));
        let actions = rules.iter().flat_map(|rule| iproduct!([rule], &rule.actions));
        for (rule, action) in actions.unique_by(|(_, action)| token(action)) {
            let shadows = Shadows { like: rule, token: token(action) };
            relaxed.rules.push(shadows.ending());
            if let Some(shadow) = shadows.fitting(action) {
                relaxed.rules.push(shadow);
                continue;
            }
            // The first of two merges may rename what the second names.
            let has_chain = rules
                .iter()
                .any(|it| it.actions.iter().filter(|it| token(it) == shadows.token).count() > 1);
            let labels = grammar
                .labels()
                .chain((has_chain && shadows.token.arity() == 2).then_some(shadows.token))
                .unique();
            waiting.extend(labels.flat_map(|label| shadows.working(grammar, action, label)));
        }
    }
    // Most labels can never be on the node of a token, and shadows for them would blur the rest.
    while !waiting.is_empty() {
        let (sharing, count) = (Sharing::new(&relaxed), relaxed.rules.len());
        let can_fire = |(rule, position): &mut (Rule, usize)| {
            sharing.allows(rule.level, (rule.keep()[0].label, 0), (rule.take()[0].label, *position))
        };
        relaxed.rules.extend(waiting.extract_if(.., can_fire).map(|(rule, _)| rule));
        if relaxed.rules.len() == count {
            break;
        }
    }
    Some(relaxed)
}

/// No label of a grammar is named so, unless its writer goes out of their way.
fn token(action: &Action) -> Label {
    let labels = action.atoms().map(|atom| format!(" {}", atom.label));
    let open = action.atoms().take(1).flat_map(|it| it.terms.iter().positions(is_open));
    let shape = labels.chain(open.map(|at| format!(" {at}"))).join("");
    Label::new(&format!("<{}{shape}>", action.keyword()), token_terms(action).len())
}

fn token_terms(action: &Action) -> Vec<Expr> {
    let given = action.atoms().take(1).flat_map(|it| &it.terms).filter(|it| !is_open(it));
    action.variables().map(|&var| Expr::Var(var)).chain(given.cloned()).collect()
}

fn is_open(term: &Expr) -> bool {
    *term == Expr::Value(Term::ANY)
}

/// Each node that a relaxed rule merges away, with the one that stays.
pub fn merges_of(rule: &Rule) -> impl Iterator<Item = [Var; 2]> {
    let (label, is_real) = (token(&Action::Merge(0, 0)), rule.purpose != Purpose::Shadow);
    let tokens = rule.make.iter().filter(move |it| is_real && it.label == label);
    tokens.filter_map(|it| it.variables().collect_array())
}

fn lowered(original: &Rule) -> Rule {
    let mut rule = Rule { actions: Vec::new(), ..original.clone() };
    let called = rule.left.calls.iter().flat_map(Atom::variables).map(|var| var + 1);
    rule.chosen.start = called.fold(rule.chosen.start, usize::max);
    for pattern in rule.nacs.iter_mut().chain([&mut rule.left]) {
        pattern.atoms.append(&mut pattern.calls);
    }
    let left = |it| Atom { terms: token_terms(it), ..atom(original, token(it), []) };
    rule.make.extend(original.actions.iter().map(left));
    rule
}

fn atom(rule: &Rule, label: Label, variables: impl IntoIterator<Item = usize>) -> Atom {
    Atom { label, terms: variables.into_iter().map(Expr::Var).collect(), span: rule.span.clone() }
}

fn for_predicates<'a>(
    grammar: &Grammar,
    level: usize,
    callers: impl Iterator<Item = &'a Rule>,
) -> Vec<Rule> {
    let labels =
        callers.flat_map(|rule| grammar.predicates.sights(rule)).map(|it| it.label).unique();
    let of_label = |label: Label| {
        let cases = grammar.predicates.cases_of(label).map(|case| Rule {
            level,
            purpose: Purpose::Shadow,
            ..lowered(case)
        });
        let mut rules = cases.collect_vec();
        rules.extend(rules.first().map(|like| Shadows { like, token: label }.ending()));
        rules
    };
    labels.flat_map(of_label).collect()
}

/// Makes the shadows for one token, at the level of a rule.
struct Shadows<'a> {
    like: &'a Rule,
    token: Label,
}

impl Shadows<'_> {
    fn ending(&self) -> Rule {
        self.rule(vec![atom(self.like, self.token, 0..self.token.arity())], Vec::new())
    }

    /// The one that takes an edge which fits the action's atom, if it has one.
    fn fitting(&self, action: &Action) -> Option<Rule> {
        let old = action.atoms().next()?;
        let token = atom(self.like, self.token, old.terms.iter().positions(|it| !is_open(it)));
        let mut edges = action.atoms().map(|it| atom(self.like, it.label, 0..it.terms.len()));
        Some(self.rule(vec![edges.next()?, token], edges.collect()))
    }

    /// Those that take an edge of the label, each with the position of the token's node in it.
    fn working(&self, grammar: &Grammar, action: &Action, label: Label) -> Vec<(Rule, usize)> {
        let (arity, like) = (label.arity(), self.like);
        let at = |position: usize| {
            let token =
                atom(like, self.token, [position, arity].into_iter().take(self.token.arity()));
            let is_marker = grammar.node_markers.contains(&label);
            let make = match action {
                Action::Drop(_) => grammar
                    .declarations
                    .owned(label)
                    .map(|it| atom(like, self.token, [it]))
                    .collect(),
                Action::Merge(..) if !is_marker => vec![atom(
                    like,
                    label,
                    (0..arity).map(|it| if it == position { arity } else { it }),
                )],
                _ => Vec::new(),
            };
            (self.rule(vec![atom(like, label, 0..arity), token], make), position)
        };
        (0..arity).take(if matches!(action, Action::Drop(_)) { 1 } else { arity }).map(at).collect()
    }

    /// It takes the first of the atoms.
    fn rule(&self, atoms: Vec<Atom>, make: Vec<Atom>) -> Rule {
        let count = atoms.iter().flat_map(Atom::variables).max().map_or(0, |last| last + 1);
        Rule {
            name: self.token.name().to_owned(),
            is_name_a_phrase: true,
            purpose: Purpose::Shadow,
            rank: 0,
            cost: 1,
            left: Pattern { atoms, ..Pattern::default() },
            taken: 1,
            make,
            actions: Vec::new(),
            nacs: Vec::new(),
            variables: vec!["_".to_owned(); count],
            chosen: count..count,
            fresh: count..count,
            ..self.like.clone()
        }
    }
}

/// A grammar beside its relaxed form, or beside itself if it has none.
#[derive(Clone, Copy)]
pub struct Twins<'a> {
    pub real: &'a Grammar,
    pub relaxed: &'a Grammar,
}

impl Twins<'_> {
    /// The shadows that work off some actions of the rule.
    fn workers(
        &self,
        rule: RuleId,
        is_wanted: impl Fn(&Action) -> bool,
    ) -> impl Iterator<Item = &Rule> {
        let (rule, shadows) = (&self.real[rule], &self.relaxed.rules[self.real.rules.len()..]);
        let tokens = rule.actions.iter().filter(|it| is_wanted(it)).map(token).collect_vec();
        let shadows = if tokens.is_empty() { &[] } else { shadows };
        let serves = move |it: &&Rule| {
            it.level == rule.level && it.keep().iter().any(|it| tokens.contains(&it.label))
        };
        shadows.iter().filter(serves)
    }

    /// The labels whose edges the rule's actions may take.
    fn touched(&self, rule: RuleId) -> impl Iterator<Item = Label> {
        self.workers(rule, |_| true).map(|shadow| shadow.take()[0].label)
    }

    fn moved(&self, rule: RuleId) -> impl Iterator<Item = Label> {
        let moves = |action: &Action| matches!(action, Action::Merge(..) | Action::Relabel(..));
        self.workers(rule, moves).flat_map(|shadow| &shadow.make).map(|atom| atom.label)
    }

    /// Whether the first rule may feed the second with an edge that it has moved.
    pub fn may_feed_by_moving(&self, a: RuleId, b: RuleId) -> bool {
        self.moved(a).any(|label| self.real[b].left.atoms.iter().any(|atom| atom.label == label))
    }

    /// Whether the first rule may disable the second through an action or a predicate.
    pub fn may_disable_from_afar(&self, a: RuleId, b: RuleId) -> bool {
        let (culprit, victim) = (&self.real[a], &self.real[b]);
        if culprit.actions.is_empty() && victim.is_local() {
            return false;
        }
        let sights = self.real.predicates.sights(victim);
        let sees = |label, helps| sights.iter().any(|it| it.label == label && it.helps == helps);
        let has = |pattern: &Pattern, label| pattern.atoms.iter().any(|atom| atom.label == label);
        let mut made = culprit.make.iter().map(|atom| atom.label);
        let is_feared = |label| sees(label, false) || victim.nacs.iter().any(|nac| has(nac, label));
        culprit.take().iter().any(|atom| sees(atom.label, true))
            || made.any(|label| sees(label, false))
            || self.touched(a).any(|label| sees(label, true) || has(&victim.left, label))
            || self.moved(a).any(is_feared)
    }

    /// One that the twin of each test for the goal meets.
    pub fn weakened(&self, goal: &Goal) -> Goal {
        let is_moved = |(&a, &b): (&RuleId, &RuleId)| self.may_feed_by_moving(a, b);
        let weaken = |clause: &Clause| match *clause {
            Clause::Feeds(ref chain) if chain.iter().tuple_windows().any(is_moved) => {
                let link = |(&a, &b)| {
                    if is_moved((&a, &b)) {
                        Clause::Reaches(a, b)
                    } else {
                        Clause::Feeds(vec![a, b])
                    }
                };
                chain.iter().tuple_windows().map(link).collect()
            }
            _ => vec![self.without_far_conflict(clause)],
        };
        Goal { clauses: goal.clauses.iter().flat_map(weaken).collect(), ..goal.clone() }
    }

    /// One that it implies, and that no action or predicate helps to meet by disabling a match.
    pub fn without_far_conflict(&self, clause: &Clause) -> Clause {
        match *clause {
            Clause::Disables(a, b) if self.may_disable_from_afar(a, b) => Clause::fires(a),
            _ => clause.clone(),
        }
    }
}
