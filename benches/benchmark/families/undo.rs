//! Passes that undo each other: a - b becomes a + -b and back, and k negations must survive.

/// The source has no negation. One survives only as the left operand of a sum, so each needs an
/// operator of its own. The root has one only in `1 - x` and `1 - x * y`, and a product has none.
/// So for k > 1 the test needs k + 1 operators, as in x - (x + (x + x)) for k = 2.
pub fn case(k: usize) -> (String, usize) {
    let text = format!(
        r#"start {{ Expr(root), Cost(0) }}
nonterminal Expr
generate {{
  rule literal {{ take Expr(e) where n in 1..3 make Lit(e, n) }}
  rule variable {{ take Expr(e) where x in ["x", "y"] make Var(e, x) }}
  rule add {{ take Expr(e) make Add(e, l, r), Expr(l), Expr(r) }}
  rule sub {{ take Expr(e) make Sub(e, l, r), Expr(l), Expr(r) }}
  rule mul {{ take Expr(e) make Mul(e, l, r), Expr(l), Expr(r) }}
}}
phase expand {{
  rule split {{ take Sub(e, l, r) make Add(e, l, n), Neg(n, r) }}
  rule distribute {{ take Neg(e, s), Add(s, l, r) make Add(e, a, b), Neg(a, l), Neg(b, r) }}
  rule negate_literal {{ take Neg(e, a), Lit(a, n) make Lit(e, 0 - n) }}
  rule cancel_variable {{ take Neg(e, a), Neg(a, b), Var(b, x) make Var(e, x) }}
  rule cancel_product {{ take Neg(e, a), Neg(a, b), Mul(b, l, r) make Mul(e, l, r) }}
  rule literal_last {{ take Add(e, l, r) keep Lit(l, _) unless Lit(r, _) make Add(e, r, l) }}
}}
phase contract {{
  rule join {{ take Add(e, l, n), Neg(n, r) make Sub(e, l, r) }}
  rule join_literal {{ take Add(e, l, r), Lit(r, n) where n < 0 make Sub(e, l, r), Lit(r, 0 - n) }}
}}
phase cost {{
  rule charge {{ take Neg(e, a), Cost(n) make Negate(e, a), Cost(n + 1) }}
  rule target {{ take Cost({k}) make Expensive }}
}}
"#
    );
    (text, if k == 1 { 3 } else { 2 * k + 3 })
}
