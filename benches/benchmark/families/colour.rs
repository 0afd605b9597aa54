//! Colouring: first fit, in order of definition, runs out of k registers.

/// The spilled value needs a neighbour of each colour, and one of colour c needs a neighbour of
/// each lower colour. That takes k + 1 values and k (k + 1) / 2 clashes, as in a clique.
pub fn case(k: usize) -> (String, usize) {
    let assign = |c| {
        format!(
            "  rule assign{c} {{ take Turn(v) keep Value(v, next) \
             unless Clash(v, w), Register(w, {c}) make Register(v, {c}), Turn(next) }}\n"
        )
    };
    let assignments: String = (0..k).map(assign).collect();
    let text = format!(
        "\
start {{ Values(first), Turn(first) }}
nonterminal Values
generate {{
  rule value {{ take Values(v) make Value(v, next), Values(next) }}
  rule end {{ take Values(_) }}
  rule clash {{ keep Value(a, _), Value(b, _) unless Clash(a, b) make Clash(a, b), Clash(b, a) }}
}}
phase allocate ordered {{
{assignments}  rule target {{ take Turn(v) keep Value(v, next) make Spilled(v), Turn(next) }}
}}
"
    );
    (text, k + 2 + k * (k + 1) / 2)
}
