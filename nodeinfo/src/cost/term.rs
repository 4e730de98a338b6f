//! The terms of a formula, and the one function that adds them up.
//!
//! Arithmetic is done in 64 bits wherever that cannot overflow, since 128 bits take twice as long.
//! A base below 2⁶², and 16 terms below 2⁵⁸ each, add up to a cost that fits. Such numbers are
//! called *narrow*.

use core::fmt;
use core::num::NonZeroU64;

use super::amount::{ChargeError, Cost};

/// One term of a formula: a rate for each unit of a quantity, as `3 * bytes / 128`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Term<'a> {
    pub(crate) quantity: &'a str,
    pub(crate) rate: Rate,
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
        (self.rate.numerator, self.rate.denominator.get())
    }

    /// The cost of that many units, rounded toward zero. It is `UNKNOWN` if it does not fit.
    #[inline]
    pub const fn cost(self, count: u64) -> Cost {
        Cost::from_wide(self.rate.times(count as i128))
    }

    /// Whether the rate is not 0.
    #[inline]
    pub(crate) const fn is_charged(&self) -> bool {
        self.rate.numerator != 0
    }

    #[cfg(feature = "alloc")]
    pub(crate) fn is_declared(&self) -> bool {
        self.quantity == DECLARED
    }
}

impl fmt::Debug for Term<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Term")
            .field("quantity", &self.quantity)
            .field("numerator", &self.rate.numerator)
            .field("denominator", &self.rate.denominator)
            .finish()
    }
}

/// Every narrow term is less than this.
const NARROW_TERM: u64 = 1 << 58;

/// What each unit of a quantity costs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Rate {
    pub(crate) numerator: i64,
    pub(crate) denominator: NonZeroU64,
    /// 2⁶³ over the denominator, rounded up. To multiply by it is quicker than to divide.
    reciprocal: u64,
    /// Each count below this gives a narrow product, for which the reciprocal is exact. So a charge
    /// takes one comparison, whatever the rate and the denominator are.
    pub(super) narrow_below: u64,
}

impl Rate {
    #[inline]
    pub(crate) const fn new(numerator: i64, denominator: NonZeroU64) -> Self {
        let numerator_bits = i64::BITS - numerator.leading_zeros();
        let (reciprocal, product_limit) = if numerator == 0 || denominator.is_power_of_two() {
            (1 << 63 >> denominator.ilog2(), NARROW_TERM)
        } else {
            // Rounding up adds less than `product / 2⁶³` to a quotient. That changes no whole part
            // while it is less than `1 / denominator`.
            let exact_below = 1 << 62 >> denominator.ilog2();
            let limit = if exact_below < NARROW_TERM { exact_below } else { NARROW_TERM };
            ((1 << 63) / denominator.get() + 1, limit)
        };
        let narrow_below = if numerator < 0 { 0 } else { product_limit >> numerator_bits };
        Self { numerator, denominator, reciprocal, narrow_below }
    }

    /// The cost of that many units, if it is narrow.
    #[inline(always)]
    pub(crate) const fn narrow_times(self, count: u64) -> Option<u64> {
        if count < self.narrow_below { Some(self.times_below_limit(count)) } else { None }
    }

    /// The cost of a count that is known to be less than `narrow_below`.
    #[inline(always)]
    #[expect(clippy::cast_sign_loss, reason = "no count is below the limit of a negative rate")]
    pub(super) const fn times_below_limit(self, count: u64) -> u64 {
        let twice = self.numerator as u64 * count * 2;
        ((twice as u128 * self.reciprocal as u128) >> 64) as u64
    }

    /// The exact cost of that many units. The count has at most 64 bits, so this cannot overflow.
    #[inline]
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it is checked")]
    pub(super) const fn times(self, count: i128) -> i128 {
        // A negative count becomes one of at least 2⁶³, which is not narrow.
        match self.narrow_times(count as u64) {
            Some(cost) => cost as i128,
            None => self.numerator as i128 * count / self.denominator.get() as i128,
        }
    }

    /// The rate, if it is a whole number.
    #[cfg(feature = "alloc")]
    pub(crate) fn whole(self) -> Option<i64> {
        let (numerator, denominator) =
            (i128::from(self.numerator), i128::from(self.denominator.get()));
        (numerator / denominator).try_into().ok().filter(|_| numerator % denominator == 0)
    }
}

/// `times` bases and the terms, where `count` gives each quantity in at most 64 bits.
#[inline]
pub(crate) fn evaluate<'a>(
    times: u64,
    base: Cost,
    terms: impl Iterator<Item = Term<'a>>,
    mut count: impl FnMut(&'a str) -> Result<i128, ChargeError>,
) -> Cost {
    let Some(number) = base.number() else { return base };
    let mut sum = Some(i128::from(times) * i128::from(number));
    for term in terms.filter(Term::is_charged) {
        match count(term.quantity) {
            Ok(units) => sum = sum.and_then(|sum| sum.checked_add(term.rate.times(units))),
            Err(reason) => return Cost::failed(reason),
        }
    }
    sum.filter(|sum| *sum <= i64::MAX.into()).map_or(Cost::TOO_LARGE, Cost::from_wide)
}

/// The name by which a model's formula means the cost that a node has without that model.
#[cfg(feature = "alloc")]
pub(crate) const DECLARED: &str = "declared";

/// What a node answers when it is asked for one of its quantities.
#[derive(Clone, Copy, Debug)]
pub enum Count {
    /// That many units.
    Of(u64),
    /// The expression gave `None`, or a quantity is negative or past `u64`.
    Missing,
    /// The expression is a closure, and the node was asked without its context.
    NeedsContext,
    /// The arithmetic in the expression failed.
    Overflow,
    /// A dynamic cost gave `UNKNOWN`.
    Unknown,
    /// A dynamic cost gave `IGNORED`.
    Ignored,
}

impl Count {
    /// The number, if there is one.
    #[inline(always)]
    pub(crate) fn known(self) -> Option<u64> {
        if let Self::Of(units) = self { Some(units) } else { None }
    }

    /// The number for a formula's term, or why there is none.
    #[inline]
    pub(crate) fn required(self) -> Result<i128, ChargeError> {
        match self {
            Self::Of(units) => Ok(units.into()),
            Self::Overflow => Err(ChargeError::Overflow),
            _ => Err(ChargeError::MissingQuantity),
        }
    }

    /// The value of a dynamic cost, or `None` to fall back on the class's number.
    #[inline(always)]
    pub(crate) fn to_cost(self) -> Option<Cost> {
        match self {
            Self::Of(units) => Some(i64::try_from(units).map_or(Cost::TOO_LARGE, Cost::new)),
            Self::Missing | Self::NeedsContext => None,
            Self::Overflow => Some(Cost::failed(ChargeError::Overflow)),
            Self::Unknown => Some(Cost::UNKNOWN),
            Self::Ignored => Some(Cost::IGNORED),
        }
    }

    /// The count for a dynamic cost that gave that.
    #[inline(always)]
    pub(crate) fn of_cost(cost: Cost) -> Self {
        match cost.number() {
            Some(number) => u64::try_from(number).map_or(Self::Unknown, Self::Of),
            None if cost.is_unset() => Self::Missing,
            None if cost.known().is_some() => Self::Ignored,
            None => Self::Unknown,
        }
    }
}

impl From<Option<u64>> for Count {
    #[inline(always)]
    fn from(units: Option<u64>) -> Self {
        units.map_or(Self::Missing, Self::Of)
    }
}
