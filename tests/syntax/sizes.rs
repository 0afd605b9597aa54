//! Long lists and deep trees. With quadratic time or with recursion these would not end well.

use crate::Dsl;

const SIZE: usize = 100_000;

#[track_caller]
fn check(dsl: &Dsl, text: &str, edges: usize) {
    let graph = dsl.read(text).unwrap_or_else(|error| panic!("{}", error.0[0].message));
    assert_eq!(graph.edges.len(), edges);
    assert!(dsl.syntax().print(&graph, "it").unwrap() == text);
}

#[test]
fn programs_may_be_long_and_deep() {
    let dsl = Dsl::stackvm();
    check(&dsl, &format!("param x: int;\n{}", "let x: int = x;\n".repeat(SIZE)), 3 * SIZE + 4);
    check(&dsl, &format!("print 1{};\n", " + 1".repeat(SIZE)), 2 * SIZE + 5);
    check(&dsl, &format!("print {}1;\n", "true ? 1 : ".repeat(SIZE)), 3 * SIZE + 5);
    check(
        &dsl,
        &format!("print {}1 - 1{};\n", "1 - (".repeat(SIZE), ")".repeat(SIZE)),
        2 * SIZE + 7,
    );
}

/// No lookahead tells where the first list ends.
#[test]
fn a_list_may_be_followed_by_what_its_members_begin_with() {
    let dsl = Dsl::new(
        r#"label Top(l: node), Cons(l: node, rest: node), Nil(l: node)
           syntax s input ".s" { file Top(l) = "{l}int main;"  Cons(_, rest) = "int x;\n{rest}"  Nil(_) = "" }"#,
    );
    check(&dsl, &format!("{}int main;\n", "int x;\n".repeat(SIZE)), SIZE + 2);
}
