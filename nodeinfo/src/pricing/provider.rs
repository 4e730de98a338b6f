//! Who is asked for a node's costs.

use crate::cost::estimate::{Cost, Metric};
use crate::cost::units::{NodeCycles, NodeSize};
use crate::node::NodeInfo;

/// A source of costs for nodes of type `N`: a target, a context, or the nodes themselves.
///
/// Each method defaults to what the node says. The trait is dyn-compatible, and a reference or
/// other pointer to a provider is a provider.
///
/// ```
/// use nodeinfo::prelude::*;
///
/// #[node_info(cycles = CYCLES_4, size = SIZE_1)]
/// struct Load {
///     address: u64,
/// }
///
/// struct Cache {
///     hot: std::ops::Range<u64>,
/// }
///
/// impl NodeCostProvider<Load> for Cache {
///     fn cycles(&self, load: &Load) -> NodeCycles {
///         if self.hot.contains(&load.address) { load.estimated_cycles() } else { CYCLES_64 }
///     }
/// }
///
/// assert_eq!(Cache { hot: 0..64 }.estimated_cpu_cycles(&Load { address: 4096 }), 64);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` provides no costs for `{N}`",
    note = "pass `&DefaultNodeCostProvider` or a `CostModel`, or name this type in the node's `#[node_info(context = ..)]`"
)]
pub trait NodeCostProvider<N: NodeInfo + ?Sized> {
    /// The node's latency.
    #[inline(always)]
    fn cycles(&self, node: &N) -> NodeCycles {
        node.estimated_cycles()
    }

    /// The node's code size.
    #[inline(always)]
    fn size(&self, node: &N) -> NodeSize {
        node.estimated_size()
    }
}

/// A provider's costs as plain numbers. Every provider has these, and none can override them.
pub trait NodeCostProviderExt<N: NodeInfo + ?Sized>: NodeCostProvider<N> {
    /// `cycles(node).value()`, so an unknown cost is 0.
    #[inline]
    fn estimated_cpu_cycles(&self, node: &N) -> u32 {
        self.cycles(node).value()
    }

    /// `size(node).value()`, so an unknown cost is 0.
    #[inline]
    fn estimated_code_size(&self, node: &N) -> u32 {
        self.size(node).value()
    }
}

impl<N: NodeInfo + ?Sized, P: NodeCostProvider<N> + ?Sized> NodeCostProviderExt<N> for P {}

/// The provider that gives what the nodes say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct DefaultNodeCostProvider;

impl<N: NodeInfo + ?Sized> NodeCostProvider<N> for DefaultNodeCostProvider {}

/// The provider's cost of the node, for code that serves both metrics.
#[inline]
pub fn cost_from<N: NodeInfo + ?Sized>(
    provider: &(impl NodeCostProvider<N> + ?Sized),
    node: &N,
    metric: Metric,
) -> Cost {
    match metric {
        Metric::Cycles => provider.cycles(node).0,
        Metric::Size => provider.size(node).0,
    }
}
