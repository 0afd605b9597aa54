//! Gives names to the nodes that are printed by name, and checks that each means its node.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Piece;
use super::walk::Walked;
use crate::diagnostic::Diagnostic;
use crate::graph::{Graph, Term, number_in, spell_term};
use crate::language::Parsed;
use crate::syntax::scopes::{Meaning, Scopes};
use crate::syntax::template::{Definition, Template};

pub type Names = FxHashMap<Term, String>;

/// A node keeps the name that it has in the graph, unless that is just a number.
pub fn choose(definition: &Definition, graph: &Graph, walked: &Walked) -> Names {
    let (mut names, mut stems, mut wishes) = (Names::default(), FxHashMap::default(), Vec::new());
    for (declared, given) in walked.scopes.declared.iter().zip(&walked.given_names) {
        stems.entry(declared.node).or_insert(&*declared.template.variables[declared.var].name);
        match given.and_then(|(name, is_fixed)| Some((name.text()?.into_owned(), is_fixed))) {
            Some((name, true)) => _ = names.entry(declared.node).or_insert(name),
            Some((name, false)) => wishes.push((declared.node, name)),
            None => {}
        }
    }
    let mut taken = std::cell::LazyCell::new(|| Taken::by(definition, walked));
    let named = || {
        walked.pieces.iter().filter_map(|piece| match *piece {
            Piece::Name(node, stem) => Some((node, stem)),
            _ => None,
        })
    };
    let own_name = |node: Term| Some((node, graph.nodes[node.as_node()? as usize].as_str()));
    let own_names = named().filter_map(|it| own_name(it.0)).filter(|it| number_in(it.1).is_none());
    for (node, wish) in wishes.iter().map(|(node, wish)| (*node, &**wish)).chain(own_names) {
        names.entry(node).or_insert_with(|| taken.like(wish));
    }
    for (node, stem) in named() {
        names.entry(node).or_insert_with(|| taken.numbered(stems.get(&node).unwrap_or(&stem)));
    }
    names
}

struct Taken<'d> {
    definition: &'d Definition,
    words: FxHashSet<String>,
    counters: FxHashMap<String, usize>,
}

impl<'d> Taken<'d> {
    /// The keywords, and the strings that the text holds.
    fn by(definition: &'d Definition, walked: &Walked) -> Taken<'d> {
        let texts = definition.all_templates().into_iter().flat_map(Template::texts);
        let texts = texts.chain(definition.reserved.iter().map(String::as_str));
        let keywords = texts.flat_map(|text| text.split(|it| !definition.is_letter(it)));
        let values = walked.pieces.iter().filter_map(|piece| match piece {
            Piece::Value(value, _) => Some(*value),
            _ => None,
        });
        let fixed = walked.given_names.iter().flatten().filter(|it| it.1).map(|it| it.0);
        let strings = values.chain(fixed).filter(|it| it.as_int().is_none()).filter_map(Term::text);
        let folded = |word: &str| definition.folded(word).into_owned();
        let words = keywords.map(folded).chain(strings.map(|it| folded(&it)));
        Taken { definition, words: words.collect(), counters: FxHashMap::default() }
    }

    fn take(&mut self, name: &str) -> bool {
        self.words.insert(self.definition.folded(name).into_owned())
    }

    fn like(&mut self, wish: &str) -> String {
        let letters = wish.chars().map(|it| if self.definition.is_letter(it) { it } else { '_' });
        let mut name: String = letters.collect();
        if !name.starts_with(|it: char| !it.is_numeric()) {
            name.insert(0, '_');
        }
        if self.take(&name) { name } else { self.numbered(&format!("{name}_")) }
    }

    fn numbered(&mut self, stem: &str) -> String {
        loop {
            let counter = self.counters.entry(stem.to_owned()).or_default();
            *counter += 1;
            let name = format!("{stem}{counter}");
            if self.take(&name) {
                return name;
            }
        }
    }
}

/// A text in which a name is hidden, or is not declared, would be another program.
pub fn check(
    definition: &Definition,
    graph: &Graph,
    scopes: &Scopes<Term>,
    names: &Names,
) -> Parsed<()> {
    let name_of = |node| names.get(&node).map(String::as_str);
    let meanings = scopes.resolve(
        definition,
        |it| name_of(scopes.declared[it].node),
        |it| &names[&scopes.references[it].node],
    );
    let declared_kinds = definition.declared_kinds();
    for (reference, meaning) in scopes.references.iter().zip(meanings) {
        let spelled = |node| spell_term(node, &graph.node_names());
        let instead = match meaning {
            Meaning::Declared(it) if scopes.declared[it].node == reference.node => continue,
            Meaning::Unknown if reference.otherwise() == Some(reference.node) => continue,
            Meaning::Unknown if reference.free_kind(&declared_kinds).is_some() => continue,
            Meaning::Declared(it) => format!("would mean {}", spelled(scopes.declared[it].node)),
            Meaning::Either(..) => "would be declared twice".to_owned(),
            Meaning::Unknown => "would have no declaration that is visible there".to_owned(),
        };
        let message = format!("a reference to {} {instead}", spelled(reference.node));
        return Err(Diagnostic::error(&reference.template.span, message).into());
    }
    Ok(())
}
