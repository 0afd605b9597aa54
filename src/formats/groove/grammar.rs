//! Reads a `.gps` folder, by its `system.properties`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;
use java_properties::PropertiesIter;
use walkdir::WalkDir;

use super::aspects::AspectGraph;
use super::labels::Labels;
use super::rule::Checks;
use super::{hosts, rule, type_graph};
use crate::diagnostic::{Error, Result, Source};
use crate::formats::gxl::attr;
use crate::formats::gxl::vocabulary::unsupported;
use crate::formats::typed::{Control, Matching, Rewrite, Sort, System};
use crate::formats::xml::{Checked, Document, Element};
use crate::formats::{Reading, extension, reading, stem};
use crate::grammar::Purpose;
use crate::grammar::draft::{Draft, Name, Rule, Start};
use crate::graph::Namer;

struct Folder {
    path: PathBuf,
    properties: HashMap<String, String>,
    /// Each file with its name in the grammar.
    files: Vec<(String, PathBuf)>,
}

pub fn read_grammar(path: &Path, reading: &Reading, draft: &mut Draft) -> Result<System> {
    let folder = Folder::open(path)?;
    folder.refuse_properties()?;
    let rules = folder.documents("gpr", None)?;
    // A folder has no line to point to.
    let nowhere = || Source::new(path.display().to_string(), "").whole();
    let name = Name {
        text: stem(path),
        span: rules.first().map_or_else(nowhere, |it| it.1.root().span()),
    };
    let rules = rules.iter().filter(|(name, document)| folder.is_enabled(name, document));
    let rules =
        rules.map(|(name, document)| (name, document, AspectGraph::read(document))).collect_vec();
    let type_graphs = folder.documents("gty", Some(folder.names("typeGraph")))?;
    let written = || rules.iter().flat_map(|it| &it.2);
    // With no type graph, only a variable label can stand for all the edges that may dangle.
    let are_values = written()
        .flat_map(|it| &it.edges)
        .any(|it| it.label.text.contains('?') && it.label.kind != "test")
        || type_graphs.is_empty() && folder.is_on("checkDangling");
    let mut labels = Labels::new(&name, are_values);
    for (_, document) in &type_graphs {
        type_graph::add(&AspectGraph::read(document)?, &mut labels)?;
    }
    let hosts = folder.start_graphs(&mut labels)?;
    labels.has_values = labels.types.nodes.iter().any(|it| !it.attributes.is_empty())
        || written().flat_map(|it| &it.nodes).any(|it| it.value().is_some())
        || written().flat_map(|it| &it.edges).any(|it| {
            ["let", "test"].contains(&it.label.kind) || Sort::named(it.label.kind).is_some()
        });
    let mut rewrites = Vec::new();
    for (name, document, graph) in rules {
        let read =
            graph.and_then(|graph| folder.rewrite(name, document.root(), &graph, &mut labels));
        rewrites.extend(read.map_err(|fault| reading.reject(name, vec![fault], draft)));
    }
    let (types, has_type_graph) = (labels.types.clone(), labels.is_typed);
    draft.hosts.get_or_insert_with(|| Arc::new(labels));
    Ok(System { name, types, has_type_graph, rewrites, control: Control::Priorities, hosts })
}

fn property<'a>(graph: Element<'a>, name: &str) -> Option<&'a str> {
    Some(attr::all(graph, name).next()?.children().next()?.text().trim())
}

impl Folder {
    fn open(path: &Path) -> Result<Folder> {
        let mut files = Vec::new();
        for entry in WalkDir::new(path).follow_links(true).sort_by_file_name().min_depth(1) {
            let file = entry.map_err(|cause| Error::io("read", path, cause))?.into_path();
            let own = file.strip_prefix(path).expect("it is in the folder").with_extension("");
            let name = own.iter().map(|it| it.to_string_lossy()).join(".");
            files.extend((!name.starts_with('.') && !name.contains("..")).then_some((name, file)));
        }
        let properties =
            match files.iter().find(|it| it.0 == "system" && extension(&it.1) == "properties") {
                Some((_, file)) => read_properties(file)?,
                None if path.is_dir() => HashMap::new(),
                None => return Err(Error::io("read", path, "a GROOVE grammar is a folder")),
            };
        Ok(Folder { path: path.to_owned(), properties, files })
    }

    fn property(&self, key: &str) -> &str {
        self.properties.get(key).map_or("", |it| it.trim())
    }

    fn is_on(&self, key: &str) -> bool {
        self.property(key).eq_ignore_ascii_case("true")
    }

    fn names(&self, key: &str) -> Vec<&str> {
        self.property(key).split_whitespace().collect()
    }

