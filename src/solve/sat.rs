//! The one place that knows varisat.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;

use bitvec::bitvec;
use bitvec::vec::BitVec;
use varisat::{ExtendFormula, ProofFormat, Solver};

use super::cnf::{Cnf, Lit};
use crate::budget::{Budget, Exhausted, Within};

/// After one call has run out of budget, no further call may be made.
pub struct Sat {
    solver: Solver<'static>,
    budget: Rc<RefCell<Budget>>,
}

pub enum Answer {
    Model(Model),
    /// Assumptions that cannot all hold.
    Core(Vec<Lit>),
}

pub struct Model(BitVec);

impl Model {
    pub fn holds(&self, Lit(number): Lit) -> bool {
        self.0[number.unsigned_abs() as usize] == (number > 0)
    }
}

const WORK_PER_SOLVER: usize = 1000;
const WORK_PER_LITERAL: usize = 4;

impl Sat {
    pub fn new(budget: &mut Budget) -> Within<Sat> {
        budget.spend(WORK_PER_SOLVER)?;
        let budget = Rc::new(RefCell::new(Budget::unlimited()));
        let mut solver = Solver::new();
        solver.write_proof(Meter(Rc::clone(&budget)), ProofFormat::Varisat);
        Ok(Sat { solver, budget })
    }

    /// Takes over the clauses that wait in `cnf`, and solves all that it has been given.
    pub fn solve(&mut self, cnf: &mut Cnf, assumed: &[Lit], budget: &mut Budget) -> Within<Answer> {
        self.budget.replace(Budget::unlimited());
        let mut literals = Vec::new();
        for clause in cnf.clauses() {
            budget.spend(WORK_PER_LITERAL * clause.len())?;
            literals.clear();
            literals.extend(clause.iter().map(foreign));
            self.solver.add_clause(&literals);
        }
        cnf.clear();
        self.solver.assume(&assumed.iter().map(foreign).collect::<Vec<_>>());
        budget.spend(WORK_PER_LITERAL * cnf.variable_count())?;
        self.budget.replace(budget.clone());
        let result = self.solver.solve();
        *budget = self.budget.replace(Budget::unlimited());
        let own = |literal: &varisat::Lit| Lit(literal.to_dimacs() as i32);
        if !result.map_err(|_| Exhausted)? {
            let core = self.solver.failed_core().expect("an unsatisfiable formula has a core");
            return Ok(Answer::Core(core.iter().map(own).collect()));
        }
        let mut values = bitvec![0; cnf.variable_count() + 1];
        let model = self.solver.model().expect("a satisfiable formula has a model");
        model
            .iter()
            .filter(|it| it.is_positive())
            .for_each(|it| values.set(own(it).0 as usize, true));
        Ok(Answer::Model(Model(values)))
    }
}

fn foreign(literal: &Lit) -> varisat::Lit {
    varisat::Lit::from_dimacs(literal.0 as isize)
}

/// varisat cannot be interrupted, but it stops when it fails to write its proof. The length of the
/// proof is also a measure of work that is the same on every machine.
struct Meter(Rc<RefCell<Budget>>);

impl io::Write for Meter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let spent = self.0.borrow_mut().spend(2 * bytes.len());
        spent.map(|()| bytes.len()).map_err(|Exhausted| io::ErrorKind::TimedOut.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
