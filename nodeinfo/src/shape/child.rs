//! The impls of a struct with a parent.

use core::any::Any;
use core::marker::PhantomData;

use super::Own;
use super::fields::{Fields, RouteList, Takes};
use crate::class::held::Held;
use crate::cost::term::Count;
use crate::node::NodeType;
use crate::node::layer::{Inner, Layer, LayerMut, Layered, Parent};
use crate::pricing::context::CostWith;
use crate::walk::contents::{Access, Accounted, Question};
use crate::walk::probe::SameAs;
use crate::walk::visitors::Visitor;
use crate::walk::{FieldPath, HasHandle, Walk};

/// The shape of a `'static` struct that has the parent `P`, and no quantity or context of its own.
///
/// `W` says how it is walked. That is by [`Routes`] through the fields `F`, or else by an `Own` impl,
/// if it has one.
pub struct Child<P: ?Sized, F, W, const IS_SIZED: bool = true>(PhantomData<(F, W, P)>);

/// A walk by a tuple of routes, `R`, with one for each field.
///
/// `Inputs` and `Successors` are each `(H,)` for the struct's type of handle, or `()`. `Holds` says what
/// the fields hold. It is `Own` where the macro writes impls for that.
pub struct Routes<Inputs, Successors, R, Holds = Own>(PhantomData<(Inputs, Successors, R, Holds)>);

/// The fields hold edges of type `H`, which is no part, and nothing else to account for.
pub struct Edges<H>(PhantomData<H>);

/// The struct names the handle `H`, but its fields hold nothing to account for.
pub struct NoEdges<H>(PhantomData<H>);

/// The struct names no handles, and so has those of its parent.
pub enum Nothing {}

/// The walk of a struct that has no fields to walk but its parent.
pub type OnlyParent = Routes<(), (), (), Nothing>;

/// A struct whose `parent` field is a `P`, and whose walk goes through the fields `F`.
pub trait HasFields<P, F: Fields> {
    /// The parent and those fields.
    fn fields(&self) -> (Parent<'_, P>, F::Shared<'_>);

    /// The same, to write to.
    fn fields_mut(&mut self) -> (&mut P, F::Unique<'_>);
}

impl<T: HasFields<P, F> + NodeType + Any, P: 'static, F: Fields, W> Layered<Child<P, F, W>> for T {
    #[inline(always)]
    fn __layer(&self) -> Layer<'_> {
        Layer::of::<T>(Some(self), Some(Inner::parent(self.fields().0.as_node)))
    }

    #[inline]
    fn __layer_mut(&mut self, wants_this: bool) -> LayerMut<'_> {
        if wants_this { LayerMut::This(self) } else { parent_mut(self) }
    }

    fn __held() -> Held {
        Held::plain(T::TYPE)
    }
}

impl<T, P: 'static, F: Fields, W> Layered<Child<P, F, W, false>> for T
where
    T: HasFields<P, F> + NodeType + ?Sized,
{
    #[inline(always)]
    fn __layer(&self) -> Layer<'_> {
        Layer::of::<T>(None, Some(Inner::parent(self.fields().0.as_node)))
    }

    #[inline]
    fn __layer_mut(&mut self, _: bool) -> LayerMut<'_> {
        parent_mut(self)
    }

    fn __held() -> Held {
        Held::plain(T::TYPE)
    }
}

#[inline]
fn parent_mut<P: 'static, F: Fields>(child: &mut (impl HasFields<P, F> + ?Sized)) -> LayerMut<'_> {
    let as_node = child.fields().0.as_node_mut;
    LayerMut::Inner(as_node(child.fields_mut().0))
}

impl<T, P, F: Fields, W, const IS_SIZED: bool, Cx: ?Sized, Fuel>
    CostWith<Cx, Fuel, Child<P, F, W, IS_SIZED>> for T
where
    T: HasFields<P, F> + ?Sized,
    P: CostWith<Cx, Fuel>,
{
    #[inline(always)]
    fn __quantity_with(&self, context: &Cx, name: &str) -> Option<Count> {
        P::__quantity_with(self.fields().0.value, context, name)
    }
}

impl<'a, T, V, A: Access, P, F: Fields, Inputs, Successors, R, Holds, const IS_SIZED: bool>
    Walk<'a, V, A, Child<P, F, Routes<Inputs, Successors, R, Holds>, IS_SIZED>> for T
