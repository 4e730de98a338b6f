//! The value of a quantity, or of a dynamic cost, which is a quantity with a fallback.

use super::amount::{ChargeError, Cost};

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

    /// The value of a dynamic cost, or `None` to fall back on the class's figure.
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
