//! The unknown terms of a plan, in classes that are equal or a fixed distance apart.
//!
//! This is union-find with offsets and undo, so that `j == i + 1` is known before `i` is.

use super::cause::{Cause, Refined};
use crate::grammar::Values;
use crate::graph::Term;

/// A variable of one step. `Term::unknown` holds it in the plan's atoms.
pub type Unknown = u32;

/// A term that is known, or that lies at an offset from the root of a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Known(Term),
    Open { root: Unknown, offset: i64 },
}

impl Value {
    /// How much greater the other is, if that is known. Equal terms of any kind are 0 apart.
    pub fn distance_to(self, other: Value) -> Option<i64> {
        match (self, other) {
            _ if self == other => Some(0),
            (Value::Known(own), Value::Known(other)) => other.as_int()?.checked_sub(own.as_int()?),
            (Value::Open { root, offset }, Value::Open { root: other, offset: its }) => {
                (root == other).then(|| its - offset)
            }
            _ => None,
        }
    }
}

#[derive(Clone, Copy)]
struct Member<'p> {
    parent: Unknown,
    /// From the parent.
    offset: i64,
    /// The members of a class form a ring.
    next: Unknown,
    /// The rest counts at a root only.
    size: u32,
    term: Option<Term>,
    is_integer: bool,
    is_deferred: bool,
    /// One of the sets that it must be in.
    values: Option<&'p Values>,
}

#[derive(Default)]
pub struct Classes<'p> {
    members: Vec<Member<'p>>,
    trail: Vec<(Unknown, Member<'p>)>,
    /// The unknowns about which more is known since this was last emptied.
    pub changed: Vec<Unknown>,
}

#[derive(Clone, Copy)]
pub struct Mark {
    members: usize,
    trail: usize,
}

/// Offsets stay below this, so that their sums never overflow.
pub const MAX_OFFSET: i64 = 1 << 32;

impl<'p> Classes<'p> {
    pub fn mark(&self) -> Mark {
        Mark { members: self.members.len(), trail: self.trail.len() }
    }

    pub fn undo(&mut self, mark: Mark) {
        for (unknown, member) in self.trail.drain(mark.trail..).rev() {
            self.members[unknown as usize] = member;
        }
        self.members.truncate(mark.members);
        self.changed.clear();
    }

    pub fn count(&self) -> Unknown {
        self.members.len() as Unknown
    }

    pub fn add(&mut self, term: Option<Term>) {
        let own = self.count();
        let (is_integer, is_deferred) = (false, false);
        self.members.push(Member {
            parent: own,
            offset: 0,
            next: own,
            size: 1,
            term,
            is_integer,
            is_deferred,
            values: None,
        });
    }

    #[inline]
    pub fn value(&self, term: Term) -> Value {
        let Some(mut root) = term.as_unknown() else { return Value::Known(term) };
        let mut offset = 0;
        loop {
            let member = &self.members[root as usize];
            if let Some(term) = member.term {
                return Value::Known(term);
            }
            if member.parent == root {
                return Value::Open { root, offset };
            }
            (root, offset) = (member.parent, offset + member.offset);
        }
    }

    /// Equal results are surely equal terms. Unknown results that differ may be equal all the same.
    #[inline]
    pub fn resolve(&self, term: Term) -> Term {
        match self.value(term) {
            Value::Known(known) => known,
            Value::Open { root, offset: 0 } => Term::unknown(root),
            Value::Open { .. } => term,
        }
    }

    /// False only if the two cannot be made equal.
    #[inline]
    pub fn may_unify(&self, first: Value, second: Value) -> bool {
        match (first, second) {
            (Value::Known(a), Value::Known(b)) => a == b,
            (Value::Open { root: a, .. }, Value::Open { root: b, .. }) => a != b || first == second,
            (Value::Open { root, offset }, Value::Known(term))
            | (Value::Known(term), Value::Open { root, offset }) => {
                let Member { is_integer, values, .. } = self.members[root as usize];
                (!is_integer || term.as_int().is_some())
                    && (offset != 0 || values.is_none_or(|values| values.contains(term)))
            }
        }
    }

