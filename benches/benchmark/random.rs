//! The random baseline: draws inputs of many sizes and runs them on the interpreter.

use ruleprobe::grammar::RuleId;
use ruleprobe::rewrite::Rulebook;
use ruleprobe::search::Sampler;

/// Sizes are drawn below a power of two up to this one, so that small ones are tried most.
const SIZE_BITS: u32 = 9;
const STEPS_PER_EDGE: usize = 100;

/// Goes on until each of the rules has fired, and tells `covered` when one first does.
pub fn cover(book: &Rulebook, mut open: Vec<RuleId>, mut covered: impl FnMut(RuleId)) {
    let (mut sampler, mut random) = (Sampler::new(book, 0), fastrand::Rng::with_seed(0));
    while !open.is_empty() {
        if sampler.draw(1 << random.u32(1..=SIZE_BITS)).is_none() {
            continue;
        }
        let machine = &mut sampler.machine;
        machine.preference.first.clone_from(&open);
        machine.preference.rotation = random.usize(..);
        let limit = STEPS_PER_EDGE * machine.store().next_id() as usize;
        let _ = machine.run_to_end(limit, |rule, _| {
            open.extract_if(.., |it| *it == rule).for_each(&mut covered);
        });
    }
}
