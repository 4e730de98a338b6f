//! Who is asked for a node's costs.

#[cfg(feature = "alloc")]
use super::in_force::{Entry, InForce};
#[cfg(feature = "alloc")]
use crate::class::NodeClass;
use crate::cost::amount::Cost;
use crate::cost::dimension::{BuiltIn, Dimension};
#[cfg(feature = "alloc")]
use crate::cost::formula::Formula;
use crate::cost::quantity::QuantityName;
use crate::cost::units::{NodeCycles, NodeSize};
use crate::node::{NodeInfo, layer};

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
/// assert_eq!(Cache { hot: 0..64 }.cycles(&Load { address: 4096 }), CYCLES_64);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` provides no costs for `{N}`",
    note = "pass `&DefaultNodeCostProvider` or a `CostModel`, or name this type in the node's `#[node_info(context = ..)]`"
)]
pub trait NodeCostProvider<N: NodeInfo + ?Sized> {
    /// The node's latency. This is the way to ask for a target, or in a context.
    #[inline(always)]
    fn cycles(&self, node: &N) -> NodeCycles {
        node.estimated_cycles()
    }

    /// The node's code size. This is the way to ask for a target, or in a context.
    #[inline(always)]
    fn size(&self, node: &N) -> NodeSize {
        node.estimated_size()
    }

    /// The node's cost in that dimension.
    ///
    /// For cycles and size it gives what [`cycles`](Self::cycles) and [`size`](Self::size) do. To
    /// change those two costs, override those methods, which are what this crate's tools ask. In
    /// any other dimension it evaluates the class's formula with
    /// [`node_quantity`](Self::node_quantity).
    ///
    /// Prefer those two methods for cycles and size, and `Prices` for a machine's charges.
    #[inline(always)]
    fn cost_in(&self, dimension: Dimension, node: &N) -> Cost {
        match dimension.built_in() {
            Some(BuiltIn::Cycles) => self.cycles(node).into(),
            Some(BuiltIn::Size) => self.size(node).into(),
            None => layer::declared_cost(node, dimension, move |name| self.__quantity(name, node)),
        }
    }

    /// The node's quantity of that name, if it has one that is known and fits.
    ///
    /// A quantity that is a closure is known only to the context. A provider that wraps a context
    /// should forward this method to it, or formulas with such a quantity will be `UNKNOWN`.
    #[inline]
    fn node_quantity(&self, name: &str, node: &N) -> Option<u64> {
        layer::quantity(node, QuantityName::new(name).key)
    }

    /// `node_quantity`, for callers that have the key. Only our own providers go by that.
    #[doc(hidden)]
    #[inline]
    fn __quantity(&self, name: QuantityName<'_>, node: &N) -> Option<u64> {
        self.node_quantity(name.text, node)
    }

    /// Whether the provider is known to give what the attributes say, so that a table may answer for
    /// it. One that is written by hand must be asked.
    #[doc(hidden)]
    #[inline(always)]
    fn __follows_attributes(&self) -> bool {
        false
    }

    /// What the model has to say of the class, if this provider has a model.
    #[cfg(feature = "alloc")]
    #[doc(hidden)]
    fn __entry(&self, _: Dimension, _: &'static NodeClass) -> Option<Entry<'_>> {
        None
    }
}

/// A provider's costs as plain numbers, under Graal's names. Every provider has these, and none can
/// override them. They take an unknown cost for free, as Graal's do, so they are not in the prelude.
pub trait NodeCostProviderExt<N: NodeInfo + ?Sized>: NodeCostProvider<N> {
    /// `cycles(node).value()`, so an unknown cost is 0. Prefer [`cycles`](NodeCostProvider::cycles),
    /// which tells the two apart.
    #[inline]
    fn estimated_cpu_cycles(&self, node: &N) -> u32 {
        self.cycles(node).value()
    }

    /// `size(node).value()`, so an unknown cost is 0. Prefer [`size`](NodeCostProvider::size), which
    /// tells the two apart.
    #[inline]
    fn estimated_code_size(&self, node: &N) -> u32 {
        self.size(node).value()
    }
}

impl<N: NodeInfo + ?Sized, P: NodeCostProvider<N> + ?Sized> NodeCostProviderExt<N> for P {}

/// The provider that gives what the nodes say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct DefaultNodeCostProvider;

impl<N: NodeInfo + ?Sized> NodeCostProvider<N> for DefaultNodeCostProvider {
    #[inline(always)]
    fn __quantity(&self, name: QuantityName<'_>, node: &N) -> Option<u64> {
        layer::quantity(node, name.key)
    }

    #[inline(always)]
    fn __follows_attributes(&self) -> bool {
        true
    }
}

/// [`cost_in`](NodeCostProvider::cost_in), which for cycles and size cannot be overridden.
#[inline(always)]
pub(crate) fn cost_from<N: NodeInfo + ?Sized>(
    provider: &(impl NodeCostProvider<N> + ?Sized),
    dimension: Dimension,
    node: &N,
) -> Cost {
    match dimension.built_in() {
        Some(BuiltIn::Cycles) => provider.cycles(node).into(),
        Some(BuiltIn::Size) => provider.size(node).into(),
        None => provider.cost_in(dimension, node),
    }
}

/// The formula by which the provider prices that node: that of a model's entry, else its class's
/// own. For a dynamic cost, the class's or a wrapper's, it is the formula `declared`.
///
/// A provider that you write by hand may price nodes as it likes. To be sure of the formula, check
/// that it gives each node's cost, with the provider's
/// [`node_quantity`](NodeCostProvider::node_quantity).
#[cfg(feature = "alloc")]
pub fn formula_for<N: NodeInfo + ?Sized>(
    provider: &(impl NodeCostProvider<N> + ?Sized),
    dimension: Dimension,
    node: &N,
) -> Formula {
    InForce::for_node(|class| provider.__entry(dimension, class), dimension, node).to_formula()
}
