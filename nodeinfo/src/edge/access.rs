//! The ways to get at the handles in a field. Each is a type with no values, that names the way.

use core::marker::PhantomData;

use super::lists::{Edges, EdgesMut};
use super::walk::{InputRole, SuccessorRole};

/// The field has no edges in this role, so it fits any handle.
pub enum NoEdges {}

/// The field implements `Edges`.
pub enum ThroughEdges {}

/// The field is marked `each`.
pub enum ThroughIterator {}

/// The value is a handle itself. As a bound on a type, this fixes the handle to that type.
pub enum AsHandle {}

/// The field is read through `FixedHandle`, so that only writing needs a bound. A field that is no
/// edge list is then one error where it is declared, and none where it is read.
pub struct WriteOnly<Access>(PhantomData<Access>);

/// The field has edges behind a shared reference. As a bound, it lets readers by and no writer.
pub enum Shared {}

/// The commonest pair, which is quicker to build under one name.
pub type PlainInput = (ThroughEdges, NoEdges);

/// Lets a role pick its own from a field's two accesses.
pub trait PickAccess<ToInputs, ToSuccessors> {
    /// The one for this role.
    type Access;
}

impl<I, S> PickAccess<I, S> for InputRole {
    type Access = I;
}

impl<I, S> PickAccess<I, S> for SuccessorRole {
    type Access = S;
}

/// An access that reads handles `H` from a field `F`.
pub trait Read<F: ?Sized, H> {
    /// False for the access to a field that has no edges in this role.
    const HAS_EDGES: bool = true;

    /// Visits each handle.
    #[inline]
    fn read(_: &F, _: impl FnMut(&H)) {}
}

/// An access that rewrites handles `H` in a field `F`.
pub trait Write<F: ?Sized, H> {
    /// False for the access to a field that has no edges in this role.
    const HAS_EDGES: bool = true;

    /// Visits each handle.
    #[inline]
    fn write(_: &mut F, _: impl FnMut(&mut H)) {}
}

impl<F: ?Sized, H> Read<F, H> for NoEdges {
    const HAS_EDGES: bool = false;
}

impl<F: ?Sized, H> Write<F, H> for NoEdges {
    const HAS_EDGES: bool = false;
}

impl<F: ?Sized, H> Read<F, H> for Shared {}
impl<F: ?Sized, H, Access> Read<F, H> for WriteOnly<Access> {}

impl<H> Read<H, H> for AsHandle {
    #[inline(always)]
    fn read(handle: &H, mut visit: impl FnMut(&H)) {
        visit(handle);
    }
}

impl<H> Write<H, H> for AsHandle {
    #[inline(always)]
    fn write(handle: &mut H, mut visit: impl FnMut(&mut H)) {
        visit(handle);
    }
}

impl<F: ?Sized, H, Access: Write<F, H>> Write<F, H> for WriteOnly<Access> {
    #[inline(always)]
    fn write(field: &mut F, visit: impl FnMut(&mut H)) {
        Access::write(field, visit);
    }
}

impl<F: Edges<H> + ?Sized, H> Read<F, H> for ThroughEdges {
    #[inline(always)]
    fn read(field: &F, visit: impl FnMut(&H)) {
        field.for_each_edge(visit);
    }
}

impl<F: EdgesMut<H> + ?Sized, H> Write<F, H> for ThroughEdges {
    #[inline(always)]
    fn write(field: &mut F, visit: impl FnMut(&mut H)) {
        field.for_each_edge_mut(visit);
    }
}

impl<F: ?Sized, E: Edges<H>, H> Read<F, H> for ThroughIterator
where
    for<'a> &'a F: IntoIterator<Item = &'a E>,
{
    #[inline(always)]
    fn read(field: &F, mut visit: impl FnMut(&H)) {
        field.into_iter().for_each(|item| item.for_each_edge(&mut visit));
    }
}

impl<F: ?Sized, E: EdgesMut<H>, H> Write<F, H> for ThroughIterator
where
    for<'a> &'a mut F: IntoIterator<Item = &'a mut E>,
{
    #[inline(always)]
    fn write(field: &mut F, mut visit: impl FnMut(&mut H)) {
        field.into_iter().for_each(|item| item.for_each_edge_mut(&mut visit));
    }
}
