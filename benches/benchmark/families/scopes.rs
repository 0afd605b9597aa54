//! Scoping: a reference resolved k frames out, to a declaration that shadows another.

/// A scope has a frame only if it declares something, and lets a name pass only if it neither
/// declares nor imports it. So the test needs k + 2 scopes, each with a declaration: k + 1
/// openings, k + 2 closings, k + 2 declarations and the reference.
pub fn case(k: usize) -> (String, usize) {
    let text = format!(
        r#"start {{ Top(file), Body(file) }}
nonterminal Body
generate {{
  rule open {{ take Body(s) make Inside(c, s), Body(c), Body(s) }}
  rule close {{ take Body(s) }}
  rule declare {{ keep Body(s) where x in ["a", "b", "c"] unless Decl(s, x) unless Import(s, x) make Decl(s, x) }}
  rule import {{ keep Body(s) where x in ["a", "b", "c"] unless Decl(s, x) unless Import(s, x) make Import(s, x) }}
  rule refer {{ keep Body(s) where x in ["a", "b", "c"] make Ref(r, s, x) }}
}}
phase layout {{
  rule frame {{ keep Decl(s, _) unless Frame(s) make Frame(s) }}
}}
phase resolve {{
  rule begin {{ take Ref(r, s, x) make Seek(r, s, x, 0) }}
  rule leave_frame {{ take Seek(r, s, x, n) keep Inside(s, o), Frame(s) unless Decl(s, x) unless Import(s, x) make Seek(r, o, x, n + 1) }}
  rule leave_block {{ take Seek(r, s, x, n) keep Inside(s, o) unless Frame(s) unless Import(s, x) make Seek(r, o, x, n) }}
  rule local {{ take Seek(r, s, x, n) keep Decl(s, x) make Bound(r, s, x, n) }}
  rule external {{ take Seek(r, s, x, n) keep Import(s, x) make External(r, x) }}
  rule undefined {{ take Seek(r, s, x, n) keep Top(s) unless Decl(s, x) unless Import(s, x) make Error(r) }}
}}
phase lint {{
  rule target {{ take Bound(r, s, x, {k}) keep Inside(s, o), Decl(o, x) unless Error(_) make Warning(r) }}
}}
"#
    );
    (text, 3 * k + 6)
}
