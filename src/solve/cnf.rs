//! Clauses that wait for a solver or a file, and the encodings of counting.

use std::fmt::Write;
use std::ops::Not;

/// A variable or its negation, numbered as in DIMACS.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lit(pub i32);

impl Lit {
    pub const TRUE: Lit = Lit(1);
    pub const FALSE: Lit = Lit(-1);
}

impl Not for Lit {
    type Output = Lit;

    fn not(self) -> Lit {
        Lit(-self.0)
    }
}

pub struct Cnf {
    variables: i32,
    /// Each clause ends with [`END`].
    literals: Vec<Lit>,
}

const END: Lit = Lit(0);

impl Cnf {
    pub fn new() -> Cnf {
        Cnf { variables: 1, literals: vec![Lit::TRUE, END] }
    }

    pub fn fresh(&mut self) -> Lit {
        self.variables += 1;
        Lit(self.variables)
    }

    pub fn variable_count(&self) -> usize {
        self.variables as usize
    }

    pub fn add(&mut self, clause: impl IntoIterator<Item = Lit>) {
        let start = self.literals.len();
        self.literals.extend(clause.into_iter().filter(|&it| it != Lit::FALSE));
        if self.literals[start..].contains(&Lit::TRUE) {
            self.literals.truncate(start);
        } else {
            self.literals.push(END);
        }
    }

    /// A literal that implies each of these.
    pub fn all(&mut self, parts: &[Lit]) -> Lit {
        if let [only] = parts {
            return *only;
        }
        let whole = self.fresh();
        parts.iter().for_each(|&part| self.add([!whole, part]));
        whole
    }

    /// At most `limit` of the literals are true. One that stands twice counts twice.
    pub fn at_most(&mut self, literals: &[Lit], limit: usize) {
        if literals.len() <= limit {
            return;
        }
        // `counts[k]` is forced once k of the literals so far are true.
        let mut counts = vec![Lit::TRUE];
        for &literal in literals {
            if let Some(&full) = counts.get(limit) {
                self.add([!full, !literal]);
            }
            self.count_on(&mut counts, limit, |cnf, next, same, one_less| {
                cnf.add([!same, next]);
                cnf.add([!one_less, !literal, next]);
            });
        }
    }

    /// A literal that implies that `wanted` of these are true.
    pub fn at_least(&mut self, literals: &[Lit], wanted: usize) -> Lit {
        if wanted == 1 {
            let some = self.fresh();
            self.add(literals.iter().copied().chain([!some]));
            return some;
        }
        // `counts[k]` implies that k of the literals so far are true.
        let mut counts = vec![Lit::TRUE];
        for &literal in literals {
            self.count_on(&mut counts, wanted, |cnf, next, same, one_less| {
                cnf.add([!next, same, one_less]);
                cnf.add([!next, same, literal]);
            });
        }
        counts.get(wanted).copied().unwrap_or(Lit::FALSE)
    }

    /// Replaces a unary counter by its successor. `tie` gets each new digit and the two old ones.
    fn count_on(
        &mut self,
        counts: &mut Vec<Lit>,
        top: usize,
        tie: impl Fn(&mut Cnf, Lit, Lit, Lit),
    ) {
        if counts.len() <= top {
            counts.push(Lit::FALSE);
        }
        for k in (1..counts.len()).rev() {
            let next = self.fresh();
            tie(self, next, counts[k], counts[k - 1]);
            counts[k] = next;
        }
    }

    pub fn clauses(&self) -> impl Iterator<Item = &[Lit]> {
        self.literals.split_inclusive(|&it| it == END).map(|clause| &clause[..clause.len() - 1])
    }

    /// Forgets the clauses and keeps the variables.
    pub fn clear(&mut self) {
        self.literals.clear();
    }

    pub fn dimacs(&self) -> String {
        let mut text = format!("p cnf {} {}\n", self.variables, self.clauses().count());
        for &Lit(number) in &self.literals {
            let _ = write!(text, "{number}{}", if number == 0 { '\n' } else { ' ' });
        }
        text
    }
}
