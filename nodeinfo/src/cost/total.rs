//! `Total`: a sum of costs that remembers the nodes which had none.

use core::fmt;
use core::hash::{Hash, Hasher};
use core::iter::Sum;
use core::ops::{Add, AddAssign, Mul, MulAssign, Sub, SubAssign};

use super::amount::{ChargeError, Cost};

/// A sum of costs, and a count of the nodes that had none to add.
///
/// | Type | Comes from |
/// |---|---|
/// | `Total<i64>` | [`graph_cost`](crate::graph_cost), the `sum()` of [`Cost`]s, or one `Total<u64>` less another |
/// | `Total<u64>` | [`graph_size`](crate::graph_size) |
/// | `Total<f64>` | [`graph_cycles`](crate::graph_cycles), or the `sum()` of `(frequency, cost)` pairs |
///
/// Totals can be added and subtracted, and unestimated nodes never cancel. An integer total can be
/// multiplied by a `u64`, and a `Total<f64>` by a frequency. An integer total that overflows stops
/// at its limit and counts one more unestimated node, so that it is no longer
/// [`known`](Self::known).
///
/// A total prints as `12`, or as `12 + 3 unestimated`; a precision applies to the sum.
#[derive(Clone, Copy)]
#[must_use]
pub struct Total<T> {
    value: T,
    unestimated: usize,
    /// Why one of the unestimated nodes is so. As in a `Cost`, equality ignores it.
    reason: ChargeError,
}

impl<T: fmt::Debug> fmt::Debug for Total<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Total");
        fields.field("value", &self.value).field("unestimated", &self.unestimated);
        if self.unestimated > 0 {
            fields.field("reason", &self.reason);
        }
        fields.finish()
    }
}

impl<T: Copy> Total<T> {
    /// The sum over the nodes that were estimated. It is too low by whatever the others cost, so
    /// prefer [`known`](Self::known) for a decision.
    #[inline]
    pub const fn known_part(&self) -> T {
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

    /// That sum, beside that many nodes that have no price.
    #[inline]
    pub(crate) const fn new(value: T, unestimated: usize) -> Self {
        Self { value, unestimated, reason: ChargeError::NoPrice }
    }

    /// The sum, or the reason of an unestimated node.
    #[inline]
    pub(crate) fn checked(&self) -> Result<T, ChargeError> {
        self.known().ok_or(self.reason)
    }

    /// The same unestimated nodes, beside another sum.
    #[inline]
    pub(crate) const fn with_value<U>(self, value: U) -> Total<U> {
        Total { value, unestimated: self.unestimated, reason: self.reason }
    }

    /// The same sum, with more nodes that are unestimated for that reason.
    #[inline]
    pub(crate) const fn and_unestimated(self, more: usize, reason: ChargeError) -> Self {
        // Where every reason is the same, as for sizes, the optimizer drops this choice.
        let reason = if more == 0 { self.reason } else { reason };
        Self { value: self.value, unestimated: self.unestimated.saturating_add(more), reason }
    }

    /// The unestimated nodes of both, beside this total's sum.
    #[inline]
    fn and_unestimated_of<U>(self, other: &Total<U>) -> Self {
        self.and_unestimated(other.unestimated, other.reason)
    }

    /// The same unestimated nodes beside the `exact` sum, or if there is none, beside its `limit`.
    #[inline]
    fn or_overflow<U: Copy>(self, exact: Option<U>, limit: U) -> Total<U> {
        let total = self.with_value(exact.unwrap_or(limit));
        total.and_unestimated(exact.is_none().into(), ChargeError::Overflow)
    }

    /// The unestimated nodes of that many copies. Even none of them does not make a cost known.
    #[inline]
    fn repeated(self, times: u64) -> Self {
        let times = usize::try_from(times.max(1)).unwrap_or(usize::MAX);
        Self { unestimated: self.unestimated.saturating_mul(times), ..self }
    }
}

impl<T: Copy + Default> Total<T> {
    /// The total of one node.
    #[inline]
    pub(crate) fn of(cost: Result<T, ChargeError>) -> Self {
        match cost {
            Ok(value) => Self::new(value, 0),
            Err(reason) => Self::default().and_unestimated(1, reason),
        }
    }
}

impl Total<i64> {
    /// What to take from a budget.
    ///
    /// # Errors
    ///
    /// If the total is negative, or is not known. The reason is then that of one of its nodes.
    #[inline]
    pub fn charge(&self) -> Result<u64, ChargeError> {
        self.checked()?.try_into().or(Err(ChargeError::Negative))
    }

    #[inline]
    fn fitted<T: Copy>(unestimated: Total<T>, exact: i128) -> Self {
        unestimated.or_overflow(exact.try_into().ok(), if exact < 0 { i64::MIN } else { i64::MAX })
    }
}

impl Total<u64> {
    /// What to take from a budget.
    ///
    /// # Errors
    ///
    /// If the total is not known. The reason is that of one of its nodes.
    #[inline]
    pub fn charge(&self) -> Result<u64, ChargeError> {
        self.checked()
    }
}

impl Total<f64> {
    /// What to take from a budget: the sum rounded up.
    ///
    /// # Errors
    ///
    /// If the total is negative, too large for a `u64`, or not known.
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it is checked")]
    pub fn charge(&self) -> Result<u64, ChargeError> {
        match self.checked()? {
            value if value < 0.0 => Err(ChargeError::Negative),
            value if value >= u64::MAX as f64 => Err(ChargeError::Overflow),
            value => Ok(value as u64 + u64::from(value > value as u64 as f64)),
        }
    }

