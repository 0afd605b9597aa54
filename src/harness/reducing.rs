//! Makes a derivation smaller for as long as its text keeps some property.

use itertools::Itertools;

use crate::analysis::Basics;
use crate::budget::Budget;
use crate::diagnostic::Result;
use crate::explore::{Change, Derivation, Workshop};
use crate::graph::Graph;
use crate::rewrite::{Rulebook, Trace};

const TRIES_AT_SAME_SIZE: usize = 2;

/// An input, with its derivation and its text.
pub struct Candidate {
    pub trace: Trace,
    pub input: Graph,
    pub text: Vec<u8>,
}

/// One that `holds`, as `first` must, and that no further change improves.
/// An input that `spell` cannot write is passed over.
pub fn reduce(
    book: &Rulebook,
    first: Candidate,
    spell: impl Fn(&Graph) -> Option<String>,
    mut holds: impl FnMut(&Candidate) -> Result<bool>,
) -> Result<Candidate> {
    let basics = Basics::new(book);
    let mut shop = Workshop::new(&basics, first.trace.start, 0);
    let derivation = shop.derivation_of(&first.trace);
    let trace = Trace { start: shop.start, steps: derivation.steps.clone() };
    let mut best = (derivation, Candidate { trace, ..first });
    // Cuts gain most for a run, so the finer changes wait until cuts gain nothing.
    for is_fine in [false, true] {
        let (mut site, mut failures) = (0, 0);
        while failures < best.0.size() {
            site %= best.0.size();
            let mut gain = None;
            for candidate in improvements(&mut shop, &best, site, is_fine, &spell) {
                if holds(&candidate.1)? {
                    gain = Some(candidate);
                    break;
                }
            }
            match gain {
                Some(better) => (best, failures) = (better, 0),
                None => (site, failures) = (site + 1, failures + 1),
            }
        }
    }
    Ok(best.1)
}

/// The best first.
fn improvements(
    shop: &mut Workshop,
    (parent, known): &(Derivation, Candidate),
    site: usize,
    is_fine: bool,
    spell: impl Fn(&Graph) -> Option<String>,
) -> Vec<(Derivation, Candidate)> {
    let (changes, max_size) = match is_fine {
        true => (Change::simplifications(parent, site).collect_vec(), parent.size()),
        false => (Change::cuts(parent, site).collect_vec(), parent.size() - 1),
    };
    // With the same draws each time, failures that meet go on together, and need no more runs.
    shop.random.seed(0);
    let build = |change| {
        let built = shop.build(parent, change, max_size, &mut Budget::unlimited()).ok()??;
        let trace = Trace { start: shop.start, steps: built.steps.clone() };
        let input = trace.input(shop.basics.book);
        Some((built, Candidate { text: spell(&input)?.into_bytes(), trace, input }))
    };
    let better = (changes.into_iter().filter_map(build))
        .filter(|(_, candidate)| candidate.rank() < known.rank())
        .sorted_by(|a, b| a.1.rank().cmp(&b.1.rank()))
        .dedup_by(|a, b| a.1.text == b.1.text);
    let (smaller, plainer): (Vec<_>, Vec<_>) = better.partition(|it| it.0.size() < parent.size());
    smaller.into_iter().chain(plainer.into_iter().take(TRIES_AT_SAME_SIZE)).collect()
}

impl Candidate {
    /// The text breaks ties, so that failures with one cause tend to meet in one input.
    fn rank(&self) -> (usize, usize, &[u8]) {
        (self.trace.steps.len(), self.text.len(), &self.text)
    }
}
