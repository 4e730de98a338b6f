//! How one generated impl gives all four edge traits.
//!
//! For `struct Neg { #[node_info(input)] x: Option<u32> }` the macro writes, in short:
//!
//! ```text
//! impl<V> Walk<V> for Neg
//! where
//!     Option<u32>: VisitField<V, (ThroughEdges, NoEdges)>,
//! {
//!     fn __walk(&self, visitor: &mut V) {
//!         VisitField::visit(&self.x, &CLASS, 0, visitor);
//!     }
//!     // `__walk_mut` is the same, with `visit_mut`.
//! }
//! ```
//!
//! The pair says how to [access](super::access) the field's inputs, and how its successors. The
//! visitor's type says which of those two roles it is after, whether it writes, and what the handle
//! is. So for `Reader<InputRole, H>` the bound holds where `Option<u32>: Edges<H>`, and for
//! `Reader<SuccessorRole, H>` it holds for every `H`, since the field has no successors.

use core::marker::PhantomData;

use crate::class::field::Field;

/// A node whose edges `V` can visit. A reader uses only the first method, a writer the second.
pub trait Walk<V> {
    /// Shows the visitor each edge.
    #[inline]
    fn __walk(&self, _: &mut V) {}

    /// Lets the visitor rewrite each edge.
    #[inline]
    fn __walk_mut(&mut self, _: &mut V) {}
}

/// The role of data edges.
pub enum InputRole {}

/// The role of control-flow edges.
pub enum SuccessorRole {}

/// Reads the edges of role `R`.
pub struct Reader<'a, R, H>(pub(crate) &'a mut dyn FnMut(&H, Field), PhantomData<R>);

/// Rewrites the edges of role `R`.
pub struct Writer<'a, R, H>(pub(crate) &'a mut dyn FnMut(&mut H, Field), PhantomData<R>);

/// A visitor that can pass through a shared pointer.
pub trait Reading {}

impl<R, H> Reading for Reader<'_, R, H> {}

#[inline(always)]
pub(crate) fn read<R, H, N>(node: &N, mut visit: impl FnMut(&H, Field))
where
    N: for<'a> Walk<Reader<'a, R, H>> + ?Sized,
{
    Walk::__walk(node, &mut Reader(&mut visit, PhantomData));
}

#[inline(always)]
pub(crate) fn write<R, H, N>(node: &mut N, mut visit: impl FnMut(&mut H, Field))
where
    N: for<'a> Walk<Writer<'a, R, H>> + ?Sized,
{
    Walk::__walk_mut(node, &mut Writer(&mut visit, PhantomData));
}
