//! Inputs of a million edges, for the grammars in `benches/grammars/apply` and for `stackvm`.

use fastrand::Rng;

const EDGES: usize = 1_000_000;

pub struct Shape {
    pub name: &'static str,
    /// The edges that stand once.
    head: &'static str,
    /// The edges of the part with this number, with a space or line break after each.
    part: fn(usize, &mut Rng) -> String,
    /// The edges that close so many parts.
    tail: fn(usize) -> String,
}

pub const SHAPES: [Shape; 7] = [
    Shape { name: "folding", head: "", part: operator, tail: leaves },
    Shape { name: "token", head: "At(p0, 0)", part: statement, tail: |n| format!("End(p{n})") },
    Shape { name: "marking", head: "Live(b0)", part: arcs, tail: nothing },
    Shape { name: "hub", head: "Count(0) Def(hub)", part: user, tail: nothing },
    Shape { name: "gate", head: "Busy(p0)", part: statement, tail: |n| format!("End(p{n})") },
    Shape { name: "peephole", head: "", part: instruction, tail: nothing },
    Shape { name: "stackvm", head: "Program(b0)", part: block, tail: |n| format!("Skip(b{n})") },
];

impl Shape {
    pub fn grammar(&self) -> String {
        match self.name {
            "stackvm" => "grammars/stackvm/stackvm.rules".to_owned(),
            name => format!("benches/grammars/apply/{name}.rules"),
        }
    }

    pub fn input(&self) -> String {
        let (mut text, mut random) = (format!("{}\n", self.head), Rng::with_seed(0));
        let (mut parts, mut edges) = (0, 0);
        // A tree has as many leaves again as it has operators.
        while edges < if self.name == "folding" { EDGES / 2 } else { EDGES } {
            let part = (self.part)(parts, &mut random);
            edges += part.matches('(').count();
            parts += 1;
            text += &part;
        }
        text + &(self.tail)(parts)
    }
}

fn nothing(_: usize) -> String {
    String::new()
}

fn operator(n: usize, random: &mut Rng) -> String {
    let label = if random.bool() { "Add" } else { "Mul" };
    format!("{label}(e{n}, e{}, e{})\n", 2 * n + 1, 2 * n + 2)
}

fn leaves(operators: usize) -> String {
    (operators..=2 * operators).map(|n| format!("Num(e{n}, {})\n", n % 7)).collect()
}

fn statement(n: usize, random: &mut Rng) -> String {
    format!("{}(p{n}, p{})\n", ["Push", "Pop", "Other"][random.usize(..3)], n + 1)
}

/// From a random earlier block, and back to one.
fn arcs(n: usize, random: &mut Rng) -> String {
    let (new, from, to) = (n + 1, random.usize(..=n), random.usize(..=n));
    format!("Arc(b{from}, b{new}) Arc(b{new}, b{to})\n")
}

fn user(n: usize, _: &mut Rng) -> String {
    format!("Def(v{n}) Use(v{n}, hub)\n")
}

fn instruction(n: usize, random: &mut Rng) -> String {
    let (opcode, operand) = match random.u8(..6) {
        0 | 1 => ("push", random.u8(..3).to_string()),
        2 => ("load", format!("x{}", random.u8(..4))),
        3 => ("store", format!("x{}", random.u8(..4))),
        4 => ("add", "0".to_owned()),
        _ => ("pop", "0".to_owned()),
    };
    format!("I(i{n}, \"{opcode}\", {operand}, i{})\n", n + 1)
}

/// `let d = …;` and a loop, branch or swap on it. `#` becomes the part's number.
fn block(n: usize, random: &mut Rng) -> String {
    const STATEMENTS: [&str; 4] = [
        // for i in 0..d { d += i * 1; }
        r#"For(s#, i#, f#, t#, y#, x#) Int(f#, 0) Var(t#, d#) Update(y#, "+", m#) Target(y#, d#)
           Bin(m#, "*", l#, r#) Var(l#, i#) Int(r#, 1)"#,
        // if d >= 2 { d = d - 1; }
        r#"When(s#, c#, y#) Bin(c#, ">=", l#, r#) Var(l#, d#) Int(r#, 2) Assign(y#, m#)
           Target(y#, d#) Bin(m#, "-", f#, t#) Var(f#, d#) Int(t#, 1)"#,
        // while true { if d != 3 { break; } d *= d; }
        r#"While(s#, c#, y#, x#) Bool(c#, 1) Seq(y#, f#, t#) When(f#, m#, k#) Break(k#, x#)
           Bin(m#, "!=", l#, r#) Var(l#, d#) Int(r#, 3) Update(t#, "*", v#) Target(t#, d#)
           Var(v#, d#)"#,
        // print d + 2 * 3;
        r#"Print(s#, m#) Bin(m#, "+", l#, r#) Var(l#, d#) Bin(r#, "*", f#, t#) Int(f#, 2)
           Int(t#, 3)"#,
    ];
    let (value, statement) = (random.u8(..10), STATEMENTS[random.usize(..STATEMENTS.len())]);
    let text =
        format!("Let(b#, d#, e#, q#) Int(e#, {value}) Seq(q#, s#, b{}) {statement}\n", n + 1);
    text.replace('#', &n.to_string())
}
