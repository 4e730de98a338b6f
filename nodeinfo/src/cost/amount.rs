//! `Cost`: a number in any dimension, with arithmetic that never hides an unknown or an overflow.

use core::cmp::Ordering;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::ops::{Add, AddAssign, Mul, MulAssign, Sub, SubAssign};

/// What a node costs in some [`Dimension`](crate::Dimension): a whole number, or one of
/// [`UNSET`](Self::UNSET), [`UNKNOWN`](Self::UNKNOWN) and [`IGNORED`](Self::IGNORED).
///
/// Arithmetic gives `UNKNOWN` if either side is `UNKNOWN` or `UNSET`, or if the result does not
/// fit. `IGNORED` counts as 0. A cost that could not be worked out equals `UNKNOWN`, and remembers
/// the reason for [`charge`](Self::charge).
///
/// Costs are ordered by number, with `IGNORED` just below 0. `UNKNOWN` is above every number and
/// `UNSET` is last, so `cost > limit` refuses both.
///
/// ```
/// use nodeinfo::{ChargeError, Cost};
///
/// assert_eq!((Cost::new(7) * 3 - Cost::new(1)).charge(), Ok(20));
///
/// let too_much = Cost::new(i64::MAX) + Cost::new(1);
/// assert_eq!(too_much, Cost::UNKNOWN);
/// assert_eq!(too_much.charge(), Err(ChargeError::Overflow));
/// ```
#[derive(Clone, Copy)]
pub struct Cost(i64);

/// Why a cost cannot be taken from a budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ChargeError {
    /// The cost is unknown or unset, as for an instruction that a closed model does not have.
    NoPrice,
    /// The formula needs a quantity that the node or its context did not give.
    MissingQuantity,
    /// The cost, or a step in working it out, does not fit.
    Overflow,
    /// The cost is below 0.
    Negative,
}

impl fmt::Display for ChargeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoPrice => "there is no price for this",
            Self::MissingQuantity => "the price needs a quantity that is missing",
            Self::Overflow => "the cost overflowed",
            Self::Negative => "the cost is negative",
        })
    }
}

impl core::error::Error for ChargeError {}

impl Cost {
    /// Nothing is declared.
    pub const UNSET: Self = Self(i64::MIN + 5);
    /// The cost cannot be told, or could not be worked out.
    pub const UNKNOWN: Self = Self::failed(ChargeError::NoPrice);
    /// The cost does not matter, as for test or profiling nodes.
    pub const IGNORED: Self = Self(i64::MIN + 6);

    /// What a formula gives whose sum is past `i64::MAX`. It is an overflow like any other, except
    /// that cycles and size stop at their `MAX` for it.
    pub(crate) const TOO_LARGE: Self = Self(i64::MIN + 4);

    /// The lowest number. Below it are the unknown costs, and then `UNSET` and `IGNORED`.
    const LOWEST: i64 = i64::MIN + 8;

    /// That number. The lowest eight values of `i64` are reserved, and give `UNKNOWN`.
    #[inline]
    #[must_use]
    pub const fn new(value: i64) -> Self {
        if value >= Self::LOWEST { Self(value) } else { Self::failed(ChargeError::Overflow) }
    }

    /// The number, or `None` for `UNSET` and `UNKNOWN`. `IGNORED` is 0.
    #[inline]
    pub const fn known(self) -> Option<i64> {
        if self.0 == Self::IGNORED.0 { Some(0) } else { self.number() }
    }

    /// What to take from a budget.
    ///
    /// # Errors
    ///
    /// If the cost is not known, or is negative.
    #[inline]
    pub const fn charge(self) -> Result<u64, ChargeError> {
        if self.0 >= 0 {
            return Ok(self.0.unsigned_abs());
        }
        match self.refusal() {
            Some(reason) => Err(reason),
            None => Ok(0),
        }
    }

    /// Inlined, this would become a chain of conditional moves that every charge pays for.
    #[cold]
    #[inline(never)]
    const fn refusal(self) -> Option<ChargeError> {
        match self.checked() {
            Ok(0..) => None,
            Ok(_) => Some(ChargeError::Negative),
            Err(reason) => Some(reason),
        }
    }

