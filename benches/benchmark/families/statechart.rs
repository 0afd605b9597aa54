//! Hierarchies: a transition that, flattened, runs k exit actions and then k entry actions.

/// No composite state is both left and entered, so the test needs 2 k of them, each with an action:
/// 2 k composites, 2 k actions, 2 k + 1 closings, two simple states and the transition.
pub fn case(k: usize) -> (String, usize) {
    let text = format!(
        "\
start {{ Region(chart) }}
nonterminal Region
generate {{
  rule simple {{ keep Region(p) make Simple(s), Child(s, p) }}
  rule composite {{ keep Region(p) make Composite(s), Child(s, p), Region(s) }}
  rule close {{ take Region(p) }}
  rule on_exit {{ keep Composite(s) unless OnExit(s) make OnExit(s) }}
  rule on_entry {{ keep Composite(s) unless OnEntry(s) make OnEntry(s) }}
  rule transition {{ keep Simple(a), Simple(b) unless Arrow(_, a, b) make Arrow(t, a, b) }}
}}
phase contain {{
  rule child {{ keep Child(s, p) unless Within(s, p) make Within(s, p) }}
  rule descendant {{ keep Within(s, p), Child(p, q) unless Within(s, q) make Within(s, q) }}
}}
phase leave {{
  rule depart {{ take Arrow(t, a, b) keep Child(a, p) make From(t, a), Up(t, p, b, 0) }}
  rule leave_acting {{ take Up(t, p, b, n) keep Child(p, q), OnExit(p) unless Within(b, p) make Runs(t, p), Up(t, q, b, n + 1) }}
  rule leave_silent {{ take Up(t, p, b, n) keep Child(p, q) unless OnExit(p) unless Within(b, p) make Up(t, q, b, n) }}
  rule turn {{ take Up(t, p, b, n) keep Within(b, p) make Exits(t, n), Down(t, p, b, 0) }}
}}
phase enter {{
  rule enter_acting {{ take Down(t, p, b, n) keep Child(c, p), Within(b, c), OnEntry(c) make Runs(t, c), Down(t, c, b, n + 1) }}
  rule enter_silent {{ take Down(t, p, b, n) keep Child(c, p), Within(b, c) unless OnEntry(c) make Down(t, c, b, n) }}
  rule arrive {{ take Down(t, p, b, n) keep Child(b, p) make Entries(t, n), To(t, b) }}
}}
phase flatten {{
  rule dissolve {{ take Composite(_) }}
  rule connect {{ take From(t, a), To(t, b) make Flat(t, a, b) }}
  rule target {{ take Exits(t, {k}), Entries(t, {k}) keep Flat(t, _, _) make Outlined(t) }}
}}
"
    );
    (text, 6 * k + 4)
}
