//! Sets of tests, in little room: each of 20,000 goals may have hundreds.

use serde::Serialize;

#[derive(Serialize)]
#[serde(untagged)]
pub enum TestSet {
    List(Vec<usize>),
    /// A hexadecimal digit for each four tests, with the first of them as its lowest bit.
    Bits(String),
}

impl TestSet {
    pub fn new(tests: &[usize]) -> TestSet {
        const ALWAYS_A_LIST: usize = 8;
        const BYTES_IN_A_LIST: usize = 4;
        let digits = tests.iter().max().map_or(0, |last| last / 4 + 1);
        if tests.len() <= ALWAYS_A_LIST.max(digits / BYTES_IN_A_LIST) {
            return TestSet::List(tests.to_vec());
        }
        let mut digits = vec![0; digits];
        tests.iter().for_each(|test| digits[test / 4] |= 1 << (test % 4));
        TestSet::Bits(digits.into_iter().filter_map(|digit| char::from_digit(digit, 16)).collect())
    }
}
