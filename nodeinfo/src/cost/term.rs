//! The terms of a formula, and how a base and terms add up. Nothing here allocates.

use super::amount::Cost;
use super::dimension::Dimension;
use super::estimate::Estimate;

/// The name by which a model's formula means the cost that a node has without that model.
#[cfg(feature = "alloc")]
pub(crate) const DECLARED: &str = "declared";

/// One term of a formula: a rate for each unit of a quantity, as `3 * bytes / 128`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Term<'a> {
    pub(crate) quantity: &'a str,
    pub(crate) numerator: i64,
    /// Above 0.
    pub(crate) denominator: u64,
}

impl<'a> Term<'a> {
    /// The name of the quantity.
    #[inline]
    pub const fn quantity(self) -> &'a str {
        self.quantity
    }

    /// The rate's numerator and denominator, as they were written.
    #[inline]
    pub const fn rate(self) -> (i64, u64) {
        (self.numerator, self.denominator)
    }

    /// The cost of that many units, rounded toward zero. It is `UNKNOWN` if it does not fit.
    #[inline]
    pub const fn cost(self, count: u64) -> Cost {
        Cost::from_wide(self.times(count as i128))
    }

    /// `count` has at most 64 bits, so this cannot overflow.
    #[inline]
    const fn times(self, count: i128) -> i128 {
        let product = self.numerator as i128 * count;
        if self.denominator > 1 { divide(product, self.denominator) } else { product }
    }
}

/// Out of line, or the optimizer would divide by 1 as well.
#[inline(never)]
const fn divide(product: i128, denominator: u64) -> i128 {
    product / denominator as i128
}

/// The cost of a base and terms, where `count` gives each quantity.
///
/// It is `UNKNOWN` if a count is missing, or if the sum is not one that `dimension` can hold. Cycles
/// and size saturate instead. With no dimension, any `Cost` will do.
#[inline]
pub(crate) fn evaluate<'a>(
    dimension: Option<Dimension>,
    base: Cost,
    terms: impl Iterator<Item = Term<'a>>,
    mut count: impl FnMut(&str) -> Option<i128>,
) -> Cost {
    let Some(number) = base.number() else { return base };
    let mut sum = Some(i128::from(number));
    for term in terms.filter(|term| term.numerator != 0) {
        let Some(count) = count(term.quantity) else { return Cost::UNKNOWN };
        sum = sum.and_then(|sum| sum.checked_add(term.times(count)));
    }
    match (sum.unwrap_or(i128::MAX), dimension) {
        (sum, Some(it)) if it.built_in().is_some() => Estimate::saturating(sum).to_cost(),
        // Only a provider written by hand can make it negative, through `declared`.
        (..0, Some(it)) if !it.is_signed() => Cost::UNKNOWN,
        (sum, _) => Cost::from_wide(sum),
    }
}

/// A formula as an attribute declares it. A plain figure is one with no terms.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DeclaredFormula {
    pub(crate) base: Cost,
    pub(crate) terms: &'static [Term<'static>],
}

impl DeclaredFormula {
    /// The cost, if it is the same for every node.
    #[inline]
    pub(crate) const fn flat(self) -> Option<Cost> {
        let mut terms = self.terms;
        while let [term, rest @ ..] = terms {
            if term.numerator != 0 {
                return None;
            }
            terms = rest;
        }
        Some(self.base)
    }

    #[inline]
    pub(crate) fn evaluate(
        self,
        dimension: Dimension,
        mut count: impl FnMut(&str) -> Option<u64>,
    ) -> Cost {
        let terms = self.terms.iter().copied();
        evaluate(Some(dimension), self.base, terms, |name| count(name).map(i128::from))
    }
}
