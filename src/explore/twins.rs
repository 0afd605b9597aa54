//! Repeats a step that takes no nonterminal, with the steps that build on it. That is how a
//! free-form graph gets one more of something that it has already.

use super::builder::{Builder, Source};

impl Builder<'_, '_> {
    /// Copies all steps, and the one at `site` twice. If it `nests`, the step goes inside its twin,
    /// which then gets only the steps that add no nodes.
    pub(super) fn twin(&mut self, source: &mut Source, site: usize, nests: bool) {
        let (book, parent) = (self.basics.book, source.derivation);
        (0..site).for_each(|step| self.copy(source, step));
        let mut twin = source.clone();
        self.copy(&mut twin, site);
        let outer = source.edges.clone();
        for &used in parent.steps[site].edges.iter().filter(|_| nests) {
            let label = |edge| {
                outer[used as usize].map(|it| self.machine.store().label(it))
                    == Some(self.machine.store().label(edge))
            };
            let mut made = parent.links[site].made.clone().filter_map(|it| twin.edges[it as usize]);
            source.edges[used as usize] = made.find(|&edge| label(edge)).or(outer[used as usize]);
        }
        self.copy(source, site);
        source.edges[..parent.links[site].made.start as usize]
            .copy_from_slice(&outer[..parent.links[site].made.start as usize]);
        let mut is_twinned = vec![false; parent.size()];
        is_twinned[site] = true;
        for step in site + 1..parent.size() {
            self.copy(source, step);
            let mut makers =
                parent.steps[step].edges.iter().filter_map(|&it| parent.makers[it as usize]);
            is_twinned[step] = makers.any(|maker| is_twinned[maker])
                && (!nests || book[parent.steps[step].rule].rule.fresh.is_empty());
            if is_twinned[step] {
                self.copy(&mut twin, step);
            } else {
                let made = parent.links[step].made.clone();
                made.for_each(|edge| twin.edges[edge as usize] = source.edges[edge as usize]);
            }
        }
    }
}
