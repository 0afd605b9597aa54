//! Counters: a program that moves k * k + k / 2 units and comes to rest, at a set clock.

/// Each instruction changes the speed by at most 1 and then adds it to the position. From rest to
/// rest, n instructions cover at most n * n / 4 units, rounded down, and any smaller distance. The
/// clock counts 2 for a change of speed and 1 otherwise. It must show that the top speed was k and
/// that no step was wasted.
pub fn case(k: usize) -> (String, usize) {
    let distance = k * k + k / 2;
    let length = (4 * distance - 1).isqrt() + 1;
    let clock = length + 2 * k;
    let text = format!(
        "\
start {{ Code(entry), At(entry), Speed(0), Position(0), Clock(0) }}
nonterminal Code
generate {{
  rule end {{ take Code(p) make End(p) }}
  rule faster {{ take Code(p) make Faster(p, q), Code(q) }}
  rule slower {{ take Code(p) make Slower(p, q), Code(q) }}
  rule coast {{ take Code(p) make Coast(p, q), Code(q) }}
}}
phase simulate {{
  rule run_faster {{ take At(p), Speed(v), Position(x), Clock(t) keep Faster(p, q) make At(q), Speed(v + 1), Position(x + v + 1), Clock(t + 2) }}
  rule run_slower {{ take At(p), Speed(v), Position(x), Clock(t) keep Slower(p, q) where v > 0 make At(q), Speed(v - 1), Position(x + v - 1), Clock(t + 2) }}
  rule run_coast {{ take At(p), Position(x), Clock(t) keep Speed(v), Coast(p, q) make At(q), Position(x + v), Clock(t + 1) }}
}}
phase report {{
  rule target {{ take At(p) keep End(p), Speed(0), Position({distance}), Clock({clock}) make Done }}
}}
"
    );
    (text, length + 1)
}
