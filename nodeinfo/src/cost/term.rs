//! The terms of a formula, and their rates.

use core::fmt;

use super::amount::Cost;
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
}

impl Rate {
    pub(crate) const fn new(numerator: i64, denominator: u64) -> Self {
        Self { numerator, denominator }
    }

    /// The shift that divides as the denominator does, if there is one. Most real rates have one.
    #[inline(always)]
    pub(crate) const fn shift(self) -> Option<u32> {
        if self.denominator.is_power_of_two() {
            Some(self.denominator.trailing_zeros())
        } else {
            None
        }
    }

    /// The rate, if it is a whole number.
    #[cfg(feature = "alloc")]
    pub(crate) fn whole(self) -> Option<i64> {
        let (numerator, denominator) = (i128::from(self.numerator), i128::from(self.denominator));
        (numerator / denominator).try_into().ok().filter(|_| numerator % denominator == 0)
    }

    /// `count` has at most 64 bits, so this cannot overflow.
    #[inline]
    pub(super) const fn times(self, count: i128) -> i128 {
        let product = self.numerator as i128 * count;
        match self.shift() {
            Some(shift) if product >= 0 => product >> shift,
            _ => product / self.denominator as i128,
        }
    }
}
