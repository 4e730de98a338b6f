//! Costs that need a context: what stands between `context = Type` and the provider that it writes.

use core::ops::Deref;

use crate::cost::estimate::{Cost, Metric};
use crate::cost::units::{NodeCycles, NodeSize};
use crate::node::NodeInfo;

/// A node whose type names `Cx` as its context, or is generic and names none.
///
/// The closures are on the node, and not on the provider, so that `self` in them is the node.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not name `{Cx}` as its context",
    note = "add `#[node_info(context = {Cx})]` to it"
)]
pub trait CostIn<Cx: ?Sized>: NodeInfo {
    /// What this layer's dynamic cost gives, or `None` to ask the next.
    #[inline]
    fn own_cost_in(&self, _: &Cx, metric: Metric) -> Option<Cost> {
        self.__own_cost(metric)
    }

    /// The next layer's cost, if its type names the context too.
    #[inline]
    fn inner_cost_in(&self, _: &Cx, _: Metric) -> Option<Cost> {
        None
    }
}

#[inline]
fn cost_in<N: CostIn<Cx> + ?Sized, Cx: ?Sized>(node: &N, context: &Cx, metric: Metric) -> Cost {
    node.__summary().cost(metric, || {
        node.own_cost_in(context, metric)
            .or_else(|| node.inner_cost_in(context, metric))
            .or_else(|| node.__layer().inner_cost(metric))
    })
}

/// The node's cycles in that context.
#[inline]
pub fn cycles_in<N: CostIn<Cx> + ?Sized, Cx: ?Sized>(node: &N, context: &Cx) -> NodeCycles {
    NodeCycles(cost_in(node, context, Metric::Cycles))
}

/// The node's size in that context.
#[inline]
pub fn size_in<N: CostIn<Cx> + ?Sized, Cx: ?Sized>(node: &N, context: &Cx) -> NodeSize {
    NodeSize(cost_in(node, context, Metric::Size))
}

/// `&Cx`, in which a `dyn` context keeps the lifetime that it has in the impl's header.
pub type ContextRef<'a, Cx> = &'a Cx;

/// Calls a user's closure, whose parameter then needs no annotation.
#[inline]
pub fn apply<'a, Cx: ?Sized, R>(context: &'a Cx, closure: impl FnOnce(&'a Cx) -> R) -> R {
    closure(context)
}

/// A `parent` or `transparent` field, to be asked for its cost.
///
/// Method lookup finds this type's `__cost` if the field's type names the context, else follows
/// `Deref` to the one that gives `None`.
#[derive(Debug)]
pub struct Ask<'a, N: ?Sized, Cx: ?Sized>(pub &'a N, pub &'a Cx);

/// Stands for a field whose type does not name the context.
#[derive(Debug)]
pub struct NoContext;

impl<N: CostIn<Cx> + ?Sized, Cx: ?Sized> Ask<'_, N, Cx> {
    /// The field's cost in the context.
    #[inline]
    pub fn __cost(&self, metric: Metric) -> Option<Cost> {
        Some(cost_in(self.0, self.1, metric))
    }
}

impl<N: ?Sized, Cx: ?Sized> Deref for Ask<'_, N, Cx> {
    type Target = NoContext;

    #[inline]
    fn deref(&self) -> &NoContext {
        &NoContext
    }
}

impl NoContext {
    /// Nothing: the field is then asked without the context.
    #[inline]
    #[expect(clippy::unused_self, reason = "method lookup is the point")]
    pub fn __cost(&self, _: Metric) -> Option<Cost> {
        None
    }
}
