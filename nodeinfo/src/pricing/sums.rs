//! The cost of a whole graph.

use super::provider::{CostIn, NodeCostProvider};
use crate::cost::amount::ChargeError;
use crate::cost::dimension::Dimension;
use crate::cost::total::Total;
use crate::cost::units::Clamped;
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
    nodes.into_iter().map(move |node| provider.cost_in(dimension, node)).sum()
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

    let sizes = nodes.into_iter().map(|node| {
        let size = provider.size(node);
        Total::new(u64::from(size.value()), size.known().is_none().into())
    });
    if sizes.size_hint().1.is_none_or(|most| most as u64 > MOST_THAT_FIT) {
        return sizes.sum();
    }
    // Saturating would take half as long again, and this few nodes cannot overflow.
    sizes.fold(Total::default(), |sum, size| {
        let value = sum.known_part().wrapping_add(size.known_part());
        Total::new(value, sum.unestimated().wrapping_add(size.unestimated()))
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
    let weigh = |(frequency, node)| {
        Total::weighted(
            frequency,
            provider.cycles(node).known().map(f64::from).ok_or(ChargeError::NoPrice),
        )
    };
    weighted.into_iter().map(weigh).sum()
}
