//! A shorthand for typed graphs, written out as GROOVE and AGG files.

use itertools::Itertools;

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

/// `"a type:A; a next b"` has a loop on `a`, and an edge from `a` to `b`. `~` stands for a space.
pub fn gxl(shorthand: &str) -> String {
    let items = shorthand.split(';').map(|it| it.split_whitespace().collect_vec()).collect_vec();
    let ends = |words: &[&str]| [words[0], words.get(2).unwrap_or(&words[0])].map(str::to_owned);
    let items = items.iter().filter(|it| !it.is_empty());
    let nodes =
        items.clone().flat_map(|it| ends(it)).unique().map(|it| format!("<node id='{it}'/>"));
    let edges = items.filter(|it| it.len() > 1).map(|words| {
        let ([from, to], label) = (ends(words), escaped(words[1]).replace('~', " "));
        format!("<edge from='{from}' to='{to}'><attr name='label'><string>{label}</string></attr></edge>")
    });
    format!("<gxl><graph id='g'>{}{}</graph></gxl>", nodes.format(""), edges.format(""))
}

/// `"a:A n=1 s=$x; e:next a b"` has a node with a constant and a variable, and an edge.
pub fn graph(kind: &str, shorthand: &str) -> String {
    let item = |item: &str| {
        let (words, values): (Vec<_>, Vec<_>) =
            item.split_whitespace().partition(|it| !it.contains('='));
        let values = values.iter().filter_map(|it| it.split_once('=')).map(|(name, value)| {
            let (is_constant, text) = (!value.starts_with('$'), escaped(value.trim_start_matches('$')));
            format!("<Attribute constant='{is_constant}' type='{name}'><Value><string>{text}</string></Value></Attribute>")
        });
        let (id, kind) = words.first()?.split_once(':')?;
        Some(match words[1..] {
            [source, target, ref more @ ..] => {
                let bounds = more
                    .iter()
                    .filter_map(|it| it.split_once(':'))
                    .map(|(key, it)| format!("{key}='{it}'"));
                format!(
                    "<Edge ID='{id}' type='{kind}' source='{source}' target='{target}' {}>{}</Edge>",
                    bounds.format(" "),
                    values.format("")
                )
            }
            _ => format!("<Node ID='{id}' type='{kind}'>{}</Node>", values.format("")),
        })
    };
    format!("<Graph kind='{kind}'>{}</Graph>", shorthand.split(';').filter_map(item).format(""))
}

/// Items with one id are mapped to each other.
fn extension(left: &str, own: &str) -> String {
    let ids = |text: &str| {
        text.split(';').filter_map(|it| Some(it.split_once(':')?.0.trim().to_owned())).collect_vec()
    };
    let shared = ids(own).into_iter().filter(|it| ids(left).contains(it));
    let mappings = shared.map(|id| format!("<Mapping orig='{id}' image='{id}'/>"));
    format!("{}<Morphism>{}</Morphism>", graph("", own), mappings.format(""))
}

/// Each further part is `NAC …`, `PAC …`, `if …`, or a tag such as `layer 1`.
pub fn rule(name: &str, [left, right]: [&str; 2], parts: &[&str]) -> String {
    let part = |part: &&str| match part.split_once(' ').unwrap() {
        ("if", text) => {
            let value = format!("<Value><string>{}</string></Value>", escaped(text));
            format!(
                "<ApplCondition><AttrCondition><Condition>{value}</Condition></AttrCondition></ApplCondition>"
            )
        }
        (kind @ ("NAC" | "PAC"), own) => {
            format!("<ApplCondition><{kind}>{}</{kind}></ApplCondition>", extension(left, own))
        }
        (tag, value) => format!("<TaggedValue Tag='{tag}' TagValue='{value}'/>"),
    };
    format!(
        "\n<Rule name='{name}'>{}{}{}</Rule>",
        graph("LHS", left),
        extension(left, right),
        parts.iter().map(part).format("")
    )
}

/// The node types are `A` with the attributes `n`, `s` and `r`, its subtype `B`, and `C`. The edge
/// types are `e`, `f`, and `w` with the attribute `k`.
pub fn ggx(options: &str, type_graph: &str, content: &[String]) -> String {
    let tag = |option: &str| {
        let (tag, value) = option.split_once('=').unwrap_or((option, "true"));
        format!("<TaggedValue Tag='{tag}' TagValue='{value}'/>")
    };
    let attribute =
        |name, sort| format!("<AttrType ID='{name}' attrname='{name}' typename='{sort}'/>");
    let of_a = [attribute("n", "int"), attribute("s", "String"), attribute("r", "double")].concat();
    format!(
        "<Document><GraphTransformationSystem>{}<Types>\
         <NodeType ID='A' name='A%:RECT:'>{of_a}</NodeType><NodeType ID='B' name='B%:'><Parent pID='A'/></NodeType>\
         <NodeType ID='C' name='C'/><EdgeType ID='e' name='e'/><EdgeType ID='f' name='f'/>\
         <EdgeType ID='w' name='w'>{}</EdgeType>{}</Types>{}</GraphTransformationSystem></Document>",
        options.split_whitespace().chain(["NACs"]).map(tag).format(""),
        attribute("k", "int"),
        graph("TG", type_graph),
        content.concat()
    )
}
