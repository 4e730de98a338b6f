//! Who is asked for a node's costs.

#[cfg(feature = "alloc")]
use super::model::{CostModel, Entry};
use super::sums::{AnyProvider, NoPrices, WithoutContext};
#[cfg(feature = "alloc")]
use crate::class::NodeClass;
use crate::cost::amount::Cost;
use crate::cost::dimension::{BuiltIn, Dimension};
#[cfg(feature = "alloc")]
use crate::cost::formula::Formula;
use crate::cost::term::Count;
use crate::cost::units::{NodeCycles, NodeSize};
use crate::node::{NodeInfo, declared};
use crate::walk::regions::NestedVisitor;

/// A source of costs for nodes of type `N`: a target, a context, or the nodes themselves.
///
/// Each method defaults to what the node's attribute says. [`cost_in`](CostIn::cost_in) asks in any
/// dimension. The trait is dyn-compatible, and a reference or other pointer to a provider is a
/// provider.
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
        NodeCycles(declared::clamped(node, BuiltIn::Cycles, move |name| count(self, name, node)))
    }

    /// The node's code size. This is the way to ask for a target, or in a context.
    #[inline(always)]
    fn size(&self, node: &N) -> NodeSize {
        NodeSize(declared::clamped(node, BuiltIn::Size, move |name| count(self, name, node)))
    }

    /// The node's cost in a dimension of your own. Override this, and ask
    /// [`cost_in`](CostIn::cost_in).
    #[inline(always)]
    fn custom_cost(&self, dimension: Dimension, node: &N) -> Cost {
        declared::cost(node, dimension, move |name| count(self, name, node))
    }

    /// The node's quantity of that name, if it has one that is known and fits.
    ///
    /// A quantity that is a closure is known only to the context. A provider that wraps a context
    /// should forward this method to it, or formulas with such a quantity will be `UNKNOWN`.
    #[inline]
    fn node_quantity(&self, name: &str, node: &N) -> Option<u64> {
        self.__count(name, node).known()
    }

    /// What the attribute gives for that quantity or dynamic cost, in the context if there is one.
    #[doc(hidden)]
    #[inline(always)]
    fn __count(&self, name: &str, node: &N) -> Count {
        declared::count(node, name)
    }

    /// The cost in any dimension. Our own providers work it out exactly, where `cycles` and `size`
    /// would stop at their `MAX`.
    #[doc(hidden)]
    #[inline(always)]
    fn __cost(&self, dimension: Dimension, node: &N) -> Cost {
        match dimension.built_in().filter(|_| !self.__follows_attributes()) {
            Some(BuiltIn::Cycles) => self.cycles(node).into(),
            Some(BuiltIn::Size) => self.size(node).into(),
            None => self.custom_cost(dimension, node),
        }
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

    /// The outermost model in the provider.
    #[cfg(feature = "alloc")]
    #[doc(hidden)]
    fn __model(&self) -> Option<&CostModel> {
        None
    }

    /// Visits the nodes that are nested in that one, and gives its own size.
    #[doc(hidden)]
    #[inline(always)]
    fn __nested_and_size(&self, node: &N, visit: &mut NestedVisitor<'_>) -> NodeSize {
        node.__nested(visit);
        self.size(node)
    }

    /// Calls `ask` with the provider in a form that prices any node.
    #[doc(hidden)]
    fn __for_nested(&self, ask: &mut dyn FnMut(&dyn AnyProvider)) {
        ask(if self.__follows_attributes() { &WithoutContext } else { &NoPrices });
    }
}

/// The provider's value for a quantity, or for a dynamic cost, which is always the attribute's.
#[inline(always)]
pub(crate) fn count<N: NodeInfo + ?Sized>(
    provider: &(impl NodeCostProvider<N> + ?Sized),
    name: &str,
    node: &N,
) -> Count {
    if provider.__follows_attributes() || BuiltIn::is_dynamic_quantity(name) {
        return provider.__count(name, node);
    }
    match provider.node_quantity(name, node) {
        None if matches!(provider.__count(name, node), Count::Overflow) => Count::Overflow,
        units => units.into(),
    }
}

/// Asks a provider in any dimension. Every provider has this, and none can override it.
pub trait CostIn<N: NodeInfo + ?Sized>: NodeCostProvider<N> {
    /// The node's cost in that dimension, from [`cycles`](NodeCostProvider::cycles),
    /// [`size`](NodeCostProvider::size) or [`custom_cost`](NodeCostProvider::custom_cost).
    ///
    /// From the attributes, a context or a model it is exact or unknown, and so does not stop at the
    /// `MAX` of cycles and size. Prefer `Prices` for a machine's charges.
    #[inline(always)]
    fn cost_in(&self, dimension: Dimension, node: &N) -> Cost {
        self.__cost(dimension, node)
    }
}

impl<N: NodeInfo + ?Sized, P: NodeCostProvider<N> + ?Sized> CostIn<N> for P {}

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
    // For a `dyn` node, these make one virtual call.

    #[inline(always)]
    fn cycles(&self, node: &N) -> NodeCycles {
        node.estimated_cycles()
    }

    #[inline(always)]
    fn size(&self, node: &N) -> NodeSize {
        node.estimated_size()
    }

    #[inline(always)]
    fn __nested_and_size(&self, node: &N, visit: &mut NestedVisitor<'_>) -> NodeSize {
        node.__nested_and_size(visit)
    }

    #[inline(always)]
    fn __follows_attributes(&self) -> bool {
        true
    }

    fn __for_nested(&self, ask: &mut dyn FnMut(&dyn AnyProvider)) {
        ask(self);
    }
}

/// The formula by which the provider prices that node: that of a model's entry, else its class's
/// own. For a dynamic cost it is the formula `declared`.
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
    let class = node.node_class();
    match provider.__entry(dimension, class) {
        _ if class.is_abstract() => Cost::UNKNOWN.into(),
        Some((_, formula)) => formula.clone(),
        None => class.formula_in(dimension),
    }
}
