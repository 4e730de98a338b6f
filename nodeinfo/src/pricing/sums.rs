//! The cost of a whole graph. Each sum counts the nodes that are nested in regions too.
//!
//! A sum takes nodes of any type `N`, which may be unsized and may borrow. Safe Rust cannot give a
//! nested node back as such an `N`, so it comes as a `dyn NodeInfo`. The provider is then asked for a
//! form of itself that prices any node. Contexts and the library's providers have one. One that is
//! written by hand has none, so under it a nested node is unestimated.

use core::any::{Any, type_name};
use core::iter;

use super::context::where_context_is_lost;
use super::provider::{CostIn, NodeCostProvider};
use crate::cost::amount::{ChargeError, Cost};
use crate::cost::dimension::Dimension;
use crate::cost::term::Count;
use crate::cost::total::Total;
use crate::cost::units::{Clamped, NodeCycles, NodeSize};
use crate::node::NodeInfo;
use crate::walk::regions::{NestedVisitor, Regions};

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
    let summed_type = provider.__follows_attributes().then(type_name::<N>);
    let sizes = nodes.into_iter().map(|node| {
        let mut visit =
            priced(provider, node, |provider, node| nested += total(provider.size(node)));
        let mut visitor = NestedVisitor::new(summed_type, &mut visit);
        let (own, flat) = (provider.__nested_and_size(node, &mut visitor), visitor.flat_size);
        drop(visit);
        if flat > 0 {
            nested += Total::new(flat, 0);
        }
        total(own)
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
    node.__nested(&mut NestedVisitor::new(None, &mut priced(provider, node, visit)));
}

/// Takes a node that is nested in `holder`, and gives `visit` it and all below it.
#[inline(always)]
fn priced<N: NodeInfo + ?Sized>(
    provider: &(impl NodeCostProvider<N> + ?Sized),
    holder: &N,
    mut visit: impl FnMut(&dyn AnyProvider, &dyn NodeInfo),
) -> impl FnMut(&dyn NodeInfo) {
    move |nested| {
        // Where `N` is `dyn`, a node of any type may be one.
        let summed = (!type_name::<N>().contains("dyn ")).then(|| holder.__type_name());
        provider.__for_nested(&mut |provider| descend(provider, summed, nested, &mut visit));
    }
}

fn descend(
    provider: &dyn AnyProvider,
    summed: Option<&str>,
    node: &dyn NodeInfo,
    visit: &mut dyn FnMut(&dyn AnyProvider, &dyn NodeInfo),
) {
    let is_summed = summed.is_none_or(|name| name == node.__type_name());
    visit(if is_summed { provider } else { &NoPrices }, node);
    node.__nested(&mut NestedVisitor::new(None, &mut |inner| {
        descend(provider, summed, inner, visit);
    }));
}

/// The body of `NodeCostProvider::__for_nested` for a context. Generated code knows that its nodes
/// are `'static`, so a nested one can be given back to it.
pub fn nested_in_context<N: Regions>(
    context: &(impl NodeCostProvider<N> + ?Sized),
    ask: &mut dyn FnMut(&dyn AnyProvider),
) {
    ask(&InContext::<N>(&context));
}

/// A context for nodes of type `N`, as a provider for any node.
struct InContext<'a, N>(&'a dyn NodeCostProvider<N>);

impl<N: Regions, Asked: NodeInfo + ?Sized> NodeCostProvider<Asked> for InContext<'_, N> {
    fn __count(&self, name: &str, node: &Asked) -> Count {
        match node.__layer().this.and_then(<dyn Any>::downcast_ref) {
            Some(node) => self.0.__count(name, node),
            None => WithoutContext.__count(name, node),
        }
    }

    fn __follows_attributes(&self) -> bool {
        true
    }
}

/// Stands for a context that cannot be asked. A cost that needs it is unknown, and is not its
/// fallback.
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
