//! Random programs that are well scoped and well typed, as inputs of `stackvm` and `regvm`.

use fastrand::Rng;

use Part::{Block, Bool, Declare, Int, Node, Use};

/// Edges, and what is to become of their nodes `#1`, `#2` and so on. `#0` is the place itself.
/// `#x` is a variable's name, `#d` its declaration, `#s` the scope around it, and `#n` a number.
type Form = (&'static str, &'static [Part]);

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Int,
    Bool,
    Block,
    /// Its edges are in the form.
    Node,
    /// An int, for the later parts.
    Declare,
    /// An int that is in scope.
    Use,
}

pub struct Language {
    names: [&'static str; 3],
    program: Form,
    /// In each list, the forms that do not branch come first.
    blocks: &'static [Form],
    ints: &'static [Form],
    bools: &'static [Form],
}

pub const STACKVM: Language = Language {
    names: ["a", "b", "c"],
    program: (r#"Program(#2) Param(#1) Decl(#1, #x, "int", "outermost")"#, &[Declare, Block]),
    blocks: &[
        ("Skip(#0)", &[]),
        (r#"Let(#0, #2, #1, #3) Decl(#2, #x, "int", #s)"#, &[Int, Declare, Block]),
        ("Seq(#0, #1, #3) Print(#1, #2)", &[Node, Int, Block]),
        ("Seq(#0, #1, #4) Assign(#1, #3) Target(#1, #d)", &[Node, Use, Int, Block]),
        (r#"Seq(#0, #1, #4) Update(#1, "+", #3) Target(#1, #d)"#, &[Node, Use, Int, Block]),
        ("Seq(#0, #1, #4) When(#1, #2, #3)", &[Node, Bool, Block, Block]),
        ("Seq(#0, #1, #5) If(#1, #2, #3, #4)", &[Node, Bool, Block, Block, Block]),
        ("Seq(#0, #1, #5) While(#1, #2, #3, #4)", &[Node, Bool, Block, Node, Block]),
    ],
    ints: &[
        ("Int(#0, #n)", &[]),
        ("Var(#0, #d)", &[Use]),
        (r#"Un(#0, "neg", #1)"#, &[Int]),
        (r#"Bin(#0, "+", #1, #2)"#, &[Int, Int]),
        (r#"Bin(#0, "-", #1, #2)"#, &[Int, Int]),
        (r#"Bin(#0, "*", #1, #2)"#, &[Int, Int]),
        ("Cond(#0, #1, #2, #3)", &[Bool, Int, Int]),
    ],
    bools: &[
        ("Bool(#0, 0)", &[]),
        ("Bool(#0, 1)", &[]),
        (r#"Un(#0, "not", #1)"#, &[Bool]),
        (r#"Bin(#0, "<", #1, #2)"#, &[Int, Int]),
        (r#"Bin(#0, ">=", #1, #2)"#, &[Int, Int]),
        (r#"Bin(#0, "!=", #1, #2)"#, &[Int, Int]),
        (r#"Bin(#0, "&&", #1, #2)"#, &[Bool, Bool]),
        (r#"Bin(#0, "||", #1, #2)"#, &[Bool, Bool]),
    ],
};

pub const REGVM: Language = Language {
    names: ["x", "y", "z"],
    program: (
        r#"Main(#0) Unchecked Let(#0, #x, #1, #3) Lit(#1, "int", #n) Up(#1, #0) Up(#3, #0)
           Fun("f", p, "int", f) Param(p, "x", f) Holds(p, "int") Do(f, "return", v, q)
           Name(v, "x") End(q) Up(v, f) Up(q, f)"#,
        &[Node, Declare, Block],
    ),
    blocks: &[
        ("End(#0)", &[]),
        ("Let(#0, #x, #1, #3) Up(#1, #0) Up(#3, #0)", &[Int, Declare, Block]),
        ("Assign(#0, #x, #2, #3) Up(#2, #0) Up(#3, #0)", &[Use, Int, Block]),
        (r#"Do(#0, "print", #1, #2) Up(#1, #0) Up(#2, #0)"#, &[Int, Block]),
        ("While(#0, #1, #2, #3) Up(#1, #0) Up(#2, #0) Up(#3, #0)", &[Bool, Block, Block]),
        (
            "If(#0, #1, #2, #3, #4) Up(#1, #0) Up(#2, #0) Up(#3, #0) Up(#4, #0)",
            &[Bool, Block, Block, Block],
        ),
    ],
    ints: &[
        (r#"Lit(#0, "int", #n)"#, &[]),
        ("Name(#0, #x)", &[Use]),
        (r#"Call(#0, "f", #1) Up(#1, #0)"#, &[Int]),
        (r#"Unary(#0, "-", #1) Up(#1, #0)"#, &[Int]),
        (r#"Op(#0, "+", #1, #2) Up(#1, #0) Up(#2, #0)"#, &[Int, Int]),
        (r#"Op(#0, "-", #1, #2) Up(#1, #0) Up(#2, #0)"#, &[Int, Int]),
        (r#"Op(#0, "*", #1, #2) Up(#1, #0) Up(#2, #0)"#, &[Int, Int]),
    ],
    bools: &[
        (r#"Lit(#0, "bool", 0)"#, &[]),
        (r#"Lit(#0, "bool", 1)"#, &[]),
        (r#"Unary(#0, "not", #1) Up(#1, #0)"#, &[Bool]),
        (r#"Op(#0, "<", #1, #2) Up(#1, #0) Up(#2, #0)"#, &[Int, Int]),
        (r#"Op(#0, "==", #1, #2) Up(#1, #0) Up(#2, #0)"#, &[Int, Int]),
        (r#"Op(#0, "and", #1, #2) Up(#1, #0) Up(#2, #0)"#, &[Bool, Bool]),
        (r#"Op(#0, "or", #1, #2) Up(#1, #0) Up(#2, #0)"#, &[Bool, Bool]),
    ],
};

impl Language {
    /// Within a tenth of so many edges.
    pub fn program(&self, edges: usize, random: &mut Rng) -> String {
        loop {
            let mut writer =
                Writer { language: self, random, text: String::new(), nodes: 1, begun: 0, edges };
            writer.write(self.program, 0, Vec::new(), 0);
            if writer.begun.abs_diff(edges) <= edges / 10 {
                return writer.text;
            }
        }
    }
}

struct Writer<'a> {
    language: &'a Language,
    random: &'a mut Rng,
    text: String,
    nodes: usize,
    /// The edges of the forms so far.
    begun: usize,
    edges: usize,
}

/// Each declaration's name and node, the innermost last.
type Scope = Vec<(&'static str, usize)>;

impl Writer<'_> {
    fn write(&mut self, (edges, parts): Form, place: usize, mut scope: Scope, depth: u32) {
        let (mut text, first) = (edges.replace("#0", &format!("n{place}")), self.nodes);
        self.nodes += parts.len();
        self.begun += edges.matches('(').count();
        for (index, (&part, node)) in parts.iter().zip(first..).enumerate() {
            text = text.replace(&format!("#{}", index + 1), &format!("n{node}"));
            match part {
                Node => {}
                Declare => {
                    let name = self.language.names[self.random.usize(..3)];
                    let outer = scope.last().map_or(0, |&(_, outer)| outer);
                    text = text
                        .replace("#x", &format!("{name:?}"))
                        .replace("#s", &format!("n{outer}"));
                    scope.push((name, node));
                }
                Use => {
                    let (name, _) = scope[self.random.usize(..scope.len())];
                    let (_, nearest) = scope.iter().rfind(|it| it.0 == name).expect("it is there");
                    text = text
                        .replace("#x", &format!("{name:?}"))
                        .replace("#d", &format!("n{nearest}"));
                }
                Int | Bool | Block => {
                    let is_rest = part == Block && index + 1 == parts.len();
                    let depth = depth + u32::from(!is_rest);
                    let form = self.draw(part, depth);
                    self.write(form, node, scope.clone(), depth);
                }
            }
        }
        self.text += &text.replace("#n", &self.random.u8(..5).to_string());
        self.text.push('\n');
    }

    /// The outermost block goes on until the program is long enough. Deeper parts end ever sooner.
    fn draw(&mut self, part: Part, depth: u32) -> Form {
        let (forms, leaves) = match part {
            Int => (self.language.ints, 2),
            Bool => (self.language.bools, 2),
            _ => (self.language.blocks, 1),
        };
        let is_full = self.begun >= self.edges * 19 / 20;
        let ends = is_full || self.random.u32(..4) < depth;
        forms[self.random.usize(if ends { 0..leaves } else { leaves..forms.len() })]
    }
}
