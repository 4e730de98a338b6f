//! What cycles and sizes share: a figure that saturates, and its levels.

use core::cmp::Ordering;
use core::fmt;

use super::amount::Cost;
use super::dimension::BuiltIn;

/// Cycles or a size, without its unit.
///
/// The number has a field to itself, so that reading it from a table is one load and no mask.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Estimate {
    pub(crate) value: u32,
    pub(crate) kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Number,
    Ignored,
    Unknown,
    Unset,
}

const TOP_LEVEL: u32 = 1024;

impl Estimate {
    /// Nothing is declared.
    pub const UNSET: Self = Self { value: 0, kind: Kind::Unset };
    /// The class cannot tell.
    pub const UNKNOWN: Self = Self { value: 0, kind: Kind::Unknown };
    /// The cost does not matter.
    pub const IGNORED: Self = Self { value: 0, kind: Kind::Ignored };
    /// The largest figure.
    pub const MAX: u32 = (1 << 30) - 1;

    /// That figure, or the largest.
    #[inline]
    pub const fn exact(value: u32) -> Self {
        Self { value: if value < Self::MAX { value } else { Self::MAX }, kind: Kind::Number }
    }

    /// The number, which is 0 for the three costs that are none.
    #[inline]
    pub const fn value(self) -> u32 {
        self.value
    }

    /// The number, unless the cost is unset or unknown.
    #[inline]
    pub const fn known(self) -> Option<u32> {
        match self.kind {
            Kind::Number | Kind::Ignored => Some(self.value),
            Kind::Unknown | Kind::Unset => None,
        }
    }

    /// This cost, unless it is unset.
    #[inline]
    pub const fn declared(self) -> Option<Self> {
        match self.kind {
            Kind::Unset => None,
            _ => Some(self),
        }
    }

    /// That number, or the largest. A negative one is `UNKNOWN`.
    #[inline]
    pub(crate) fn saturating(value: i128) -> Self {
        if value < 0 { Self::UNKNOWN } else { Self::exact(value.try_into().unwrap_or(u32::MAX)) }
    }

    /// The same cost, as [`saturating`](Self::saturating) takes a number.
    #[inline]
    pub(crate) fn from_cost(cost: Cost) -> Self {
        match (cost.number(), cost.known()) {
            (Some(number), _) => Self::saturating(number.into()),
            (None, Some(_)) => Self::IGNORED,
            (None, None) if cost.is_unset() => Self::UNSET,
            (None, None) => Self::UNKNOWN,
        }
    }

    #[inline]
    pub(crate) const fn to_cost(self) -> Cost {
        match self.kind {
            Kind::Number => Cost::new(self.value as i64),
            Kind::Ignored => Cost::IGNORED,
            Kind::Unknown => Cost::UNKNOWN,
            Kind::Unset => Cost::UNSET,
        }
    }

    #[inline]
    pub(crate) const fn level_at_least(raw: u32) -> Self {
        Self::exact(match raw {
            0 => 0,
            TOP_LEVEL.. => TOP_LEVEL,
            _ => raw.next_power_of_two(),
        })
    }

    #[inline]
    pub(crate) const fn scaled(self, count: u32) -> Self {
        match self.value.saturating_mul(count) {
            0 if count == 0 => Self::exact(0),
            0 => self,
            TOP_LEVEL.. => Self::exact(TOP_LEVEL),
            product => Self::exact(1 << product.ilog2()),
        }
    }
}

impl Ord for Estimate {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.to_cost().cmp(&other.to_cost())
    }
}

impl PartialOrd for Estimate {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The error when text is neither the name of a cost nor a figure that a cost can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ParseCostError {
    pub(crate) built_in: BuiltIn,
}

impl fmt::Display for ParseCostError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (prefix, max) = (self.built_in.prefix(), Estimate::MAX);
        write!(f, "expected a name such as `{prefix}8`, or a whole number of at most {max}")
    }
}

impl core::error::Error for ParseCostError {}