    /// The total of one node that runs that often.
    #[inline]
    pub(crate) fn weighted(frequency: f64, cost: Result<f64, ChargeError>) -> Self {
        Self::of(cost.and_then(|cost| {
            if (0.0..=f64::MAX).contains(&frequency) {
                Ok(finite(frequency * cost))
            } else {
                Err(if frequency < 0.0 { ChargeError::Negative } else { ChargeError::Overflow })
            }
        }))
    }
}

#[inline]
fn finite(value: f64) -> f64 {
    value.clamp(f64::MIN, f64::MAX)
}

macro_rules! operators {
    ($(
        $(#[$doc:meta])*
        $operator:ident $method:ident: |$left:ident: $this:ty, $right:ident: $other:ty| -> $output:ty $result:block
    )*) => {$(
        $(#[$doc])*
        impl $operator<$other> for $this {
            type Output = $output;

            #[inline]
            fn $method(self, $right: $other) -> $output {
                let $left = self;
                $result
            }
        }
    )*};
}

operators! {
    Add add: |a: Total<i64>, b: Total<i64>| -> Total<i64> {
        Total::fitted(a.and_unestimated_of(&b), i128::from(a.value) + i128::from(b.value))
    }
    Sub sub: |a: Total<i64>, b: Total<i64>| -> Total<i64> {
        Total::fitted(a.and_unestimated_of(&b), i128::from(a.value) - i128::from(b.value))
    }
    Mul mul: |a: Total<i64>, times: u64| -> Total<i64> {
        Total::fitted(a.repeated(times), i128::from(a.value) * i128::from(times))
    }
    Add add: |a: Total<u64>, b: Total<u64>| -> Total<u64> {
        a.and_unestimated_of(&b).or_overflow(a.value.checked_add(b.value), u64::MAX)
    }
    /// The difference may be negative, so it has a sign.
    Sub sub: |a: Total<u64>, b: Total<u64>| -> Total<i64> {
        Total::fitted(a.and_unestimated_of(&b), i128::from(a.value) - i128::from(b.value))
    }
    Mul mul: |a: Total<u64>, times: u64| -> Total<u64> {
        a.repeated(times).or_overflow(a.value.checked_mul(times), u64::MAX)
    }
    Add add: |a: Total<f64>, b: Total<f64>| -> Total<f64> {
        a.and_unestimated_of(&b).with_value(finite(a.value + b.value))
    }
    Sub sub: |a: Total<f64>, b: Total<f64>| -> Total<f64> {
        a.and_unestimated_of(&b).with_value(finite(a.value - b.value))
    }
    /// A frequency that is negative or not finite counts as one more unestimated node.
    Mul mul: |a: Total<f64>, frequency: f64| -> Total<f64> {
        Total::weighted(frequency, Ok(a.value)).and_unestimated_of(&a)
    }
}

macro_rules! assigning_operators {
    ($($assign:ident $assign_method:ident: $operator:ident $method:ident;)*) => {$(
        impl<T: Copy, Other> $assign<Other> for Total<T>
        where
            Self: $operator<Other, Output = Self>,
        {
            #[inline]
            fn $assign_method(&mut self, other: Other) {
                *self = $operator::$method(*self, other);
            }
        }
    )*};
}

assigning_operators! {
    AddAssign add_assign: Add add;
    SubAssign sub_assign: Sub sub;
    MulAssign mul_assign: Mul mul;
}

impl<T: Copy + Default> Sum for Total<T>
where
    Self: Add<Output = Self>,
{
    #[inline]
    fn sum<I: Iterator<Item = Self>>(totals: I) -> Self {
        totals.fold(Self::default(), Add::add)
    }
}

impl Sum<Cost> for Total<i64> {
    #[inline]
    fn sum<I: Iterator<Item = Cost>>(costs: I) -> Self {
        #[cold]
        fn add_any(total: &mut Total<i64>, sum: i64, cost: Cost) -> i64 {
            *total = total.with_value(sum) + Total::of(cost.checked());
            total.value
        }

        // Only the sum is carried through the loop, so that it stays in a register.
        let mut total = Self::default();
        let sum = costs.fold(0, |sum: i64, cost| {
            let exact = cost.number().and_then(|number| sum.checked_add(number));
            exact.unwrap_or_else(|| add_any(&mut total, sum, cost))
        });
        total.with_value(sum)
    }
}

/// Each cost comes after its frequency. One that is negative or not finite makes it unestimated.
impl Sum<(f64, Cost)> for Total<f64> {
    #[inline]
    fn sum<I: Iterator<Item = (f64, Cost)>>(costs: I) -> Self {
        let weigh = |(frequency, cost): (f64, Cost)| {
            Self::weighted(frequency, cost.checked().map(|value| value as f64))
        };
        costs.map(weigh).sum()
    }
}

/// A size that is wholly known.
impl From<u64> for Total<u64> {
    #[inline]
    fn from(value: u64) -> Self {
        Self::new(value, 0)
    }
}

impl<T: Default> Default for Total<T> {
    /// The total of no nodes.
    #[inline]
    fn default() -> Self {
        Self { value: T::default(), unestimated: 0, reason: ChargeError::NoPrice }
    }
}

impl<T: PartialEq> PartialEq for Total<T> {
    fn eq(&self, other: &Self) -> bool {
        (&self.value, self.unestimated) == (&other.value, other.unestimated)
    }
}

impl<T: Eq> Eq for Total<T> {}

impl<T: Hash> Hash for Total<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.value, self.unestimated).hash(state);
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
