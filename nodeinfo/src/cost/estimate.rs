//! The arithmetic that cycles and sizes share.

use core::cmp::Ordering;
use core::fmt;

/// Which of a node's two costs is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Metric {
    /// Latency.
    Cycles,
    /// Code size.
    Size,
}

impl Metric {
    /// Both, in the order that indexes every pair of costs.
    pub const BOTH: [Self; 2] = [Self::Cycles, Self::Size];

    /// The attribute key that declares this cost.
    pub const fn key(self) -> &'static str {
        match self {
            Self::Cycles => "cycles",
            Self::Size => "size",
        }
    }

    /// What the names of this cost's constants start with.
    pub const fn prefix(self) -> &'static str {
        match self {
            Self::Cycles => "CYCLES_",
            Self::Size => "SIZE_",
        }
    }
}

/// A cost without its unit.
///
/// The number has a field to itself, so that reading it from a table is one load and no mask.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cost {
    value: u32,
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

impl Cost {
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

impl PartialOrd for Cost {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        let rank = |cost: &Self| Some((cost.kind == Kind::Number, cost.known()?));
        if self == other { Some(Ordering::Equal) } else { Some(rank(self)?.cmp(&rank(other)?)) }
    }
}

/// The error when text is neither the name of a cost nor a figure that a cost can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ParseCostError {
    pub(crate) metric: Metric,
}

impl fmt::Display for ParseCostError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (prefix, max) = (self.metric.prefix(), Cost::MAX);
        write!(f, "expected a name such as `{prefix}8`, or a whole number of at most {max}")
    }
}

impl core::error::Error for ParseCostError {}
