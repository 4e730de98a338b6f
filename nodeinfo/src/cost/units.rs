//! `NodeCycles` and `NodeSize`: a cost with its unit, and the constants of each.

use core::cmp::Ordering;
use core::fmt;
use core::str::FromStr;

use super::amount::Cost;
use super::dimension::BuiltIn;

/// A [`Cost`] from 0 to [`MAX`](Self::MAX), as `NodeCycles` and `NodeSize` hold it.
///
/// The three costs that are no numbers are worth 0 there. They are kept in the upper half, so that
/// a sum reads each value from a table with one load, as a hand-written `match` does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Clamped(u64);

impl Clamped {
    pub(crate) const MAX: u32 = (1 << 30) - 1;
    pub(crate) const IGNORED: Self = Self(1 << 32);
    pub(crate) const UNKNOWN: Self = Self(2 << 32);
    pub(crate) const UNSET: Self = Self(3 << 32);

    #[inline]
    const fn exact(value: u32) -> Self {
        Self(if value < Self::MAX { value } else { Self::MAX } as u64)
    }

    /// A number stops at `MAX`, and a negative one is `UNKNOWN`.
    #[inline(always)]
    pub(crate) const fn of(cost: Cost) -> Self {
        match cost.number() {
            Some(number @ 0..) if number <= Self::MAX as i64 => Self(number.unsigned_abs()),
            Some(0..) => Self::exact(Self::MAX),
            None if cost.is_too_large() => Self::exact(Self::MAX),
            None if cost.is_unset() => Self::UNSET,
            None if cost.known().is_some() => Self::IGNORED,
            _ => Self::UNKNOWN,
        }
    }

    /// The number, which the caller knows to be at most `MAX`.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    pub(crate) const fn within_max(number: u32) -> Self {
        Self(number as u64)
    }

    #[inline(always)]
    pub(crate) const fn cost(self) -> Cost {
        match self {
            Self::IGNORED => Cost::IGNORED,
            Self::UNKNOWN => Cost::UNKNOWN,
            Self::UNSET => Cost::UNSET,
            _ => Cost::new(self.value() as i64),
        }
    }

    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "the number is the lower half")]
    const fn value(self) -> u32 {
        self.0 as u32
    }
}

const TOP_LEVEL: u32 = 1024;

/// The error when text is neither the name of a cost nor a number that a cost can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ParseCostError {
    built_in: BuiltIn,
}

impl fmt::Display for ParseCostError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (prefix, max) = (self.built_in.prefix(), Clamped::MAX);
        write!(f, "expected a name such as `{prefix}8`, or a whole number of at most {max}")
    }
}

impl core::error::Error for ParseCostError {}

