//! The moves that fit the input: a join of what a rule matches with the edges that it would claim.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::form::{Claims, Form, InputEdge, Move};
use crate::budget::{Budget, Within};
use crate::grammar::{Atom, Expr, Rule, RuleId, Var};
use crate::graph::{EdgeId, Term};
use crate::rewrite::{Flow, Frame, Step, Use};

const UNMATCHED: EdgeId = EdgeId::MAX;
/// What it takes to copy a partial match and choose its next atom.
const WORK_PER_ATOM: usize = 4;

pub struct Moves<'a> {
    form: &'a Form<'a>,
    budget: &'a mut Budget,
    /// Each with how many start nodes it would map to their namesakes.
    found: Vec<(usize, Move)>,
    /// Whether other steps could bring more moves of the kinds that were asked for.
    pub may_grow: bool,
}

#[derive(Clone)]
struct Partial<'a> {
    id: RuleId,
    rule: &'a Rule,
    frame: Frame,
    /// By variable: what it is in the input.
    images: SmallVec<Term, 16>,
    claims: Claims,
}

#[derive(Clone, Copy)]
enum Part {
    Left(usize),
    Made(usize),
}

impl<'a> Moves<'a> {
    pub fn new(form: &'a Form<'a>, budget: &'a mut Budget) -> Moves<'a> {
        Moves { form, budget, found: Vec::new(), may_grow: false }
    }

    /// The likeliest first: those that agree with the names, and then those that claim something.
    pub fn sorted(mut self) -> Vec<Move> {
        self.found.sort_by_key(|(namesakes, it)| (Reverse(*namesakes), it.is_idle()));
        self.found.into_iter().map(|(_, it)| it).collect()
    }

    /// Adds the moves that leave an open edge for good, or take it as one of the wanted atoms.
    pub fn settling(&mut self, edge: EdgeId, is_wanted: impl Fn(&Use) -> bool) -> Within<()> {
        let (form, own) = (self.form, self.form.edge(edge));
        let known = (0..).zip(&own.terms).filter_map(|(at, &term)| Some((at, form.image(term)?)));
        for claim in form.input.narrowed(own.label, known) {
            self.budget.spend(1)?;
            let pairs = || own.terms.iter().zip(form.input.terms(claim));
            if form.is_claimable(claim, &[]) && pairs().all(|(&it, &image)| form.may_map(it, image))
            {
                self.add(Move::Stay(edge, claim), pairs());
            }
        }
        for taker in form.book.taking(own.label, 0..1).filter(is_wanted) {
            self.extend(Partial::new(form, taker.rule).matching(form, taker.atom, edge))?;
        }
        Ok(())
    }

    /// Adds the steps that make a lasting edge of the input.
    pub fn claiming(&mut self, edge: InputEdge) -> Within<()> {
        let form = self.form;
        form.book.making(form.input.label(edge), 0..1).iter().try_for_each(|maker| {
            self.extend(Partial::new(form, maker.rule).claiming(form, maker.atom, edge))
        })
    }

    pub fn of_rule(&mut self, rule: RuleId) -> Within<()> {
        self.extend(Some(Partial::new(self.form, rule)))
    }

    fn extend(&mut self, partial: Option<Partial<'a>>) -> Within<()> {
        self.budget.spend(WORK_PER_ATOM)?;
        let (form, Some(partial)) = (self.form, partial) else { return Ok(()) };
        match partial.narrowest_part(form) {
            None => self.choose_values(partial),
            Some(Part::Left(atom)) => self.match_atom(&partial, atom),
            Some(Part::Made(atom)) => {
                partial.in_input(form, &partial.rule.make[atom]).try_for_each(|edge| {
                    let is_claimable = form.is_claimable(edge, &partial.claims);
                    self.extend(
                        is_claimable.then(|| partial.clone().claiming(form, atom, edge)).flatten(),
                    )
                })
            }
        }
    }

    fn match_atom(&mut self, partial: &Partial<'a>, index: usize) -> Within<()> {
        let (form, atom) = (self.form, &partial.rule.left.atoms[index]);
        if !form.habits.is_lasting(atom.label) {
            self.may_grow |= form.habits.is_made(atom.label);
            self.budget.spend(form.open.len())?;
            for edge in form.open_with(atom.label) {
                self.extend(partial.clone().matching(form, index, edge))?;
            }
        }
        if index < partial.rule.taken {
            return Ok(());
        }
        for edge in partial.in_input(form, atom) {
            match form.claimant(edge) {
                Some(claimant) => self.extend(partial.clone().matching(form, index, claimant))?,
                None if self.may_grow || partial.claims.contains(&Some(edge)) => {}
                None => self.may_grow = partial.clone().fit_images(form, atom, edge),
            }
            self.budget.spend(1)?;
        }
        Ok(())
    }

    /// Tries every value for the chosen variables that the claims have left open.
    fn choose_values(&mut self, mut partial: Partial<'a>) -> Within<()> {
        let (rule, binding) = (partial.rule, &partial.frame.binding);
        let Some(var) = rule.chosen.clone().find(|&var| binding[var] == Term::ANY) else {
            return self.finish(partial);
        };
        let Some(values) = rule.values_of(var) else { return self.ask_predicates(partial) };
        values.iter().try_for_each(|value| {
            self.budget.spend(WORK_PER_ATOM)?;
            partial.frame.binding[var] = value;
            self.choose_values(partial.clone())
        })
    }

    fn ask_predicates(&mut self, partial: Partial<'a>) -> Within<()> {
        let (own, mut found) = (&partial.frame, Vec::new());
        let mut frame = Frame { fuel: self.budget.left(), ..Frame::new(partial.rule) };
        let seed = own.edges.first().map(|&edge| (0, edge));
        let _ = self.form.book[partial.id].matches(self.form, &mut frame, seed, |frame| {
            let agrees = |var: Var| [Term::ANY, frame.binding[var]].contains(&own.binding[var]);
            found.extend(
                (frame.edges == own.edges && partial.rule.chosen.clone().all(agrees))
                    .then(|| frame.clone()),
            );
            Flow::Continue(())
        });
        self.budget.spend((self.budget.left() - frame.fuel) as usize)?;
        self.may_grow = true;
        found.into_iter().try_for_each(|frame| self.finish(Partial { frame, ..partial.clone() }))
    }

    fn finish(&mut self, Partial { id, rule, mut frame, images, claims }: Partial) -> Within<()> {
        let (form, matcher) = (self.form, &self.form.book[id]);
        if !matcher.is_match(form, &frame) {
            self.may_grow |= matcher.has_calls();
            return Ok(());
        }
        frame.fuel = self.budget.left();
        if matcher.is_blocked(form, &mut frame) {
            let mut atoms = rule.nacs.iter().flat_map(|nac| &nac.atoms);
            self.may_grow |=
                matcher.has_calls() || atoms.any(|atom| !form.habits.is_lasting(atom.label));
        } else {
            let step = Step::at(form.book, id, &frame);
            self.add(Move::Fire(step, claims), frame.binding.iter().zip(&images));
        }
        self.budget.spend((self.budget.left() - frame.fuel) as usize)
    }

    fn add<'t>(&mut self, found: Move, pairs: impl Iterator<Item = (&'t Term, &'t Term)>) {
        let form = self.form;
        let named = pairs.filter(|&(&it, &image)| form.are_namesakes(it, image));
        self.found.push((named.filter(|&(&it, _)| form.image(it).is_none()).count(), found));
    }
}

