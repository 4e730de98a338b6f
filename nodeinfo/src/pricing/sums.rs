//! The cost of a whole graph. Each sum counts the nodes that are nested in regions too.

use core::iter;

use super::nested::{for_each_priced_nested, visit_nested};
use super::provider::{CostIn, NodeCostProvider};
use crate::cost::amount::ChargeError;
use crate::cost::dimension::Dimension;
use crate::cost::total::Total;
use crate::cost::units::{Clamped, NodeCycles, NodeSize};
use crate::node::NodeInfo;

/// The cost of those nodes in that dimension. It allocates nothing.
///
/// ```
/// use nodeinfo::prelude::*;
/// use nodeinfo::{DefaultNodeCostProvider, Dimension, graph_cost};
///
/// const GAS: Dimension = Dimension::new("gas");
///
/// #[node_info(dimensions = [GAS], GAS = 3)]
/// struct Add;
///
/// assert_eq!(graph_cost(&DefaultNodeCostProvider, GAS, [&Add, &Add]).charge(), Ok(6));
/// ```
#[inline]
pub fn graph_cost<'a, N: NodeInfo + ?Sized + 'a>(
    provider: &(impl NodeCostProvider<N> + ?Sized),
    dimension: Dimension,
    nodes: impl IntoIterator<Item = &'a N>,
) -> Total<i64> {
    let mut nested = Total::<i64>::default();
    let cost = |node| {
        for_each_priced_nested(provider, node, |provider, node| {
            nested += iter::once(provider.cost_in(dimension, node)).sum::<Total<i64>>();
        });
        provider.cost_in(dimension, node)
    };
    nodes.into_iter().map(cost).sum::<Total<i64>>() + nested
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
/// assert_eq!((size.known_part(), size.unestimated(), size.known()), (4, 1, None));
/// ```
#[inline]
pub fn graph_size<'a, N: NodeInfo + ?Sized + 'a>(
    provider: &(impl NodeCostProvider<N> + ?Sized),
    nodes: impl IntoIterator<Item = &'a N>,
) -> Total<u64> {
    const MOST_THAT_FIT: u64 = u64::MAX / Clamped::MAX as u64;

    let total = |size: NodeSize| Total::new(u64::from(size.value()), size.known().is_none().into());
    let mut nested = Total::default();
    let sizes = nodes.into_iter().map(|node| {
        let flat =
            visit_nested(provider, node, provider.__follows_attributes(), |provider, node| {
                nested += total(provider.size(node));
            });
        if flat > 0 {
            nested += Total::new(flat, 0);
        }
        total(provider.size(node))
    });
    if sizes.size_hint().1.is_none_or(|most| most as u64 > MOST_THAT_FIT) {
        return sizes.sum::<Total<u64>>() + nested;
    }
    // Saturating would take half as long again, and this few nodes cannot overflow.
    let own = sizes.fold(Total::default(), |sum: Total<u64>, size| {
        let value = sum.known_part().wrapping_add(size.known_part());
        Total::new(value, sum.unestimated().wrapping_add(size.unestimated()))
    });
    own + nested
}

/// The cycles of those nodes, each times its execution frequency. It allocates nothing.
///
/// A node whose frequency is negative or not finite counts as unestimated.
#[inline]
pub fn graph_cycles<'a, N: NodeInfo + ?Sized + 'a>(
    provider: &(impl NodeCostProvider<N> + ?Sized),
    weighted: impl IntoIterator<Item = (f64, &'a N)>,
) -> Total<f64> {
    let weigh = |frequency, cycles: NodeCycles| {
        Total::weighted(frequency, cycles.known().map(f64::from).ok_or(ChargeError::NoPrice))
    };
    let total = |(frequency, node)| {
        let mut total = weigh(frequency, provider.cycles(node));
        for_each_priced_nested(provider, node, |provider, node| {
            total += weigh(frequency, provider.cycles(node));
        });
        total
    };
    weighted.into_iter().map(total).sum()
}
