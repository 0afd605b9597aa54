//! A floating-point number that can be a term.

use std::fmt;

/// It is finite and not -0, so equal numbers have equal bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Real(u64);

impl Real {
    pub fn new(value: f64) -> Option<Real> {
        value.is_finite().then(|| Real((value + 0.0).to_bits()))
    }

    pub fn get(self) -> f64 {
        f64::from_bits(self.0)
    }
}

/// As Java prints a `double`, since rules from AGG and GROOVE join reals into strings.
impl fmt::Display for Real {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let value = self.get();
        if value == 0.0 || (1e-3..1e7).contains(&value.abs()) {
            return write!(f, "{value:?}");
        }
        let text = format!("{value:E}");
        f.write_str(&if text.contains('.') { text } else { text.replace('E', ".0E") })
    }
}