    pub fn unify(&mut self, first: Value, second: Value) -> Refined {
        match (first, second) {
            _ if first == second => Ok(()),
            _ if !self.may_unify(first, second) => Err(Cause::Clash),
            (Value::Open { root, offset }, Value::Known(term))
            | (Value::Known(term), Value::Open { root, offset }) => self.bind(root, offset, term),
            (Value::Open { root: a, offset: from_a }, Value::Open { root: b, offset: from_b }) => {
                self.merge(a, b, from_b - from_a);
                Ok(())
            }
            (Value::Known(_), Value::Known(_)) => unreachable!("they are equal or they clash"),
        }
    }

    pub fn require_integer(&mut self, value: Value) -> Refined {
        match value {
            Value::Known(term) => term.as_int().map(drop).ok_or(Cause::Clash),
            Value::Open { root, .. } => {
                if !self.members[root as usize].is_integer {
                    self.edit(root).is_integer = true;
                }
                Ok(())
            }
        }
    }

    /// Lets [`Classes::may_unify`] know of a set that the value is in.
    pub fn restrict(&mut self, value: Value, values: &'p Values) {
        if let Value::Open { root, offset: 0 } = value
            && self.members[root as usize].values.is_none()
        {
            self.edit(root).values = Some(values);
        }
    }

    /// Notes that the plan will not guess this class's value.
    pub fn defer(&mut self, root: Unknown) {
        self.edit(root).is_deferred = true;
    }

    pub fn is_deferred(&self, root: Unknown) -> bool {
        self.members[root as usize].is_deferred
    }

    pub fn members_of(&self, root: Unknown) -> impl Iterator<Item = Unknown> {
        let next =
            move |&it: &Unknown| Some(self.members[it as usize].next).filter(|&it| it != root);
        std::iter::successors(Some(root), next)
    }

    /// Gives each member its own term, so that reading one is quick.
    fn bind(&mut self, root: Unknown, offset: i64, term: Term) -> Refined {
        let first = self.changed.len();
        let mut changed = std::mem::take(&mut self.changed);
        changed.extend(self.members_of(root));
        self.changed = changed;
        let terms = self.changed[first..].iter().map(|&it| match self.value(Term::unknown(it)) {
            Value::Open { offset: own, .. } if own != offset => {
                Some(Term::int(term.as_int()?.checked_add(own - offset)?))
            }
            _ => Some(term),
        });
        let terms: smallvec::SmallVec<Term, 8> =
            terms.collect::<Option<_>>().ok_or(Cause::Clash)?;
        for (at, term) in (first..).zip(terms) {
            self.edit(self.changed[at]).term = Some(term);
        }
        Ok(())
    }

    /// Makes `first` equal to `second + distance`.
    fn merge(&mut self, first: Unknown, second: Unknown, distance: i64) {
        let (small, large) = (self.members[first as usize], self.members[second as usize]);
        if small.size > large.size {
            return self.merge(second, first, -distance);
        }
        let mut changed = std::mem::take(&mut self.changed);
        changed.extend(self.members_of(first));
        self.changed = changed;
        *self.edit(first) = Member { parent: second, offset: distance, next: large.next, ..small };
        *self.edit(second) = Member {
            next: small.next,
            size: small.size + large.size,
            is_integer: small.is_integer || large.is_integer,
            is_deferred: small.is_deferred || large.is_deferred,
            values: large.values.or(small.values.filter(|_| distance == 0)),
            ..large
        };
    }

    fn edit(&mut self, unknown: Unknown) -> &mut Member<'p> {
        self.trail.push((unknown, self.members[unknown as usize]));
        &mut self.members[unknown as usize]
    }
}