macro_rules! unit {
    (
        $(#[$doc:meta])*
        $unit:ident, $built_in:ident, $module:ident, $factor:ident,
        $unset:ident, $unknown:ident, $ignored:ident, $($level:ident = $value:literal),*
    ) => {
        $(#[$doc])*
        ///
        /// Costs are ordered by number, with `IGNORED` lowest. `UNKNOWN` is above every number and
        /// `UNSET` is last, so `cost > limit` refuses both.
        ///
        /// A cost prints as the name of its constant, else as a number, and parses from either.
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub struct $unit(pub(crate) Clamped);

        unit! { @constants $unit, $module,
            /// Nothing is declared here: ask the parent. Worth 0.
            $unset = Clamped::UNSET,
            /// The class cannot tell, and should say why in a rationale. Worth 0.
            $unknown = Clamped::UNKNOWN,
            /// The cost does not matter, as for test or profiling nodes. Worth 0.
            $ignored = Clamped::IGNORED,
            $(
                #[doc = concat!("The level worth ", $value, ".")]
                $level = Clamped::exact($value),
            )*
        }

        impl $unit {
            /// The largest number, 2³⁰ − 1.
            pub const MAX: Self = Self::exact(Clamped::MAX);

            /// A [`SizeContract`](crate::SizeContract) factor too large to matter.
            pub const $factor: u32 = 0xFFFF;

            /// Any number, level or not. Saturates at [`MAX`](Self::MAX).
            #[inline]
            #[must_use]
            pub const fn exact(value: u32) -> Self {
                Self(Clamped::exact(value))
            }

            /// The smallest level that is at least `raw`, at most 1024: 5 gives 8.
            #[inline]
            #[must_use]
            pub const fn compute(raw: u32) -> Self {
                Self::exact(match raw {
                    0 => 0,
                    TOP_LEVEL.. => TOP_LEVEL,
                    _ => raw.next_power_of_two(),
                })
            }

            /// The largest level that is at most `self × count`, at most 1024: 4 × 3 gives 8.
            ///
            /// A count of 0 gives level 0; otherwise a cost worth 0 comes back unchanged. For an
            /// exact product, multiply [`value`](Self::value).
            #[inline]
            #[must_use]
            pub const fn scaled(self, count: u32) -> Self {
                match self.value().saturating_mul(count) {
                    0 if count == 0 => Self::exact(0),
                    0 => self,
                    TOP_LEVEL.. => Self::exact(TOP_LEVEL),
                    product => Self::exact(1 << product.ilog2()),
                }
            }

            /// The number. `UNSET`, `UNKNOWN` and `IGNORED` are all worth 0; see
            /// [`known`](Self::known) to tell them from a free node.
            #[inline]
            pub const fn value(self) -> u32 {
                self.0.value()
            }

            /// The number, or `None` for `UNSET` and `UNKNOWN`.
            #[inline]
            pub const fn known(self) -> Option<u32> {
                if self.0.0 < Clamped::UNKNOWN.0 { Some(self.value()) } else { None }
            }
        }

        impl From<$unit> for Cost {
            #[inline]
            fn from(cost: $unit) -> Self {
                cost.0.cost()
            }
        }

        impl Ord for $unit {
            #[inline]
            fn cmp(&self, other: &Self) -> Ordering {
                self.0.cost().cmp(&other.0.cost())
            }
        }

        impl PartialOrd for $unit {
            #[inline]
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                Some(self.cmp(other))
            }
        }

        impl Default for $unit {
            /// `UNSET`.
            fn default() -> Self {
                Self::$unset
            }
        }

        impl fmt::Display for $unit {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match Self::NAMED.iter().find(|(_, cost)| cost == self) {
                    Some((name, _)) => f.pad(name),
                    None => fmt::Display::fmt(&self.value(), f),
                }
            }
        }

        impl fmt::Debug for $unit {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }

        impl FromStr for $unit {
            type Err = ParseCostError;

            fn from_str(text: &str) -> Result<Self, ParseCostError> {
                let named = Self::NAMED.iter().find(|(name, _)| *name == text).map(|(_, cost)| *cost);
                let number = || text.parse().ok().filter(|value| *value <= Clamped::MAX).map(Self::exact);
                named.or_else(number).ok_or(ParseCostError { built_in: BuiltIn::$built_in })
            }
        }
    };

    (@constants $unit:ident, $module:ident, $($(#[$doc:meta])* $name:ident = $cost:expr,)*) => {
        impl $unit {
            $($(#[$doc])* pub const $name: Self = Self($cost);)*

            const NAMED: &[(&str, Self)] = &[$((stringify!($name), Self::$name)),*];
        }

        pub(crate) mod $module {
            $($(#[$doc])* pub const $name: super::$unit = super::$unit::$name;)*
        }
    };
}

unit! {
    /// A node's latency, in cycles.
    NodeCycles, Cycles, cycles, IGNORE_CYCLES_CONTRACT_FACTOR,
    CYCLES_UNSET, CYCLES_UNKNOWN, CYCLES_IGNORED,
    CYCLES_0 = 0, CYCLES_1 = 1, CYCLES_2 = 2, CYCLES_4 = 4, CYCLES_8 = 8, CYCLES_16 = 16,
    CYCLES_32 = 32, CYCLES_64 = 64, CYCLES_128 = 128, CYCLES_256 = 256, CYCLES_512 = 512,
    CYCLES_1024 = 1024
}

unit! {
    /// The size of a node's code, in abstract instructions.
    NodeSize, Size, size, IGNORE_SIZE_CONTRACT_FACTOR,
    SIZE_UNSET, SIZE_UNKNOWN, SIZE_IGNORED,
    SIZE_0 = 0, SIZE_1 = 1, SIZE_2 = 2, SIZE_4 = 4, SIZE_8 = 8, SIZE_16 = 16,
    SIZE_32 = 32, SIZE_64 = 64, SIZE_128 = 128, SIZE_256 = 256, SIZE_512 = 512,
    SIZE_1024 = 1024
}
