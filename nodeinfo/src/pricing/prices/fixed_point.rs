//! A price in fixed point, which charges with one multiplication, one addition and one shift.
//!
//! That is as few as a hand-written array with a constant divisor takes. It serves where the base
//! and the term are each below 2³¹. A larger charge is left to the `Formula`.

use crate::cost::amount::Cost;
use crate::cost::formula::Formula;

/// How many bits of a number are after its point.
const FRACTION_BITS: u32 = 32;
const ONE: u64 = 1 << FRACTION_BITS;

#[derive(Clone, Copy)]
pub(super) struct FixedPoint {
    /// For each amount below this, the sum does not overflow, and its whole part is exact.
    exact_below: u64,
    base: u64,
    /// It is rounded up.
    rate: u64,
}

impl FixedPoint {
    /// A price that serves for no amount.
    const NONE: Self = Self { exact_below: 0, base: 0, rate: 0 };

    #[inline]
    pub(super) fn of(formula: &Formula) -> Self {
        let Some((base, rate)) = formula.base_and_rate() else { return Self::NONE };
        let (numerator, per) = (rate.numerator.unsigned_abs(), rate.denominator);
        // The base and the term get 63 bits each, so that their sum has 64.
        if base.max(numerator) >= 1 << (63 - FRACTION_BITS) {
            return Self::NONE;
        }
        let (base, numerator) = (base * ONE, numerator * ONE);
        if numerator == 0 {
            return Self { exact_below: u64::MAX, base, rate: 0 };
        }
        let (rate, precise_below) = if per.is_power_of_two() && per.get() <= ONE {
            (numerator >> per.trailing_zeros(), u64::MAX)
        } else {
            // Rounding up adds less than `amount / ONE` to the term. That changes no whole part
            // while it is less than `1 / per`.
            (numerator.div_ceil(per.get()), ONE / per)
        };
        let fits_below = 1 << (rate.leading_zeros() - 1);
        Self { exact_below: precise_below.min(fits_below), base, rate }
    }

    /// Whether [`total`](Self::total) is right for those.
    #[inline(always)]
    pub(super) fn is_exact(&self, times: u64, amount: u64) -> bool {
        times <= 1 && amount < self.exact_below
    }

    /// `times` bases, and the rate on that amount.
    #[inline(always)]
    pub(super) fn total(&self, times: u64, amount: u64) -> Cost {
        Cost::of_natural((self.base * times + self.rate * amount) / ONE)
    }
}