    fn refuse_properties(&self) -> Result<()> {
        let refused = [
            (
                !self.names("controlProgram").is_empty(),
                format!("the control program `{}`", self.property("controlProgram")),
            ),
            (
                !["", "none", "false"].contains(&self.property("parallelEdges")),
                "the property `parallelEdges`".to_owned(),
            ),
            (
                !["", "default", "java"].contains(&self.property("algebraFamily")),
                "this `algebraFamily`".to_owned(),
            ),
        ];
        let feature = refused.into_iter().find(|it| it.0).map(|it| it.1);
        feature.map_or(Ok(()), |it| Err(Error::io("read", &self.path, reading::unsupported(it))))
    }

    /// Those with these names, or all of the kind.
    fn documents(&self, kind: &str, names: Option<Vec<&str>>) -> Result<Vec<(String, Document)>> {
        let files = self.files.iter().filter(|it| extension(&it.1) == kind);
        let find = |name: &str| {
            let missing = || {
                Error::io(
                    "read",
                    &self.path,
                    format_args!("its properties name {name}.{kind}, which it lacks"),
                )
            };
            files.clone().find(|it| it.0 == name).ok_or_else(missing)
        };
        let files = names.map_or_else(
            || Ok(files.clone().collect_vec()),
            |it| it.into_iter().map(find).collect(),
        )?;
        files.into_iter().map(|(name, file)| Ok((name.clone(), Document::read(file)?))).collect()
    }

    /// The start graphs, as one. If there is none, every host graph is an alternative.
    fn start_graphs(&self, labels: &mut Labels) -> Result<Vec<Start>> {
        let names =
            Some(self.names("startGraph")).filter(|it| !it.is_empty()).unwrap_or(vec!["start"]);
        let is_there =
            |name: &&str| self.files.iter().any(|it| it.0 == *name && extension(&it.1) == "gst");
        let (is_one, mut namer, mut starts) =
            (names.iter().all(is_there), Namer::default(), Vec::new());
        for (name, document) in self.documents("gst", is_one.then_some(names))? {
            let atoms = hosts::atoms(&AspectGraph::read(&document)?, labels, &mut namer)?;
            starts.push(Start { name: Some(name), atoms });
        }
        let joined = || starts.iter().flat_map(|it| it.atoms.clone()).unique().collect();
        Ok(if is_one { vec![Start { name: None, atoms: joined() }] } else { starts })
    }

    fn is_enabled(&self, name: &str, document: &Document) -> bool {
        let overruled = self.names("ruleEnabling").into_iter().find(|it| it.get(1..) == Some(name));
        let own = document.root().child("graph").ok().and_then(|it| property(it, "enabled"));
        overruled.map_or(own != Some("false"), |it| it.starts_with('+'))
    }

    fn rewrite(
        &self,
        name: &str,
        root: Element,
        graph: &AspectGraph,
        labels: &mut Labels,
    ) -> Checked<Rewrite> {
        let (element, own) =
            (graph.element, |name| property(graph.element, name).filter(|it| !it.is_empty()));
        let role = own("actionRole");
        if own("matchFilter").is_some() {
            return Err(unsupported(element, "a match filter"));
        } else if let Some(role @ ("forbidden" | "invariant")) = role {
            return Err(unsupported(element, &format!("the action role `{role}`")));
        }
        let priority = own("priority").unwrap_or("0").parse::<i32>();
        let priority = priority.map_err(|_| element.error("its priority must be an integer"))?;
        let matching = Matching {
            is_injective: self.is_on("matchInjective") || own("injective") == Some("true"),
            checks_dangling: self.is_on("checkDangling"),
            ..Matching::default()
        };
        let checks = Checks {
            creator_edges: self.is_on("checkCreatorEdges"),
            whole_right_side: self.is_on("rhsIsNAC"),
        };
        let mut rule = Rule {
            extent: root.extent(),
            ..Rule::empty(Name { text: name.to_owned(), span: element.span() })
        };
        rule.description = own("remark").map(str::to_owned);
        let mut rewrite = rule::read(graph, Rewrite::new(rule, matching), checks, labels)?;
        let Rule { take, make, actions, purpose, .. } = &mut rewrite.rule;
        if take.is_empty()
            && make.is_empty()
            && actions.is_empty()
            && role.map_or(priority == 0, |it| it == "condition")
        {
            *purpose = Purpose::Probe;
        }
        Ok(Rewrite { order: -i64::from(priority), ..rewrite })
    }
}

fn read_properties(file: &Path) -> Result<HashMap<String, String>> {
    // The parser's own decoding panics on UTF-16 that is cut short.
    let bytes = crate::stream::read_bytes(file)?;
    let (text, ..) = encoding_rs::WINDOWS_1252.decode(&bytes);
    let mut properties = HashMap::new();
    PropertiesIter::new_with_encoding(text.as_bytes(), encoding_rs::UTF_8)
        .read_into(|key, value| _ = properties.insert(key, value))
        .map_err(|cause| Error::io("read", file, cause))?;
    Ok(properties)
}