impl Move {
    pub fn is_idle(&self) -> bool {
        matches!(self, Move::Fire(_, claims) if claims.iter().all(Option::is_none))
    }
}

impl<'a> Partial<'a> {
    fn new(form: &Form<'a>, id: RuleId) -> Partial<'a> {
        let rule = &form.book[id].rule;
        let frame = Frame {
            edges: std::iter::repeat_n(UNMATCHED, rule.left.atoms.len()).collect(),
            ..Frame::new(rule)
        };
        let (images, claims) =
            (frame.binding.clone(), std::iter::repeat_n(None, rule.make.len()).collect());
        Partial { id, rule, frame, images, claims }
    }

    /// Of the atoms that have no edge yet, the one with the fewest to try.
    fn narrowest_part(&self, form: &Form) -> Option<Part> {
        let is_lasting = |atom: &Atom| form.habits.is_lasting(atom.label);
        let made = self.rule.make.iter().enumerate();
        let made = made.filter(|&(at, atom)| self.claims[at].is_none() && is_lasting(atom));
        let left = self.rule.left.atoms.iter().enumerate();
        let left = left.filter(|&(at, _)| self.frame.edges[at] == UNMATCHED);
        let parts = made.map(|(at, atom)| (Part::Made(at), atom));
        let parts = parts.chain(left.map(|(at, atom)| (Part::Left(at), atom)));
        let width = |atom| {
            self.in_input(form, atom).len() + if is_lasting(atom) { 0 } else { form.open.len() + 2 }
        };
        parts.min_by_key(|&(_, atom)| width(atom)).map(|(part, _)| part)
    }

    /// A superset of the input's edges that fit the atom.
    fn in_input(&self, form: &Form, atom: &Atom) -> impl ExactSizeIterator<Item = InputEdge> {
        let images = atom.terms.iter().map(|term| term.evaluate(&self.images)).enumerate();
        let known =
            images.filter_map(|(at, image)| Some((at, image.filter(|&it| it != Term::ANY)?)));
        form.input.narrowed(atom.label, known)
    }

    fn matching(mut self, form: &Form, atom: usize, edge: EdgeId) -> Option<Partial<'a>> {
        let (wanted, terms) = (&self.rule.left.atoms[atom], &form.edge(edge).terms);
        let fits = !self.frame.edges.contains(&edge)
            && fits(wanted, terms, |var, term| {
                unify(&mut self.frame.binding[var], term)
                    && form.image(term).is_none_or(|image| unify(&mut self.images[var], image))
            });
        self.frame.edges[atom] = edge;
        fits.then_some(self)
    }

    fn claiming(mut self, form: &Form, atom: usize, edge: InputEdge) -> Option<Partial<'a>> {
        self.claims[atom] = Some(edge);
        self.fit_images(form, &self.rule.make[atom], edge).then_some(self)
    }

    fn fit_images(&mut self, form: &Form, atom: &Atom, edge: InputEdge) -> bool {
        fits(atom, form.input.terms(edge), |var, image| {
            unify(&mut self.images[var], image)
                && match form.origin(image) {
                    Some(_) if self.rule.fresh.contains(&var) => false,
                    Some(origin) => unify(&mut self.frame.binding[var], origin),
                    None => self.rule.values_of(var).is_none() || !self.rule.chosen.contains(&var),
                }
        })
    }
}

/// Arithmetic fits anything here. It is compared when the step is made.
fn fits(atom: &Atom, terms: &[Term], mut bind: impl FnMut(Var, Term) -> bool) -> bool {
    atom.terms.iter().zip(terms).all(|(wanted, &term)| match *wanted {
        Expr::Var(var) => bind(var, term),
        Expr::Value(value) => value == term,
        Expr::Computed(..) => true,
    })
}

fn unify(slot: &mut Term, term: Term) -> bool {
    if *slot == Term::ANY {
        *slot = term;
    }
    *slot == term
}
