//! How a base and terms add up to a cost, and what an overflow makes of it.

use super::amount::{ChargeError, Cost};
use super::dimension::Dimension;
use super::estimate::Estimate;
use super::quantity::QuantityName;
use super::term::Term;

/// The exact sum of a base and terms.
#[derive(Clone, Copy)]
pub(crate) enum Sum {
    Number(i128),
    /// Even 128 bits have overflowed.
    TooLarge,
    /// The base is no number, or a count is missing.
    Word(Cost),
}

/// The count of a quantity, as [`Sum::of`] takes it.
#[inline]
pub(crate) fn required(count: Option<u64>) -> Result<i128, ChargeError> {
    count.map(i128::from).ok_or(ChargeError::MissingQuantity)
}

impl Sum {
    /// `times` bases and the terms, where `count` gives each quantity in at most 64 bits.
    #[inline]
    pub(crate) fn of<'a>(
        times: u64,
        base: Cost,
        terms: impl Iterator<Item = Term<'a>>,
        mut count: impl FnMut(QuantityName<'a>) -> Result<i128, ChargeError>,
    ) -> Self {
        let Some(number) = base.number() else { return Self::Word(base) };
        let mut sum = Some(i128::from(times) * i128::from(number));
        for term in terms.filter(Term::is_live) {
            let units = match count(term.name) {
                Ok(units) => units,
                Err(reason) => return Self::Word(Cost::failed(reason)),
            };
            sum = sum.and_then(|sum| sum.checked_add(term.rate.times(units)));
        }
        sum.map_or(Self::TooLarge, Self::Number)
    }

    /// The cost, which is `UNKNOWN` if it does not fit.
    #[inline]
    pub(crate) fn to_cost(self) -> Cost {
        match self {
            Self::Number(sum) => Cost::from_wide(sum),
            Self::TooLarge => Cost::failed(ChargeError::Overflow),
            Self::Word(word) => word,
        }
    }

    /// The same, except that cycles and size stop at their `MAX`.
    #[inline]
    pub(crate) fn to_cost_in(self, dimension: Dimension) -> Cost {
        match (self, dimension.built_in()) {
            (Self::Number(sum), Some(_)) => Estimate::saturating(sum).to_cost(),
            (Self::TooLarge, Some(_)) => Cost::new(Estimate::MAX.into()),
            _ => self.to_cost(),
        }
    }
}
