//! `Total`: a sum of costs that remembers the nodes which had none.

use core::fmt;
use core::iter::Sum;
use core::ops::{Add, AddAssign, Mul, Sub, SubAssign};

use super::amount::Cost;

/// A sum of costs, and a count of the nodes that had none to add.
///
/// | Type | Comes from |
/// |---|---|
/// | `Total<i64>` | [`graph_cost`](crate::graph_cost), or the `sum()` of [`Cost`]s |
/// | `Total<u64>` | [`graph_size`](crate::graph_size) |
/// | `Total<f64>` | [`graph_cycles`](crate::graph_cycles), or the `sum()` of `(frequency, cost)` pairs |
///
/// Totals can be added, and those that have a sign subtracted; unestimated nodes never cancel.
/// Sums saturate. Each time that a `Total<i64>` does, it counts one more unestimated node, so that
/// it is no longer [`known`](Self::known). A `Total<f64>` can be multiplied by a frequency.
///
/// A total prints as `12`, or as `12 + 3 unestimated`; a precision applies to the sum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Total<T> {
    pub(crate) value: T,
    pub(crate) unestimated: usize,
}

impl<T: Copy> Total<T> {
    /// The sum, in which an unestimated node counts as 0.
    #[inline]
    pub const fn value(&self) -> T {
        self.value
    }

    /// How many nodes had an `UNKNOWN` or `UNSET` cost, or a frequency that is negative or not
    /// finite.
    #[inline]
    pub const fn unestimated(&self) -> usize {
        self.unestimated
    }

    /// The sum, if every node was estimated. Graphs with calls in them seldom are.
    #[inline]
    pub const fn known(&self) -> Option<T> {
        if self.unestimated == 0 { Some(self.value) } else { None }
    }
}

impl Total<i64> {
    /// What to take from a budget: `u64::MAX` if the total is not known, and 0 if it is negative.
    #[inline]
    pub fn charge(&self) -> u64 {
        self.known().map_or(u64::MAX, |value| value.try_into().unwrap_or(0))
    }

    #[inline]
    fn combine(self, other: Self, value: Option<i64>, saturated: i64) -> Self {
        let unestimated = self.unestimated_with(other).saturating_add(value.is_none().into());
        Self { value: value.unwrap_or(saturated), unestimated }
    }
}

impl Total<u64> {
    /// What to take from a budget: `u64::MAX` if the total is not known.
    #[inline]
    pub fn charge(&self) -> u64 {
        self.known().unwrap_or(u64::MAX)
    }

    /// The total of one node. A negative cost has no place in it, and counts as unestimated.
    #[cfg(any(feature = "alloc", feature = "egg-0_11"))]
    #[inline]
    pub(crate) fn of(cost: Cost) -> Self {
        let value = cost.known().and_then(|value| u64::try_from(value).ok());
        Self { value: value.unwrap_or(0), unestimated: value.is_none().into() }
    }
}

impl Total<f64> {
    /// What to take from a budget: the sum rounded up, `u64::MAX` if it is not known, and 0 if it
    /// is negative.
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it saturates")]
    pub fn charge(&self) -> u64 {
        self.known().map_or(u64::MAX, |value| {
            let whole = value as u64;
            whole.saturating_add((value > whole as f64).into())
        })
    }

    #[inline]
    pub(crate) fn weighted(frequency: f64, cost: Option<f64>) -> Self {
        match cost {
            Some(value) if (0.0..=f64::MAX).contains(&frequency) => {
                Self { value: saturate(frequency * value), unestimated: 0 }
            }
            _ => Self { value: 0.0, unestimated: 1 },
        }
    }
}

#[inline]
fn saturate(value: f64) -> f64 {
    value.clamp(f64::MIN, f64::MAX)
}

impl<T: Copy> Total<T> {
    #[inline]
    fn unestimated_with(self, other: Self) -> usize {
        self.unestimated.saturating_add(other.unestimated)
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident for $number:ty: |$left:ident, $right:ident| $result:expr;)*) => {$(
        impl $operator for Total<$number> {
            type Output = Self;

            #[inline]
            fn $method(self, $right: Self) -> Self {
                let $left = self;
                $result
            }
        }
    )*};
}

operators! {
    Add add for i64: |a, b| a.combine(b, a.value.checked_add(b.value), a.value.saturating_add(b.value));
    Sub sub for i64: |a, b| a.combine(b, a.value.checked_sub(b.value), a.value.saturating_sub(b.value));
    Add add for u64: |a, b| Total { value: a.value.saturating_add(b.value), unestimated: a.unestimated_with(b) };
    Add add for f64: |a, b| Total { value: saturate(a.value + b.value), unestimated: a.unestimated_with(b) };
    Sub sub for f64: |a, b| Total { value: saturate(a.value - b.value), unestimated: a.unestimated_with(b) };
}

/// Weighs the total by a frequency. One that is negative or not finite counts as one more
/// unestimated node.
impl Mul<f64> for Total<f64> {
    type Output = Self;

    #[inline]
    fn mul(self, frequency: f64) -> Self {
        let weighted = Self::weighted(frequency, Some(self.value));
        Self { unestimated: self.unestimated_with(weighted), ..weighted }
    }
}

impl<T: Copy> AddAssign for Total<T>
where
    Self: Add<Output = Self>,
{
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<T: Default> Sum for Total<T>
where
    Self: Add<Output = Self>,
{
    #[inline]
    fn sum<I: Iterator<Item = Self>>(totals: I) -> Self {
        totals.fold(Self::default(), Add::add)
    }
}

impl<T: Copy> SubAssign for Total<T>
where
    Self: Sub<Output = Self>,
{
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Sum<Cost> for Total<i64> {
    #[inline]
    fn sum<I: Iterator<Item = Cost>>(costs: I) -> Self {
        #[cold]
        fn add_any(total: Total<i64>, cost: Cost) -> Total<i64> {
            total + Total { value: cost.value(), unestimated: cost.known().is_none().into() }
        }

        costs.fold(Self::default(), |total, cost| {
            match cost.number().and_then(|number| total.value.checked_add(number)) {
                Some(value) => Self { value, ..total },
                None => add_any(total, cost),
            }
        })
    }
}

/// Each cost comes after its frequency. One that is negative or not finite makes it unestimated.
impl Sum<(f64, Cost)> for Total<f64> {
    #[inline]
    fn sum<I: Iterator<Item = (f64, Cost)>>(costs: I) -> Self {
        let weigh = |(frequency, cost): (f64, Cost)| {
            Self::weighted(frequency, cost.known().map(|value| value as f64))
        };
        costs.map(weigh).sum()
    }
}

impl<T: fmt::Display> fmt::Display for Total<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)?;
        if self.unestimated == 0 {
            Ok(())
        } else {
            write!(f, " + {} unestimated", self.unestimated)
        }
    }
}
