//! The terms of a formula, and how a base and terms add up. Nothing here allocates.

use core::fmt;

use super::amount::Cost;
use super::dimension::Dimension;
use super::estimate::Estimate;
use super::quantity::QuantityName;

/// One term of a formula: a rate for each unit of a quantity, as `3 * bytes / 128`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Term<'a> {
    pub(crate) name: QuantityName<'a>,
    pub(crate) rate: Rate,
}

impl<'a> Term<'a> {
    /// The name of the quantity.
    #[inline]
    pub const fn quantity(self) -> &'a str {
        self.name.text
    }

    /// The rate's numerator and denominator, as they were written.
    #[inline]
    pub const fn rate(self) -> (i64, u64) {
        (self.rate.numerator, self.rate.denominator)
    }

    /// The cost of that many units, rounded toward zero. It is `UNKNOWN` if it does not fit.
    #[inline]
    pub const fn cost(self, count: u64) -> Cost {
        Cost::from_wide(self.rate.times(count as i128))
    }

    /// Whether the rate is not 0.
    #[inline]
    pub(crate) const fn is_live(&self) -> bool {
        self.rate.numerator != 0
    }

    #[cfg(feature = "alloc")]
    pub(crate) const fn is_declared(&self) -> bool {
        self.name.key == QuantityName::DECLARED.key
    }
}

impl fmt::Debug for Term<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Term")
            .field("quantity", &self.quantity())
            .field("numerator", &self.rate.numerator)
            .field("denominator", &self.rate.denominator)
            .finish()
    }
}

/// What each unit of a quantity costs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Rate {
    pub(crate) numerator: i64,
    /// Above 0.
    pub(crate) denominator: u64,
    /// The shift that divides a product, or `NO_SHIFT`. Nearly all real rates have one.
    shift: u32,
}

impl Rate {
    const NO_SHIFT: u32 = u64::BITS;

    pub(crate) const fn new(numerator: i64, denominator: u64) -> Self {
        let can_shift = numerator >= 0 && denominator.is_power_of_two();
        let shift = if can_shift { denominator.trailing_zeros() } else { Self::NO_SHIFT };
        Self { numerator, denominator, shift }
    }

    /// `count` has at most 64 bits, so this cannot overflow.
    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it is checked")]
    const fn times(self, count: i128) -> i128 {
        if self.shift < Self::NO_SHIFT && count >= 0 {
            if let Some(product) = (self.numerator as u64).checked_mul(count as u64) {
                return (product >> self.shift) as i128;
            }
        }
        times_in_128_bits(self.numerator, self.denominator, count)
    }
}

#[cold]
#[inline(never)]
const fn times_in_128_bits(numerator: i64, denominator: u64, count: i128) -> i128 {
    numerator as i128 * count / denominator as i128
}

/// The cost of `times` bases and the terms, where `count` gives each quantity.
///
/// It is `UNKNOWN` if a count is missing, or if the sum is not one that `dimension` can hold. Cycles
/// and size saturate instead. With no dimension, any `Cost` will do.
#[inline(always)]
pub(crate) fn evaluate<'a>(
    dimension: Option<Dimension>,
    (times, base): (u64, Cost),
    terms: impl Iterator<Item = Term<'a>>,
    mut count: impl FnMut(QuantityName<'a>) -> Option<i128>,
) -> Cost {
    let Some(number) = base.number() else { return base };
    let mut sum = Some(i128::from(times) * i128::from(number));
    for term in terms {
        if term.is_live() {
            let Some(count) = count(term.name) else { return Cost::UNKNOWN };
            sum = sum.and_then(|sum| sum.checked_add(term.rate.times(count)));
        }
    }
    to_cost(sum.unwrap_or(i128::MAX), dimension)
}

#[inline(always)]
fn to_cost(sum: i128, dimension: Option<Dimension>) -> Cost {
    match dimension {
        Some(it) if it.built_in().is_some() => Estimate::saturating(sum).to_cost(),
        // Only a provider written by hand can make it negative, through `declared`.
        Some(it) if sum < 0 && !it.is_signed() => Cost::UNKNOWN,
        _ => Cost::from_wide(sum),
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
            if term.is_live() {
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
        mut count: impl FnMut(QuantityName<'_>) -> Option<u64>,
    ) -> Cost {
        let terms = self.terms.iter().copied();
        evaluate(Some(dimension), (1, self.base), terms, |name| count(name).map(i128::from))
    }
}
