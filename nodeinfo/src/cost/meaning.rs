//! What a formula charges, however it is written.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use super::amount::Cost;
use super::formula::Formula;

/// Two formulas have one meaning if they give the same cost for all quantities.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Meaning {
    /// `None` if there is no price.
    base: Option<Cost>,
    whole_rates: BTreeMap<String, i128>,
    /// What is left of each rate, in its lowest terms. Each is rounded on its own, so they cannot
    /// be added up.
    fractions: Vec<(String, i128, i128)>,
}

impl Meaning {
    /// The meaning of that formula.
    pub fn of(formula: &Formula) -> Self {
        let (mut whole_rates, mut fractions) = (BTreeMap::new(), Vec::new());
        for term in formula.terms() {
            let (numerator, denominator) = (i128::from(term.rate().0), i128::from(term.rate().1));
            *whole_rates.entry(term.quantity.into()).or_default() += numerator / denominator;
            let rest = numerator % denominator;
            if rest != 0 {
                let factor = common_factor(rest.abs(), denominator);
                fractions.push((term.quantity.into(), rest / factor, denominator / factor));
            }
        }
        whole_rates.retain(|_, rate| *rate != 0);
        fractions.sort_unstable();
        Self { base: formula.base().known().map(|_| formula.base()), whole_rates, fractions }
    }
}

fn common_factor(left: i128, right: i128) -> i128 {
    if left == 0 { right } else { common_factor(right % left, left) }
}
