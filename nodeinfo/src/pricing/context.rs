//! How a context reaches the closures in a node, through any layers that do not name it.
//!
//! A type that names a context implements [`CostWith`] for that one. Every other type implements it
//! for each context that the nodes inside it take, and passes the context on.
//!
//! Types may hold each other, and rustc refuses bounds that go round in a circle. Such a circle
//! always has a pointer in it, so each pointer uses up one unit of *fuel*, and a pointer that has
//! none left asks for no bound.

#![expect(missing_debug_implementations, reason = "they hold nodes, which need not be `Debug`")]

use core::marker::PhantomData;
use core::ops::Deref;

use crate::cost::term::Count;
use crate::node::NodeInfo;

/// Enough fuel for eight pointers between two types that name the context.
type FullFuel = [[[[[[[[(); 1]; 1]; 1]; 1]; 1]; 1]; 1]; 1];

/// A node that can be asked in the context `Cx`.
///
/// The closures are on the node, and not on the provider, so that `self` in them is the node. `S` is
/// a shape, as `shape/mod.rs` explains.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be asked in the context `{Cx}`",
    note = "it, or a node inside it, names another context or is `dyn`"
)]
pub trait CostWith<Cx: ?Sized, Fuel = FullFuel, S = ()> {
    /// The quantity or dynamic cost of that name, from the outermost layer that has it.
    #[inline(always)]
    fn __quantity_with(&self, _: &Cx, _: &str) -> Option<Count> {
        None
    }
}

/// `CostWith`, for bounds that would differ only in a lifetime, between which rustc cannot choose.
pub trait InVariant<Cx: ?Sized, Fuel, const POSITION: usize> {
    /// As for `CostWith`.
    fn __quantity_with(&self, context: &Cx, name: &str) -> Option<Count>;
}

impl<N: CostWith<Cx, Fuel>, Cx: ?Sized, Fuel, const POSITION: usize> InVariant<Cx, Fuel, POSITION>
    for N
{
    #[inline(always)]
    fn __quantity_with(&self, context: &Cx, name: &str) -> Option<Count> {
        CostWith::<Cx, Fuel>::__quantity_with(self, context, name)
    }
}

/// The answer of a node that the context may have been meant for, and could not reach. A closure
/// then gives an unknown cost, and not its fallback.
pub(crate) fn where_context_is_lost(count: Option<Count>) -> Option<Count> {
    count.map(|count| if let Count::NeedsContext = count { Count::Unknown } else { count })
}

/// `&Cx`, in which a `dyn` context keeps the lifetime that it has in the impl's header.
pub type ContextRef<'a, Cx> = &'a Cx;

/// Calls a user's closure, whose parameter then needs no annotation.
#[inline(always)]
pub fn apply<'a, Cx: ?Sized, R>(context: &'a Cx, closure: impl FnOnce(&'a Cx) -> R) -> R {
    closure(context)
}

/// A `parent` or `transparent` field of a type that names the context.
///
/// Method lookup finds this type's `__inner_quantity` if the field's type takes the context, and otherwise
/// follows `Deref` to the one that does without.
pub struct InnerNode<'a, N, Cx: ?Sized>(WithoutContext<'a, N, Cx>);

/// A field that names another context, or is `dyn`, or wraps such a one.
pub struct WithoutContext<'a, N, Cx: ?Sized>(&'a N, PhantomData<Cx>);

impl<'a, N, Cx: ?Sized> InnerNode<'a, N, Cx> {
    /// Wraps the field.
    #[inline(always)]
    pub fn new(field: &'a N) -> Self {
        Self(WithoutContext(field, PhantomData))
    }
}

impl<N: CostWith<Cx>, Cx: ?Sized> InnerNode<'_, N, Cx> {
    /// The field's quantity of that name.
    #[inline(always)]
    pub fn __inner_quantity(&self, context: &Cx, name: &str) -> Option<Count> {
        CostWith::<Cx>::__quantity_with(self.0.0, context, name)
    }
}

impl<'a, N, Cx: ?Sized> Deref for InnerNode<'a, N, Cx> {
    type Target = WithoutContext<'a, N, Cx>;

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<N, Cx: ?Sized> WithoutContext<'_, N, Cx> {
    /// The same, without the context. A wrapper may be here on account of another of its variants.
    #[inline]
    pub fn __inner_quantity(&self, _: &Cx, name: &str) -> Option<Count>
    where
        N: NodeInfo,
    {
        let count = self.0.__quantity(name);
        if self.0.__layer().is_wrapper { where_context_is_lost(count) } else { count }
    }
}