    /// The unknown cost with that reason.
    #[inline]
    pub(crate) const fn failed(reason: ChargeError) -> Self {
        Self(i64::MIN + reason as i64)
    }

    /// [`known`](Self::known), with the reason where there is no number.
    #[inline]
    pub(crate) const fn checked(self) -> Result<i64, ChargeError> {
        match (self.known(), self.0.wrapping_sub(i64::MIN)) {
            (Some(value), _) => Ok(value),
            (None, 1) => Err(ChargeError::MissingQuantity),
            (None, 2 | 4) => Err(ChargeError::Overflow),
            (None, 3) => Err(ChargeError::Negative),
            (None, _) => Err(ChargeError::NoPrice),
        }
    }

    /// The number, unless the cost is one of the three that are none.
    #[inline]
    pub(crate) const fn number(self) -> Option<i64> {
        if self.0 >= Self::LOWEST { Some(self.0) } else { None }
    }

    /// The number of a cost that the caller knows to be one, and not negative.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    #[expect(clippy::cast_sign_loss, reason = "the caller has checked")]
    pub(crate) const fn natural(self) -> u64 {
        self.0 as u64
    }

    /// A number that the caller knows to fit. The mask changes nothing, but shows the optimizer that
    /// `charge` has nothing to test.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    #[expect(clippy::cast_possible_wrap, reason = "the caller has checked")]
    pub(crate) const fn of_natural(number: u64) -> Self {
        Self(number as i64 & i64::MAX)
    }

    /// `== UNSET`, for `const fn`s.
    #[inline]
    pub(crate) const fn is_unset(self) -> bool {
        self.0 == Self::UNSET.0
    }

    #[inline]
    pub(crate) const fn is_too_large(self) -> bool {
        self.0 == Self::TOO_LARGE.0
    }

    /// That number, or an overflow if it does not fit.
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "the result is checked")]
    pub(crate) const fn from_wide(value: i128) -> Self {
        if value as i64 as i128 == value {
            Self::new(value as i64)
        } else {
            Self::failed(ChargeError::Overflow)
        }
    }

    /// The word for a cost that is no number.
    pub(crate) const fn word(self) -> Option<&'static str> {
        match (self.number(), self.known()) {
            (Some(_), _) => None,
            (None, Some(_)) => Some("ignored"),
            (None, None) => Some(if self.is_unset() { "unset" } else { "unknown" }),
        }
    }

    /// The cost that has that word, in any case.
    #[cfg(feature = "alloc")]
    pub(crate) fn from_word(text: &str) -> Option<Self> {
        let is_word = |cost: &Self| cost.word().is_some_and(|word| word.eq_ignore_ascii_case(text));
        [Self::UNSET, Self::UNKNOWN, Self::IGNORED].into_iter().find(is_word)
    }

    /// The cost with the reason of an unknown one left out, which equality ignores.
    #[inline]
    fn identity(self) -> i64 {
        if self.0 < Self::UNSET.0 { Self::UNKNOWN.0 } else { self.0 }
    }

    #[inline]
    fn combine(self, other: Result<i128, ChargeError>, operation: fn(i128, i128) -> i128) -> Self {
        match (self.checked(), other) {
            (Ok(left), Ok(right)) => Self::from_wide(operation(left.into(), right)),
            (Err(reason), _) | (_, Err(reason)) => Self::failed(reason),
        }
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident $assign:ident $assign_method:ident: $other:ty, $read:expr;)*) => {$(
        impl $operator<$other> for Cost {
            type Output = Self;

            #[inline]
            fn $method(self, other: $other) -> Self {
                self.combine($read(other).map(i128::from), i128::$method)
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
    Add add AddAssign add_assign: Cost, Cost::checked;
    Sub sub SubAssign sub_assign: Cost, Cost::checked;
    Mul mul MulAssign mul_assign: u64, Ok;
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

impl PartialEq for Cost {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Cost {}

impl Hash for Cost {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

impl Ord for Cost {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let rank = |cost: &Self| {
            (cost.known().is_none(), cost.is_unset(), cost.known(), cost.number().is_some())
        };
        rank(self).cmp(&rank(other))
    }
}

impl PartialOrd for Cost {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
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
