//! One plan, changed in place and changed back.

use std::ops::Range;

use bitvec::vec::BitVec;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::cause::{Cause, Refined};
use super::classes::{self, Classes, Unknown, Value};
use super::demands::Demand;
use super::flaws::Branching;
use super::needs::{Guide, Outlook};
use super::search::Problem;
use super::threats::{Standing, Threat};
use crate::analysis::{Cost, step_cost};
use crate::grammar::{Atom, Condition, Expr, Rule, RuleId, Var};
use crate::graph::{ByLabel, Label, Term, Terms};
use crate::rewrite::Rulebook;

pub type StepId = usize;
pub type NeedId = usize;
/// The edges of the start graph come first.
pub type PlaceId = u32;

/// Twice the level for a time within it, and one more for the time when it has ended.
pub type Stage = usize;

pub struct Plan<'p> {
    pub problem: &'p Problem<'p>,
    pub book: &'p Rulebook<'p>,
    pub guide: Guide<'p>,
    pub classes: Classes<'p>,
    /// By unknown.
    pub owners: Vec<StepId>,
    pub steps: Vec<Step>,
    pub needs: Vec<Need<'p>>,
    pub places: Vec<Place>,
    pub threats: IndexMap<Threat, Standing, FxBuildHasher>,
    pub needs_by_label: ByLabel<Vec<NeedId>>,
    pub places_by_label: ByLabel<Vec<PlaceId>>,
    /// The steps that an edge of each label may block, with the NAC and its atom.
    pub fears: ByLabel<Vec<(StepId, usize, &'p Atom)>>,
    /// Pairs of needs that one place must meet.
    pub twins: Vec<(NeedId, NeedId)>,
    pub branching: Branching,
    pub totals: Totals,
    /// The steps about which more is known since threats were last looked for.
    pub touched: Vec<StepId>,
    /// The places that have gained a user since then.
    pub used: Vec<PlaceId>,
    pub work: std::cell::Cell<usize>,
    pub trail: Vec<Undo<'p>>,
    pub visited: std::cell::RefCell<BitVec>,
}

#[derive(Clone, Copy)]
pub struct Totals {
    /// Of the steps so far, and of choices that are frowned upon.
    pub cost: Cost,
    /// The estimate for the open needs.
    pub outstanding: Cost,
    /// No test that holds this plan is smaller.
    pub size: usize,
    pub translating: usize,
    pub demand: Demand,
    /// Whether the plan settles even what the solver is usually left to complete.
    pub is_thorough: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Fire,
    /// The match is there and applies, or applies but for this NAC, which holds.
    Watch(Option<usize>),
    /// The match is there and this NAC holds.
    Excuse(usize),
}

pub struct Step {
    pub rule: RuleId,
    pub role: Role,
    pub stage: Stage,
    /// How many refinements lie between it and the goal.
    pub depth: usize,
    pub first_unknown: Unknown,
    /// The left side's atoms, then those of the NAC that its role names.
    pub needs: Range<NeedId>,
    pub places: Range<PlaceId>,
    /// The steps of the same stage that are known to follow directly.
    pub followers: SmallVec<StepId, 4>,
    pub leaders: usize,
    /// Whether its conditions are all known to hold.
    pub is_settled: bool,
}

pub struct Need<'p> {
    pub step: StepId,
    pub label: Label,
    pub terms: Terms,
    pub takes: bool,
    pub place: Option<PlaceId>,
    pub outlook: Outlook<'p>,
}

pub struct Place {
    pub producer: Option<StepId>,
    pub label: Label,
    pub terms: Terms,
    pub taker: Option<StepId>,
    pub readers: SmallVec<StepId, 2>,
}

pub enum Undo<'p> {
    Step,
    Link(NeedId),
    Order(StepId),
    Outlook(NeedId, Outlook<'p>),
    Settled(StepId),
    Twin,
    Threat,
    Standing(usize, Standing),
}

#[derive(Clone, Copy)]
pub struct Mark {
    trail: usize,
    classes: classes::Mark,
    totals: Totals,
}

impl Role {
    pub fn held_nac(self) -> Option<usize> {
        match self {
            Role::Fire => None,
            Role::Watch(nac) => nac,
            Role::Excuse(nac) => Some(nac),
        }
    }

