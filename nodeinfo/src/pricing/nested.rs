//! How a sum prices the nodes that are nested in a region.
//!
//! A sum takes nodes of any type `N`, which may be unsized and may borrow. Safe Rust cannot give a
//! nested node back as such an `N`, so it comes as a `dyn NodeInfo`. The provider is then asked for
//! a form of itself that prices any node. The library's providers have one, and one that is written
//! by hand has none, so under it a nested node is unestimated.

use core::any::type_name;

use super::context::where_context_is_lost;
use super::provider::NodeCostProvider;
use crate::cost::amount::Cost;
use crate::cost::count::Count;
use crate::cost::dimension::Dimension;
use crate::cost::units::{NodeCycles, NodeSize};
use crate::node::NodeInfo;
use crate::walk::regions::NestedVisitor;

/// A provider that prices any node.
pub trait AnyProvider: for<'a> NodeCostProvider<dyn NodeInfo + 'a> {}

impl<P: for<'a> NodeCostProvider<dyn NodeInfo + 'a>> AnyProvider for P {}

/// Calls `visit` with each node that is nested in that one, at any depth, and who prices it.
#[inline(always)]
pub fn for_each_priced_nested<N: NodeInfo + ?Sized>(
    provider: &(impl NodeCostProvider<N> + ?Sized),
    node: &N,
    visit: impl FnMut(&dyn AnyProvider, &dyn NodeInfo),
) {
    visit_nested(provider, node, false, visit);
}

/// The same, but if `adds_flat_sizes` it may leave out nodes, and gives the sum of their sizes.
#[inline(always)]
pub(super) fn visit_nested<N: NodeInfo + ?Sized>(
    provider: &(impl NodeCostProvider<N> + ?Sized),
    node: &N,
    adds_flat_sizes: bool,
    mut visit: impl FnMut(&dyn AnyProvider, &dyn NodeInfo),
) -> u64 {
    let mut visit = |nested: &dyn NodeInfo| {
        // Where `N` is `dyn`, a node of any type may be one.
        let summed = (!type_name::<N>().contains("dyn ")).then(|| node.__type_name());
        provider.__for_nested(&mut |provider| descend(provider, summed, nested, &mut visit));
    };
    let summed_type = if adds_flat_sizes { type_name::<N>() } else { "" };
    let mut visitor = NestedVisitor::new(summed_type, &mut visit);
    node.__nested(&mut visitor);
    visitor.flat_size
}

fn descend(
    provider: &dyn AnyProvider,
    summed: Option<&str>,
    node: &dyn NodeInfo,
    visit: &mut dyn FnMut(&dyn AnyProvider, &dyn NodeInfo),
) {
    let is_summed = summed.is_none_or(|name| name == node.__type_name());
    visit(if is_summed { provider } else { &NoPrices }, node);
    node.__nested(&mut NestedVisitor::new("", &mut |inner| {
        descend(provider, summed, inner, visit);
    }));
}

/// Stands for a context. A cost that needs the context is unknown, and is not its fallback.
pub(crate) struct WithoutContext;

impl<N: NodeInfo + ?Sized> NodeCostProvider<N> for WithoutContext {
    fn __count(&self, name: &str, node: &N) -> Count {
        let count = crate::node::declared::count(node, name);
        where_context_is_lost(Some(count)).unwrap_or(count)
    }

    fn __follows_attributes(&self) -> bool {
        true
    }
}

/// Stands for a provider that cannot be asked.
pub(crate) struct NoPrices;

impl<N: NodeInfo + ?Sized> NodeCostProvider<N> for NoPrices {
    fn cycles(&self, _: &N) -> NodeCycles {
        NodeCycles::CYCLES_UNKNOWN
    }

    fn size(&self, _: &N) -> NodeSize {
        NodeSize::SIZE_UNKNOWN
    }

    fn custom_cost(&self, _: Dimension, _: &N) -> Cost {
        Cost::UNKNOWN
    }

    fn __count(&self, _: &str, _: &N) -> Count {
        Count::Unknown
    }
}
