//! Attempts at goals that go through every graph within the bounds.

use rayon::prelude::*;

use super::attempt::complete_whole;
use super::inquiry::Finding;
use super::state::Search;
use crate::explore::{Enumerated, enumerate};

impl Search<'_> {
    /// `guess` stands in for a bound that was not given.
    pub fn graph_by_graph(&mut self, start: usize, guess: usize, work: u64) {
        let open = self.due_at(start);
        let attempt = |&inquiry: &usize| self.enumerate(start, inquiry, guess, work);
        let findings: Vec<_> = open.par_iter().map(attempt).collect();
        for (inquiry, findings) in open.into_iter().zip(findings) {
            findings.into_iter().for_each(|finding| self.record(inquiry, start, finding));
        }
    }

    /// Size by size, so that a test which it finds is a smallest one.
    fn enumerate(&self, start: usize, inquiry: usize, guess: usize, work: u64) -> Vec<Finding> {
        let (inquiry, mut findings) = (&self.inquiries[inquiry], Vec::new());
        let Some(wanted) = inquiry.wanted(start, &self.settings) else { return findings };
        let (goal, mut budget) = (inquiry.goal, self.budget(work));
        for size in inquiry.starts[start].least_size..=wanted.generate.unwrap_or(usize::MAX) {
            let most = [size, wanted.translate.unwrap_or(guess)];
            match enumerate(self.basics, start, goal, most, &mut budget) {
                Err(_) => break,
                Ok(Enumerated::Sketch(sketch)) => {
                    findings.extend(
                        complete_whole(self.basics, goal, wanted, &sketch, &budget)
                            .map(Finding::Test),
                    );
                    break;
                }
                Ok(Enumerated::Nothing { cut_generating: false, cut_translating: false }) => {
                    let reason = format!(
                        "the rules yield finitely many graphs, and no run through them meets `{}`",
                        goal.text
                    );
                    return vec![Finding::Infeasible(reason)];
                }
                Ok(Enumerated::Nothing { cut_generating, cut_translating }) => {
                    if !cut_translating || wanted.translate.is_some() {
                        findings = vec![Finding::NoneUpTo(cut_generating.then_some(size))];
                    }
                    if !cut_generating {
                        break;
                    }
                }
            }
        }
        findings
    }
}
