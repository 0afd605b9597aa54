//! Which tokens can come next at each dot, so that the parser follows few false leads.

use super::productions::{Dot, Productions, Symbol};
use super::tokens::{Gap, Terminal};
use crate::graph::BitSet;
use crate::syntax::template::Definition;

#[derive(Default)]
pub struct Lookahead {
    by_dot: Vec<Beginnings>,
    /// The terminals that can begin with each byte. The last entry is for the end of the text.
    by_first_byte: Vec<Vec<usize>>,
}

#[derive(Clone, Default, PartialEq)]
struct Beginnings {
    terminals: BitSet,
    may_be_empty: bool,
}

impl Lookahead {
    pub fn of(productions: &Productions) -> Lookahead {
        let mut by_dot = vec![Beginnings::default(); productions.symbols.len()];
        let mut by_nonterminal = vec![Beginnings::default(); productions.by_nonterminal.len()];
        loop {
            for (dot, (symbol, _)) in productions.symbols.iter().enumerate().rev() {
                by_dot[dot] = Beginnings::at(*symbol, by_dot.get(dot + 1), &by_nonterminal);
            }
            let before = by_nonterminal.clone();
            for production in
                productions.by_nonterminal.iter().flatten().map(|&it| &productions.all[it])
            {
                let (all, own) = (
                    &mut by_nonterminal[production.nonterminal],
                    &by_dot[production.first as usize],
                );
                all.terminals.unite(&own.terminals);
                all.may_be_empty |= own.may_be_empty;
            }
            if by_nonterminal == before {
                break;
            }
        }
        let beginning_with = |byte: usize| {
            let may_begin = |terminal: &Terminal| match terminal {
                Terminal::Literal { text, .. } => {
                    u8::try_from(byte).is_ok_and(|it| it.eq_ignore_ascii_case(&text.as_bytes()[0]))
                }
                _ => true,
            };
            itertools::Itertools::positions(productions.terminals.iter(), may_begin).collect()
        };
        Lookahead { by_dot, by_first_byte: (0..=256).map(beginning_with).collect() }
    }

    /// The terminals that may stand after the gap. To look for the end of a free text would be slow.
    pub fn candidates(
        &self,
        productions: &Productions,
        gap: &Gap,
        definition: &Definition,
    ) -> impl Iterator<Item = usize> {
        let byte = gap.rest().bytes().next().map_or(256, usize::from);
        self.by_first_byte[byte].iter().copied().filter(move |&it| {
            let terminal = &productions.terminals[it];
            matches!(terminal, Terminal::Until { .. }) || terminal.after(gap, definition).is_some()
        })
    }

    #[inline]
    pub fn allows(&self, dot: Dot, candidates: &[usize]) -> bool {
        let next = &self.by_dot[dot as usize];
        next.may_be_empty || candidates.iter().any(|&it| next.terminals.contains(it))
    }

    pub fn terminals(&self, dot: Dot) -> impl Iterator<Item = usize> {
        self.by_dot[dot as usize].terminals.iter()
    }
}

impl Beginnings {
    fn at(symbol: Symbol, next: Option<&Beginnings>, by_nonterminal: &[Beginnings]) -> Beginnings {
        let mut own = Beginnings::default();
        match symbol {
            Symbol::End => own.may_be_empty = true,
            Symbol::Terminal(terminal) => own.terminals.insert(terminal),
            Symbol::Call(call) => {
                let called = &by_nonterminal[call.nonterminal];
                if let Some(next) =
                    next.filter(|_| called.may_be_empty && call.is_empty != Some(false))
                {
                    own.clone_from(next);
                }
                if call.is_empty != Some(true) {
                    own.terminals.unite(&called.terminals);
                }
            }
        }
        own
    }
}
