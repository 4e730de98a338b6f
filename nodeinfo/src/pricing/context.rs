//! Costs that need a context: what stands between `context = Type` and the provider that it writes.

use core::marker::PhantomData;
use core::ops::Deref;

use crate::cost::dimension::BuiltIn;
use crate::cost::estimate::Estimate;
use crate::cost::quantity::QuantityKey;
use crate::cost::units::{NodeCycles, NodeSize};
use crate::node::NodeInfo;
use crate::node::layer::{self, Count};

/// A node whose type names `Cx` as its context, or is generic and names none.
///
/// The closures are on the node, and not on the provider, so that `self` in them is the node.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not name `{Cx}` as its context",
    note = "add `#[node_info(context = {Cx})]` to it"
)]
pub trait CostWith<Cx: ?Sized>: NodeInfo {
    /// What this layer's dynamic cost gives, or `None` to ask the next.
    #[inline]
    fn own_cost_with(&self, _: &Cx, which: BuiltIn) -> Option<Estimate> {
        self.__own_cost(which)
    }

    /// This layer's quantity with that key, or `None` to ask the next.
    #[inline]
    fn own_quantity_with(&self, _: &Cx, key: QuantityKey) -> Option<Count> {
        self.__own_quantity(key)
    }

    /// The next layer, if its type names the context too.
    #[inline]
    fn inner_with_context(&self) -> Option<&dyn CostWith<Cx>> {
        None
    }

    /// What a dynamic cost of this layer or a later one gives, or `UNSET`.
    #[inline]
    fn dynamic_cost_with(&self, context: &Cx, which: BuiltIn) -> Estimate {
        if !layer::may_be_dynamic(self, which) {
            return Estimate::UNSET;
        }
        self.own_cost_with(context, which).unwrap_or_else(|| match self.inner_with_context() {
            Some(inner) => inner.dynamic_cost_with(context, which),
            None => self.__layer().inner_dynamic_cost(which),
        })
    }

    /// The quantity with that key, from the outermost layer that has it.
    #[inline(always)]
    fn quantity_with(&self, context: &Cx, key: QuantityKey) -> Option<u64> {
        match self.own_quantity_with(context, key) {
            Some(Count(count)) => count,
            None => match self.inner_with_context() {
                Some(inner) => inner.quantity_with(context, key),
                None => self.__layer().inner_quantity(key),
            },
        }
    }
}

#[inline]
fn estimate<N: CostWith<Cx> + ?Sized, Cx: ?Sized>(
    node: &N,
    context: &Cx,
    which: BuiltIn,
) -> Estimate {
    let dynamic = move || node.dynamic_cost_with(context, which);
    node.__summary().estimate(which, dynamic, move |name| node.quantity_with(context, name.key))
}

/// The node's cycles in that context.
#[inline]
pub fn cycles_with<N: CostWith<Cx> + ?Sized, Cx: ?Sized>(node: &N, context: &Cx) -> NodeCycles {
    NodeCycles(estimate(node, context, BuiltIn::Cycles))
}

/// The node's size in that context.
#[inline]
pub fn size_with<N: CostWith<Cx> + ?Sized, Cx: ?Sized>(node: &N, context: &Cx) -> NodeSize {
    NodeSize(estimate(node, context, BuiltIn::Size))
}

/// `&Cx`, in which a `dyn` context keeps the lifetime that it has in the impl's header.
pub type ContextRef<'a, Cx> = &'a Cx;

/// Calls a user's closure, whose parameter then needs no annotation.
#[inline]
pub fn apply<'a, Cx: ?Sized, R>(context: &'a Cx, closure: impl FnOnce(&'a Cx) -> R) -> R {
    closure(context)
}

/// A `parent` or `transparent` field, to be asked through the context.
///
/// Method lookup finds this type's `__in_context` if the field's type names the context, else
/// follows `Deref` to the one that gives `None`.
#[derive(Debug)]
pub struct Ask<'a, N, Cx: ?Sized>(&'a N, PhantomData<Cx>);

/// Stands for a field whose type does not name the context.
#[derive(Debug)]
pub struct NoContext;

impl<'a, N, Cx: ?Sized> Ask<'a, N, Cx> {
    /// Wraps the field.
    #[inline]
    pub fn new(field: &'a N) -> Self {
        Self(field, PhantomData)
    }
}

impl<'a, N: CostWith<Cx>, Cx: ?Sized> Ask<'a, N, Cx> {
    /// The field.
    #[inline]
    pub fn __in_context(&self) -> Option<&'a dyn CostWith<Cx>> {
        Some(self.0)
    }
}

impl<N, Cx: ?Sized> Deref for Ask<'_, N, Cx> {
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
    pub fn __in_context<T>(&self) -> Option<T> {
        None
    }
}
