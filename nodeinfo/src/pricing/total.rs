//! The cost of a whole graph.

use core::fmt;
use core::iter::Sum;
use core::ops::{Add, AddAssign};

use crate::cost::estimate::Cost;
use crate::node::NodeInfo;
use crate::pricing::provider::NodeCostProvider;

/// A sum of costs, and a count of the nodes that had none to add.
///
/// Sums saturate. Totals can be added, for IRs with several node types. One prints as `12`, or as
/// `12 + 3 unestimated`; a precision applies to the sum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Total<T> {
    value: T,
    unestimated: usize,
}

impl<T: Copy> Total<T> {
    /// The sum, in which an unestimated node counts as 0.
    #[inline]
    pub const fn value(&self) -> T {
        self.value
    }

    /// How many nodes had an `UNKNOWN` or `UNSET` cost, or a frequency that is negative or not finite.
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

impl Total<u64> {
    #[inline]
    pub(crate) fn of(cost: Cost) -> Self {
        Self { value: cost.value().into(), unestimated: cost.known().is_none().into() }
    }
}

impl Total<f64> {
    #[inline]
    pub(crate) fn weighted(frequency: f64, cost: Cost) -> Self {
        match cost.known() {
            Some(value) if is_frequency(frequency) => {
                Self { value: saturate(frequency * f64::from(value)), unestimated: 0 }
            }
            _ => Self { value: 0.0, unestimated: 1 },
        }
    }
}

/// Whether a node can run that often.
#[inline]
pub fn is_frequency(frequency: f64) -> bool {
    (0.0..=f64::MAX).contains(&frequency)
}

#[inline]
fn saturate(value: f64) -> f64 {
    if value < f64::MAX { value } else { f64::MAX }
}

macro_rules! addition {
    ($number:ty, $add:expr) => {
        impl Add for Total<$number> {
            type Output = Self;

            #[inline]
            fn add(self, other: Self) -> Self {
                let unestimated = self.unestimated.saturating_add(other.unestimated);
                Self { value: $add(self.value, other.value), unestimated }
            }
        }
    };
}

addition!(u64, u64::saturating_add);
addition!(f64, |left: f64, right: f64| saturate(left + right));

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

/// The code size of those nodes. It allocates nothing.
///
/// ```
/// use nodeinfo::prelude::*;
/// use nodeinfo::{DefaultNodeCostProvider, graph_size};
///
/// #[node_info(cycles = CYCLES_1)]
/// enum Op {
///     #[node_info(size = SIZE_2)]
///     Add,
///     #[node_info(size = SIZE_UNKNOWN, size_rationale = "depends on the text")]
///     InlineAsm,
/// }
///
/// let size = graph_size(&DefaultNodeCostProvider, &[Op::Add, Op::Add, Op::InlineAsm]);
/// assert_eq!((size.value(), size.unestimated(), size.known()), (4, 1, None));
/// ```
#[inline]
pub fn graph_size<'a, N: NodeInfo + ?Sized + 'a>(
    provider: &(impl NodeCostProvider<N> + ?Sized),
    nodes: impl IntoIterator<Item = &'a N>,
) -> Total<u64> {
    const MOST_THAT_FIT: u64 = u64::MAX / Cost::MAX as u64;

    let sizes = nodes.into_iter().map(|node| Total::of(provider.size(node).0));
    if sizes.size_hint().1.is_none_or(|most| most as u64 > MOST_THAT_FIT) {
        return sizes.sum();
    }
    // Saturating would take half as long again, and this few nodes cannot overflow.
    sizes.fold(Total::default(), |sum, size| Total {
        value: sum.value.wrapping_add(size.value),
        unestimated: sum.unestimated.wrapping_add(size.unestimated),
    })
}

/// The cycles of those nodes, each times its execution frequency. It allocates nothing.
///
/// A node whose frequency is negative or not finite counts as unestimated.
#[inline]
pub fn graph_cycles<'a, N: NodeInfo + ?Sized + 'a>(
    provider: &(impl NodeCostProvider<N> + ?Sized),
    weighted: impl IntoIterator<Item = (f64, &'a N)>,
) -> Total<f64> {
    let weigh = |(frequency, node)| Total::weighted(frequency, provider.cycles(node).0);
    weighted.into_iter().map(weigh).sum()
}
