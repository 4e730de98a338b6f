//! `Cost`: a figure in any dimension, with arithmetic that never hides an unknown or an overflow.

use core::cmp::Ordering;
use core::fmt;
use core::ops::{Add, AddAssign, Mul, MulAssign, Sub, SubAssign};

/// What a node costs in some [`Dimension`](crate::Dimension): a whole number, or one of
/// [`UNSET`](Self::UNSET), [`UNKNOWN`](Self::UNKNOWN) and [`IGNORED`](Self::IGNORED).
///
/// Arithmetic gives `UNKNOWN` if either side is `UNKNOWN` or `UNSET`, or if the result does not
/// fit. `IGNORED` counts as 0.
///
/// Costs compare by number, with `IGNORED` just below 0. `UNSET` and `UNKNOWN` equal themselves and
/// are otherwise unordered: `cost <= limit` and `cost > limit` are both false for them.
///
/// ```
/// use nodeinfo::Cost;
///
/// assert_eq!(Cost::new(7) * 3 - Cost::new(1), Cost::new(20));
/// assert_eq!(Cost::new(i64::MAX) + Cost::new(1), Cost::UNKNOWN);
/// assert_eq!(Cost::UNKNOWN.charge(), u64::MAX);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cost(i64);

impl Cost {
    /// Nothing is declared.
    pub const UNSET: Self = Self(i64::MIN);
    /// The cost cannot be told, or could not be worked out.
    pub const UNKNOWN: Self = Self(i64::MIN + 1);
    /// The cost does not matter, as for test or profiling nodes.
    pub const IGNORED: Self = Self(i64::MIN + 2);

    /// The lowest number. Those below it stand for the costs that are no numbers.
    const LOWEST: i64 = i64::MIN + 8;

    /// That number. The lowest eight values of `i64` are reserved, and give `UNKNOWN`.
    #[inline]
    #[must_use]
    pub const fn new(value: i64) -> Self {
        if value >= Self::LOWEST { Self(value) } else { Self::UNKNOWN }
    }

    /// The number, which is 0 for `UNSET`, `UNKNOWN` and `IGNORED`.
    ///
    /// Do not meter with this, since it makes an unknown cost free. Use [`charge`](Self::charge).
    #[inline]
    pub const fn value(self) -> i64 {
        if self.0 >= Self::LOWEST { self.0 } else { 0 }
    }

    /// The number, or `None` for `UNSET` and `UNKNOWN`.
    #[inline]
    pub const fn known(self) -> Option<i64> {
        match self {
            Self::UNSET | Self::UNKNOWN => None,
            _ => Some(self.value()),
        }
    }

    /// What to take from a budget: `u64::MAX` if the cost is not known, and 0 if it is negative.
    #[inline]
    pub const fn charge(self) -> u64 {
        match self {
            Self(value @ 0..) => value.unsigned_abs(),
            Self::UNSET | Self::UNKNOWN => u64::MAX,
            _ => 0,
        }
    }

    /// The number, unless the cost is one of the three that are none.
    #[inline]
    pub(crate) const fn number(self) -> Option<i64> {
        if self.0 >= Self::LOWEST { Some(self.0) } else { None }
    }

    /// That number, or `UNKNOWN` if it does not fit.
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "the result is checked")]
    pub(crate) const fn from_wide(value: i128) -> Self {
        if value as i64 as i128 == value { Self::new(value as i64) } else { Self::UNKNOWN }
    }

    /// The word for a cost that is no number.
    pub(crate) const fn word(self) -> Option<&'static str> {
        match self {
            Self::UNSET => Some("unset"),
            Self::UNKNOWN => Some("unknown"),
            Self::IGNORED => Some("ignored"),
            _ => None,
        }
    }

    /// The cost that has that word, in any case.
    #[cfg(feature = "alloc")]
    pub(crate) fn from_word(text: &str) -> Option<Self> {
        let is_word = |cost: &Self| cost.word().is_some_and(|word| word.eq_ignore_ascii_case(text));
        [Self::UNSET, Self::UNKNOWN, Self::IGNORED].into_iter().find(is_word)
    }

    #[inline]
    fn combine(self, other: Option<i64>, operation: fn(i64, i64) -> Option<i64>) -> Self {
        let result = || operation(self.known()?, other?);
        result().map_or(Self::UNKNOWN, Self::new)
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident $assign:ident $assign_method:ident: $other:ty, $read:expr, $checked:ident;)*) => {$(
        impl $operator<$other> for Cost {
            type Output = Self;

            #[inline]
            fn $method(self, other: $other) -> Self {
                self.combine($read(other), i64::$checked)
            }
        }

        impl $assign<$other> for Cost {
            #[inline]
            fn $assign_method(&mut self, other: $other) {
                *self = $operator::$method(*self, other);
            }
        }
    )*};
}

operators! {
    Add add AddAssign add_assign: Cost, Cost::known, checked_add;
    Sub sub SubAssign sub_assign: Cost, Cost::known, checked_sub;
    Mul mul MulAssign mul_assign: i64, Some, checked_mul;
}

/// The only integer type that converts, so that a literal needs no suffix.
impl From<i64> for Cost {
    #[inline]
    fn from(value: i64) -> Self {
        Self::new(value)
    }
}

impl Default for Cost {
    /// `UNSET`.
    fn default() -> Self {
        Self::UNSET
    }
}

impl PartialOrd for Cost {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        let rank = |cost: &Self| Some((cost.known()?, *cost != Self::IGNORED));
        if self == other { Some(Ordering::Equal) } else { Some(rank(self)?.cmp(&rank(other)?)) }
    }
}

/// Prints the number, or `unset`, `unknown` or `ignored`.
impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.word() {
            Some(word) => f.pad(word),
            None => fmt::Display::fmt(&self.0, f),
        }
    }
}

impl fmt::Debug for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
