//! The impls that many types have in common, written once.
//!
//! Most of what the macro adds to a build is rustc checking generated impls, and most nodes are structs
//! with a parent. So for those the macro writes only a description, their *shape*, and a way to their
//! fields. For `struct Neg { base: Unary, x: Option<u32> }` that is, in short:
//!
//! ```text
//! impl Shaped for Neg {
//!     type Shape = Child<Unary, (Option<u32>,), Routes<(u32,), (), (Items<Input<Skip>>,), Edges<u32>>>;
//! }
//!
//! impl HasFields<Unary, (Option<u32>,)> for Neg {
//!     fn fields(&self) -> (Parent<Unary>, (&Option<u32>,)) { .. }
//!     // `fields_mut` is the same.
//! }
//! ```
//!
//! Five traits follow from the shape. Each has a last parameter `S`, which is `()` wherever the trait
//! is used, and this file gives a type the trait for `()` if it has it for its shape. The impls for a
//! [`Child`](child::Child) are beside it, and those for a [`Pointer`] in `pointers.rs`. Any other type,
//! such as an enum, has the shape [`Own`], for which the macro writes the impls.
//!
//! One impl over all structs with a parent would be simpler. But rustc would refuse it beside those for
//! `&T` and `Box<T>`, since another crate could declare that those are such structs.

#![expect(missing_debug_implementations, reason = "type-level markers")]

pub(crate) mod child;
pub(crate) mod fields;

use crate::class::held::Held;
use crate::cost::term::Count;
use crate::node::layer::{Layer, LayerMut, Layered};
use crate::pricing::context::CostWith;
use crate::walk::contents::{Access, Accounted, Question};
use crate::walk::visitors::Visitor;
use crate::walk::{FieldPath, HasHandle, Walk};

/// A node, a part or a pointer.
pub trait Shaped {
    /// `Own`, [`Child`](child::Child) or `Pointer`.
    type Shape;
}

/// The shape of a type whose impls the macro writes.
pub enum Own {}

/// The shape of a pointer to a node.
pub enum Pointer {}

/// Names a type by a parameter. A shape may name private types, which an impl may do in its `where`
/// clause, but not in an associated type.
pub trait Is {
    /// The type itself.
    type This;
}

impl<T> Is for T {
    type This = T;
}

impl<T: Shaped + Layered<T::Shape> + ?Sized> Layered for T {
    #[inline(always)]
    fn __layer(&self) -> Layer<'_> {
        Layered::<T::Shape>::__layer(self)
    }

    #[inline(always)]
    fn __layer_mut(&mut self, wants_this: bool) -> LayerMut<'_> {
        Layered::<T::Shape>::__layer_mut(self, wants_this)
    }

    fn __held() -> Held
    where
        Self: Sized,
    {
        <T as Layered<T::Shape>>::__held()
    }
}

#[diagnostic::do_not_recommend]
impl<T: Shaped + CostWith<Cx, Fuel, T::Shape> + ?Sized, Cx: ?Sized, Fuel> CostWith<Cx, Fuel> for T {
    #[inline(always)]
    fn __quantity_with(&self, context: &Cx, name: &str) -> Option<Count> {
        CostWith::<Cx, Fuel, T::Shape>::__quantity_with(self, context, name)
    }
}

impl<'a, T, V: Visitor<'a>, A: Access> Walk<'a, V, A> for T
where
    T: Shaped + Walk<'a, V, A, T::Shape> + ?Sized,
{
    #[inline(always)]
    fn __is_part(&self) -> bool {
        Walk::<V, A, T::Shape>::__is_part(self)
    }

    #[inline(always)]
    fn __walk(&'a self, visitor: &mut V, path: FieldPath<A>) -> bool {
        Walk::<V, A, T::Shape>::__walk(self, visitor, path)
    }

    #[inline(always)]
    fn __walk_mut(&'a mut self, visitor: &mut V, path: FieldPath<A>) -> bool {
        Walk::<V, A, T::Shape>::__walk_mut(self, visitor, path)
    }
}

impl<T: Shaped + HasHandle<H, T::Shape> + ?Sized, H: ?Sized> HasHandle<H> for T {}

impl<T: Shaped + Accounted<T::Shape> + ?Sized> Accounted for T {
    type Contents<Q: Question> = <T as Accounted<T::Shape>>::Contents<Q>;
}