where
    T: HasFields<P, F> + NodeType + ?Sized,
    V: Takes<'a, A::Input, Inputs> + Takes<'a, A::Successor, Successors>,
    P: Walk<'a, V, A> + 'static,
    R: RouteList<'a, F, V, A>,
{
    #[inline(always)]
    fn __walk(&'a self, visitor: &mut V, path: FieldPath<A>) -> bool {
        let (parent, fields) = self.fields();
        P::__walk(parent.value, visitor, path) || R::walk(fields, visitor, path, T::TYPE)
    }

    #[inline(always)]
    fn __walk_mut(&'a mut self, visitor: &mut V, path: FieldPath<A>) -> bool {
        let (parent, fields) = self.fields_mut();
        P::__walk_mut(parent, visitor, path) || R::walk_mut(fields, visitor, path, T::TYPE)
    }
}

impl<'a, T, V: Visitor<'a>, A: Access, P, const IS_SIZED: bool>
    Walk<'a, V, A, Child<P, (), Own, IS_SIZED>> for T
where
    T: Walk<'a, V, A, Own> + ?Sized,
{
    #[inline(always)]
    fn __walk(&'a self, visitor: &mut V, path: FieldPath<A>) -> bool {
        T::__walk(self, visitor, path)
    }

    #[inline(always)]
    fn __walk_mut(&'a mut self, visitor: &mut V, path: FieldPath<A>) -> bool {
        T::__walk_mut(self, visitor, path)
    }
}

/// Implements `HasHandle` and `Accounted` for the structs that are walked in those ways.
macro_rules! holdings {
    ($([$($parameters:tt)*] $walk:ty: [$($has_handle:tt)*] $contents:ty $(where $bound:path)?;)*) => {$(
        impl<T: ?Sized, P, F, const IS_SIZED: bool, H: ?Sized, $($parameters)*>
            HasHandle<H, Child<P, F, $walk, IS_SIZED>> for T
        where
            $($has_handle)*
        {
        }

        impl<T: ?Sized $(+ $bound)?, P, F, const IS_SIZED: bool, $($parameters)*>
            Accounted<Child<P, F, $walk, IS_SIZED>> for T
        {
            type Contents<Q: Question> = (Q::Entered<P>, $contents);
        }
    )*};
}

holdings! {
    [] Own: [T: HasHandle<H, Own>] T::Contents<Q> where Accounted<Own>;
    [I, S, R] Routes<I, S, R, Own>: [T: HasHandle<H, Own>] T::Contents<Q> where Accounted<Own>;
    [I, S, R, Only] Routes<I, S, R, Edges<Only>>: [Only: SameAs<H>] Q::Edge;
    [I, S, R, Only] Routes<I, S, R, NoEdges<Only>>: [Only: SameAs<H>] ();
    [] OnlyParent: [P: HasHandle<H>] ();
}

/// Implements `Shaped` and `HasFields` for a struct, from its generics, its type, its `where` clause,
/// its parent, the fields that it walks, and the rest of its shape.
///
/// A procedural macro is built without optimization, so rustc writes these tokens in half its time.
#[doc(hidden)]
#[macro_export]
macro_rules! __child {
    (
        [$($parameters:tt)*] $ty:ty, [$($bounds:tt)*]
        $base:tt: $parent:ty, [$($member:tt: $field:ty,)*] $($rest:tt)*
    ) => {
        #[automatically_derived]
        impl<$($parameters)* Shape_of_type> __ni::Shaped for $ty
        where
            $($bounds)*
            __ni::Child<$parent, ($($field,)*), $($rest)*>: __ni::Is<This = Shape_of_type>,
        {
            type Shape = Shape_of_type;
        }

        #[automatically_derived]
        impl<$($parameters)*> __ni::HasFields<$parent, ($($field,)*)> for $ty where $($bounds)* {
            #[inline]
            fn fields(&self) -> (__ni::Parent<'_, $parent>, ($(&$field,)*)) {
                (<$parent as __ni::NodeType>::__typed_parent(&self.$base), ($(&self.$member,)*))
            }

            #[inline]
            fn fields_mut(&mut self) -> (&mut $parent, ($(&mut $field,)*)) {
                (&mut self.$base, ($(&mut self.$member,)*))
            }
        }
    };
}
