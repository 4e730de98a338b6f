//! A class's figures during a fit, and what they come to.

use nodeinfo::{Cost, Dimension, Formula, NodeCycles};

/// A base, and a rate for each of the class's quantities.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Price {
    pub(super) base: i64,
    pub(super) rates: Vec<Rate>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Rate {
    pub(super) numerator: i64,
    pub(super) denominator: u64,
}

impl Rate {
    pub(super) const ZERO: Self = Self { numerator: 0, denominator: 1 };

    /// The most that one execution loses when its term is rounded down.
    pub(super) fn most_lost(self) -> f64 {
        let is_whole = self.numerator.unsigned_abs() % self.denominator == 0;
        if is_whole { 0.0 } else { 1.0 - 1.0 / self.denominator as f64 }
    }

    pub(super) fn value(self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }
}

impl PartialEq for Rate {
    fn eq(&self, other: &Self) -> bool {
        let cross = |a: &Self, b: &Self| i128::from(a.numerator) * i128::from(b.denominator);
        cross(self, other) == cross(other, self)
    }
}

impl Price {
    /// The price as a formula over those quantities, or `UNKNOWN` if none can hold its figures.
    pub(super) fn formula(&self, quantities: &[String]) -> Formula {
        let base = Formula::new(Cost::new(self.base));
        let whole = self.rates.iter().zip(quantities).try_fold(base, |sum, (rate, quantity)| {
            sum.with_term(quantity, rate.numerator, rate.denominator)
        });
        whole.unwrap_or_else(|_| Cost::UNKNOWN.into())
    }
}

/// The largest figure to fit in that dimension.
pub(super) fn largest(dimension: Dimension) -> f64 {
    if crate::text::is_built_in(dimension) {
        NodeCycles::MAX.value().into()
    } else {
        2.0_f64.powi(62)
    }
}

/// From a total to a measurement.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Line {
    /// Above 0.
    pub(super) slope: f64,
    /// 0 or more.
    pub(super) offset: f64,
    /// The least prediction: a sliver of the least measurement, so that nothing is ever free.
    pub(super) floor: f64,
}

impl Line {
    pub(super) fn predict(self, total: f64) -> f64 {
        (self.slope * total + self.offset).max(self.floor).min(f64::MAX)
    }
}
