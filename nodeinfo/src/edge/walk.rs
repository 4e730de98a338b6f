//! How one generated impl gives all four edge traits.
//!
//! A node implements `Walk<V>` for every visitor `V` that each of its edge fields is a `Slot` for.
//! The visitor's type says which role it is after, whether it writes, and what the handle is.

#![expect(missing_debug_implementations, reason = "type-level markers, and closures")]

use core::marker::PhantomData;

use crate::class::NodeClass;
use crate::class::field::Field;
use crate::edge::lists::{Edges, EdgesMut};

/// A node whose edges `V` can visit. A reader uses only the first method, a writer the second.
pub trait Walk<V> {
    /// Shows the visitor each edge.
    #[inline]
    fn __walk(&self, _: &mut V) {}

    /// Lets the visitor rewrite each edge.
    #[inline]
    fn __walk_mut(&mut self, _: &mut V) {}
}

/// [`Walk`], with a `Tag` as on [`Slot`].
pub trait TaggedWalk<V, Tag> {
    /// As on `Walk`.
    fn __walk(&self, visitor: &mut V);

    /// As on `Walk`.
    fn __walk_mut(&mut self, visitor: &mut V);
}

impl<N: Walk<V> + ?Sized, V, Tag> TaggedWalk<V, Tag> for N {
    #[inline(always)]
    fn __walk(&self, visitor: &mut V) {
        Walk::__walk(self, visitor);
    }

    #[inline(always)]
    fn __walk_mut(&mut self, visitor: &mut V) {
        Walk::__walk_mut(self, visitor);
    }
}

/// Reads the edges of role `R`.
pub struct Reader<'a, R, H>(&'a mut dyn FnMut(&H, Field), PhantomData<R>);

/// Rewrites the edges of role `R`.
pub struct Writer<'a, R, H>(&'a mut dyn FnMut(&mut H, Field), PhantomData<R>);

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

/// A visitor that can pass through a shared pointer.
pub trait Reading {}

impl<R, H> Reading for Reader<'_, R, H> {}

/// The role of data edges.
pub enum InputRole {}

/// The role of control-flow edges.
pub enum SuccessorRole {}

/// Picks one side of a field's mark, which is a pair: its way to inputs, and its way to successors.
pub trait Role<Mark> {
    /// That side.
    type Way;
}

impl<I, S> Role<(I, S)> for InputRole {
    type Way = I;
}

impl<I, S> Role<(I, S)> for SuccessorRole {
    type Way = S;
}

/// The way of a field that has no edges in this role. It fits any handle.
pub enum Absent {}

/// The way of a field that is `Edges`.
pub enum Direct {}

/// The way of a field marked `each`.
pub enum Each {}

/// The way of a handle itself. As a bound on a type, it fixes the handle to that type.
pub enum Exactly {}

/// The way of a field that is read through `FixedHandle`, so that only writing needs a bound. A
/// field that is no edge list is then one error where it is declared, and none where it is read.
pub struct WriteOnly<Way>(PhantomData<Way>);

/// The commonest mark, which is quicker to build under one name.
pub type Input = (Direct, Absent);

/// A way to read handles `H` from a field `F`.
pub trait Read<F: ?Sized, H> {
    /// Visits each handle.
    #[inline]
    fn read(_: &F, _: impl FnMut(&H)) {}
}

/// A way to rewrite handles `H` in a field `F`.
pub trait Write<F: ?Sized, H> {
    /// Visits each handle.
    #[inline]
    fn write(_: &mut F, _: impl FnMut(&mut H)) {}
}

impl<F: ?Sized, H> Read<F, H> for Absent {}
impl<F: ?Sized, H> Write<F, H> for Absent {}
impl<F: ?Sized, H, Way> Read<F, H> for WriteOnly<Way> {}
impl<H> Write<H, H> for Exactly {}

impl<H> Read<H, H> for Exactly {
    #[inline(always)]
    fn read(handle: &H, mut visit: impl FnMut(&H)) {
        visit(handle);
    }
}

impl<F: ?Sized, H, Way: Write<F, H>> Write<F, H> for WriteOnly<Way> {
    #[inline(always)]
    fn write(field: &mut F, visit: impl FnMut(&mut H)) {
        Way::write(field, visit);
    }
}