    pub fn obeys(self, nac: usize) -> bool {
        !matches!(self, Role::Excuse(_)) && self.held_nac() != Some(nac)
    }
}

impl<'p> Plan<'p> {
    /// The plan that holds the start graph and no step.
    pub fn new(problem: &'p Problem<'p>, size: usize) -> Plan<'p> {
        let (demand, is_thorough) = (Demand::None, false);
        let mut plan = Plan {
            problem,
            book: problem.analysis.book,
            guide: Guide::new(problem),
            classes: Classes::default(),
            owners: Vec::new(),
            steps: Vec::new(),
            needs: Vec::new(),
            places: Vec::new(),
            threats: IndexMap::default(),
            needs_by_label: ByLabel::default(),
            places_by_label: ByLabel::default(),
            fears: ByLabel::default(),
            twins: Vec::new(),
            branching: Branching::default(),
            totals: Totals { cost: 0, outstanding: 0, size, translating: 0, demand, is_thorough },
            touched: Vec::new(),
            used: Vec::new(),
            work: 0.into(),
            trail: Vec::new(),
            visited: Default::default(),
        };
        for edge in &problem.start_graph().edges {
            plan.used.push(plan.places.len() as PlaceId);
            plan.add_place(None, edge.label, edge.terms.clone());
        }
        plan
    }

    pub fn mark(&self) -> Mark {
        Mark { trail: self.trail.len(), classes: self.classes.mark(), totals: self.totals }
    }

    pub fn undo(&mut self, mark: Mark) {
        while self.trail.len() > mark.trail {
            match self.trail.pop().expect("the trail is longer than the mark") {
                Undo::Step => self.remove_last_step(),
                Undo::Link(need) => self.unlink(need),
                Undo::Order(first) => {
                    let second = self.steps[first].followers.pop().expect("it was ordered");
                    self.steps[second].leaders -= 1;
                }
                Undo::Outlook(need, outlook) => self.needs[need].outlook = outlook,
                Undo::Settled(step) => self.steps[step].is_settled = false,
                Undo::Twin => _ = self.twins.pop(),
                Undo::Threat => _ = self.threats.pop(),
                Undo::Standing(threat, standing) => self.threats[threat] = standing,
            }
        }
        self.classes.undo(mark.classes);
        self.owners.truncate(self.classes.count() as usize);
        self.totals = mark.totals;
        self.touched.clear();
        self.used.clear();
    }

    pub fn charge(&self, work: usize) {
        self.work.set(self.work.get() + work);
    }

    pub fn add_step(
        &mut self,
        id: RuleId,
        role: Role,
        stage: Stage,
        depth: usize,
    ) -> Refined<StepId> {
        let (rule, schema) = (&self.book[id].rule, self.problem.schemas.of(id));
        if role == Role::Fire {
            self.pay_for(id)?;
        }
        let (step, first_unknown) = (self.steps.len(), self.classes.count());
        for var in 0..schema.variables {
            let node = self.problem.start_graph().nodes.len() as u32 + self.classes.count();
            self.classes.add(rule.fresh.contains(&var).then(|| Term::node(node)));
            self.owners.push(step);
        }
        let terms = |atom: &Atom| atom.terms.iter().map(|it| slot(it, first_unknown)).collect();
        let (first_need, first_place) = (self.needs.len(), self.places.len() as PlaceId);
        let held = role.held_nac().into_iter().flat_map(|nac| &schema.nacs[nac].atoms);
        for (at, atom) in rule.left.atoms.iter().chain(held).enumerate() {
            let (label, takes) = (atom.label, role == Role::Fire && at < rule.taken);
            self.needs_by_label[label].push(self.needs.len());
            let outlook = Outlook::default();
            self.needs.push(Need { step, label, terms: terms(atom), takes, place: None, outlook });
        }
        for atom in schema.make.iter().filter(|_| role == Role::Fire) {
            self.add_place(Some(step), atom.label, terms(atom));
        }
        for (nac, atom) in feared(rule, role) {
            self.fears[atom.label].push((step, nac, atom));
        }
        self.steps.push(Step {
            rule: id,
            role,
            stage,
            depth,
            first_unknown,
            needs: first_need..self.needs.len(),
            places: first_place..self.places.len() as PlaceId,
            followers: SmallVec::new(),
            leaders: 0,
            is_settled: false,
        });
        self.trail.push(Undo::Step);
        self.touched.push(step);
        self.charge(15 + schema.variables);
        Ok(step)
    }

    pub fn add_firing(&mut self, rule: RuleId, depth: usize) -> Refined<StepId> {
        self.add_step(rule, Role::Fire, 2 * self.book[rule].rule.level, depth)
    }

    fn pay_for(&mut self, rule: RuleId) -> Refined {
        let surplus = self.problem.analysis.closing.surplus(rule).ok_or(Cause::Clash)?;
        self.totals.cost += step_cost(&self.book[rule].rule, surplus);
        self.totals.size += surplus;
        self.totals.translating += self.book[rule].rule.steps()[1];
        Ok(())
    }

    fn add_place(&mut self, producer: Option<StepId>, label: Label, terms: Terms) {
        self.places_by_label[label].push(self.places.len() as PlaceId);
        self.places.push(Place { producer, label, terms, taker: None, readers: SmallVec::new() });
    }

    fn remove_last_step(&mut self) {
        let step = self.steps.pop().expect("it was added");
        for need in self.needs.drain(step.needs.start..) {
            self.needs_by_label[need.label].pop();
        }
        for place in self.places.drain(step.places.start as usize..) {
            self.places_by_label[place.label].pop();
        }
        for (_, atom) in feared(&self.book[step.rule].rule, step.role) {
            self.fears[atom.label].pop();
        }
    }

    pub fn rule(&self, step: StepId) -> &'p Rule {
        &self.book[self.steps[step].rule].rule
    }

    pub fn place(&self, place: PlaceId) -> &Place {
        &self.places[place as usize]
    }

    pub fn place_stage(&self, place: PlaceId) -> Stage {
        self.place(place).producer.map_or(0, |step| self.steps[step].stage)
    }

    pub fn conditions(&self, step: StepId) -> impl Iterator<Item = &'p Condition> + use<'p> {
        let Step { role, rule, .. } = self.steps[step];
        let schema = self.problem.schemas.of(rule);
        schema
            .conditions
            .iter()
            .chain(role.held_nac().into_iter().flat_map(|nac| &schema.nacs[nac].conditions))
    }

    pub fn unknown(&self, step: StepId, var: Var) -> Term {
        Term::unknown(self.steps[step].first_unknown + var as Unknown)
    }

    pub fn value(&self, step: StepId, var: Var) -> Value {
        self.classes.value(self.unknown(step, var))
    }

    /// What is known about each variable of the step's schema.
    pub fn binding(&self, step: StepId) -> SmallVec<Term, 16> {
        let variables = 0..self.problem.schemas.of(self.steps[step].rule).variables;
        variables.map(|var| self.classes.resolve(self.unknown(step, var))).collect()
    }

    /// The step that makes a node, and the variable that stands for it there.
    pub fn origin(&self, term: Term) -> Option<(StepId, Var)> {
        let unknown = term.as_node()?.checked_sub(self.problem.start_graph().nodes.len() as u32)?;
        let step = self.owners[unknown as usize];
        Some((step, (unknown - self.steps[step].first_unknown) as Var))
    }

    pub fn open_needs(&self) -> impl DoubleEndedIterator<Item = NeedId> {
        self.charge(self.needs.len() / 8);
        (0..self.needs.len()).filter(|&need| self.needs[need].place.is_none())
    }
}

fn slot(term: &Expr, first_unknown: Unknown) -> Term {
    match *term {
        Expr::Var(var) => Term::unknown(first_unknown + var as Unknown),
        Expr::Value(value) => value,
        Expr::Computed(..) => unreachable!("a schema has a variable for each computed term"),
    }
}

fn feared(rule: &Rule, role: Role) -> impl Iterator<Item = (usize, &Atom)> {
    let nacs = rule.nacs.iter().enumerate().filter(move |&(nac, _)| role.obeys(nac));
    nacs.flat_map(|(nac, pattern)| pattern.atoms.iter().map(move |atom| (nac, atom)))
}
