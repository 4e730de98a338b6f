//! One step of a [walk](super::walk): handing the edges of one field to the visitor.

use core::marker::PhantomData;

use super::access::{PickAccess, Read, Write};
use super::walk::{Reader, Walk, Writer};
use crate::class::NodeClass;
use crate::class::field::Field;

/// A field that `V` can visit. `How` is a pair of accesses, or [`InnerNode`].
///
/// `Distinct` tells apart bounds that would differ only in a lifetime, between which rustc cannot
/// choose.
pub trait VisitField<V, How, Distinct = ()> {
    /// Whether the visitor reads this field's edges.
    const IS_READ: bool = false;
    /// Whether it rewrites them.
    const IS_WRITTEN: bool = false;

    /// Shows the visitor each handle of the class's field at that index.
    #[inline]
    fn visit(&self, _: &'static NodeClass, _: usize, _: &mut V) {}

    /// Lets the visitor rewrite each.
    #[inline]
    fn visit_mut(&mut self, _: &'static NodeClass, _: usize, _: &mut V) {}
}

impl<F: ?Sized, R, H, I, S, Distinct> VisitField<Reader<'_, R, H>, (I, S), Distinct> for F
where
    R: PickAccess<I, S, Access: Read<F, H>>,
{
    const IS_READ: bool = R::Access::HAS_EDGES;

    #[inline(always)]
    fn visit(&self, class: &'static NodeClass, index: usize, reader: &mut Reader<'_, R, H>) {
        let visit = &mut *reader.0;
        R::Access::read(self, move |handle| visit(handle, Field::new(class, index)));
    }
}

impl<F: ?Sized, R, H, I, S, Distinct> VisitField<Writer<'_, R, H>, (I, S), Distinct> for F
where
    R: PickAccess<I, S, Access: Write<F, H>>,
{
    const IS_WRITTEN: bool = R::Access::HAS_EDGES;

    #[inline(always)]
    fn visit_mut(
        &mut self,
        class: &'static NodeClass,
        index: usize,
        writer: &mut Writer<'_, R, H>,
    ) {
        let visit = &mut *writer.0;
        R::Access::write(self, move |handle| visit(handle, Field::new(class, index)));
    }
}

/// A `parent` or `transparent` field, whose edges belong to fields of its own.
pub enum InnerNode {}

impl<N: Walk<V> + ?Sized, V, Distinct> VisitField<V, InnerNode, Distinct> for N {
    #[inline(always)]
    fn visit(&self, _: &'static NodeClass, _: usize, visitor: &mut V) {
        self.__walk(visitor);
    }

    #[inline(always)]
    fn visit_mut(&mut self, _: &'static NodeClass, _: usize, visitor: &mut V) {
        self.__walk_mut(visitor);
    }
}

/// A field that holds handles `H`, as `inputs = H` or `successors = H` expects.
#[diagnostic::on_unimplemented(
    message = "this field is taken for an edge, but `{Self}` is not `Edges<{H}>`",
    label = "not a known list of `{H}`",
    note = "mark it `#[node_info(each)]` if it is a collection to iterate, or `#[node_info(skip)]` if it is no edge",
    note = "to walk into tuples, parts and nested containers, add `data = [..]` to the type",
    note = "a type of your own can implement `Edges<{H}>` instead"
)]
pub trait EdgeField<Access, H> {
    /// Visits each handle.
    fn for_each_handle(&self, visit: impl FnMut(&H));
}

#[diagnostic::do_not_recommend]
impl<F: ?Sized, Access: Read<F, H>, H> EdgeField<Access, H> for F {
    #[inline(always)]
    fn for_each_handle(&self, visit: impl FnMut(&H)) {
        Access::read(self, visit);
    }
}

/// Reads the edges of a type that names its handle `H`. `How` is that of the handle's own bound.
pub struct FixedHandle<H, How, Access>(PhantomData<(H, How, Access)>);

impl<H, How, Access> FixedHandle<H, How, Access> {
    /// As [`VisitField::visit`].
    #[inline(always)]
    pub fn visit<F: EdgeField<Access, H> + ?Sized, V>(
        field: &F,
        class: &'static NodeClass,
        index: usize,
        visitor: &mut V,
    ) where
        H: VisitField<V, How>,
    {
        field.for_each_handle(|handle| handle.visit(class, index, visitor));
    }
}