impl<F: Edges<H> + ?Sized, H> Read<F, H> for Direct {
    #[inline(always)]
    fn read(field: &F, visit: impl FnMut(&H)) {
        field.for_each_edge(visit);
    }
}

impl<F: EdgesMut<H> + ?Sized, H> Write<F, H> for Direct {
    #[inline(always)]
    fn write(field: &mut F, visit: impl FnMut(&mut H)) {
        field.for_each_edge_mut(visit);
    }
}

impl<F: ?Sized, E: Edges<H>, H> Read<F, H> for Each
where
    for<'a> &'a F: IntoIterator<Item = &'a E>,
{
    #[inline(always)]
    fn read(field: &F, mut visit: impl FnMut(&H)) {
        field.into_iter().for_each(|item| item.for_each_edge(&mut visit));
    }
}

impl<F: ?Sized, E: EdgesMut<H>, H> Write<F, H> for Each
where
    for<'a> &'a mut F: IntoIterator<Item = &'a mut E>,
{
    #[inline(always)]
    fn write(field: &mut F, mut visit: impl FnMut(&mut H)) {
        field.into_iter().for_each(|item| item.for_each_edge_mut(&mut visit));
    }
}

/// A field with that mark, which `V` can visit.
///
/// `Tag` parts bounds that would differ only in a lifetime, between which rustc cannot choose.
pub trait Slot<V, Mark, Tag = ()> {
    /// Shows the visitor each handle of the class's field at that index.
    #[inline]
    fn visit(&self, _: &'static NodeClass, _: usize, _: &mut V) {}

    /// Lets the visitor rewrite each.
    #[inline]
    fn visit_mut(&mut self, _: &'static NodeClass, _: usize, _: &mut V) {}
}

impl<F: ?Sized, R, H, Mark, Tag> Slot<Reader<'_, R, H>, Mark, Tag> for F
where
    R: Role<Mark, Way: Read<F, H>>,
{
    #[inline(always)]
    fn visit(&self, class: &'static NodeClass, index: usize, reader: &mut Reader<'_, R, H>) {
        let visit = &mut *reader.0;
        R::Way::read(self, move |handle| visit(handle, Field::new(class, index)));
    }
}

impl<F: ?Sized, R, H, Mark, Tag> Slot<Writer<'_, R, H>, Mark, Tag> for F
where
    R: Role<Mark, Way: Write<F, H>>,
{
    #[inline(always)]
    fn visit_mut(
        &mut self,
        class: &'static NodeClass,
        index: usize,
        writer: &mut Writer<'_, R, H>,
    ) {
        let visit = &mut *writer.0;
        R::Way::write(self, move |handle| visit(handle, Field::new(class, index)));
    }
}

/// A field that holds handles `H`, as `inputs = H` or `successors = H` expects.
#[diagnostic::on_unimplemented(
    message = "this field is taken for an edge, but `{Self}` is not `Edges<{H}>`",
    label = "not a known list of `{H}`",
    note = "mark it `#[node_info(each)]` if it is a collection to iterate, or `#[node_info(skip)]` if it is no edge",
    note = "a type of your own can implement `Edges<{H}>` instead"
)]
pub trait EdgeField<Way, H> {
    /// Visits each handle.
    fn for_each_handle(&self, visit: impl FnMut(&H));
}

#[diagnostic::do_not_recommend]
impl<F: ?Sized, Way: Read<F, H>, H> EdgeField<Way, H> for F {
    #[inline(always)]
    fn for_each_handle(&self, visit: impl FnMut(&H)) {
        Way::read(self, visit);
    }
}

/// Reads the edges of a type that names its handle `H`. `Mark` is that of the handle's own bound.
pub struct FixedHandle<H, Mark, Way>(PhantomData<(H, Mark, Way)>);

impl<H, Mark, Way> FixedHandle<H, Mark, Way> {
    /// As [`Slot::visit`].
    #[inline(always)]
    pub fn visit<F: EdgeField<Way, H> + ?Sized, V>(
        field: &F,
        class: &'static NodeClass,
        index: usize,
        visitor: &mut V,
    ) where
        H: Slot<V, Mark>,
    {
        field.for_each_handle(|handle| handle.visit(class, index, visitor));
    }
}
