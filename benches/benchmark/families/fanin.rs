//! Free-form graphs: a block with k live predecessors, in a flow graph that branches two ways.

/// Reachability runs to its end, arcs from unreachable blocks go, and the rest are counted. The
/// join has no way out and the entry does not lead straight to it, so it takes k blocks besides
/// those two, an arc into each and an arc from each to the join.
pub fn case(k: usize) -> (String, usize) {
    let text = format!(
        "\
start {{ Block(entry), Entry(entry), Live(entry) }}
generate {{
  rule block {{ make Block(b) }}
  rule arc {{ keep Block(a), Block(b) unless Arc(a, b) unless Arc(a, _), Arc(a, _) make Arc(a, b) }}
}}
phase reach {{
  rule visit {{ keep Live(a), Arc(a, b) unless Live(b) make Live(b) }}
}}
phase prune {{
  rule cut {{ take Arc(a, _) unless Live(a) }}
  rule zero {{ keep Live(b) unless Degree(b, _) make Degree(b, 0) }}
}}
phase count {{
  rule tally {{ take Arc(a, b), Degree(b, n) make Edge(a, b), Degree(b, n + 1) }}
}}
phase merge {{
  rule target {{ take Degree(b, {k}) keep Entry(e) unless Edge(b, _) unless Edge(e, b) make Join(b) }}
}}
"
    );
    (text, 3 * k + 1)
}
