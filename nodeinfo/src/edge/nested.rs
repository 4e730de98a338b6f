//! Edges inside parts and other nodes, for a type whose fields are all accounted for.
//!
//! The macro goes through containers and tuples by their syntax. At each type that it does not
//! know, a *leaf*, it calls a method from here. The impl of `Walk` is bounded only by the handles,
//! and a leaf is walked by a reader or writer of its own. A bound for each leaf would be circular
//! where parts and nodes hold each other.
//!
//! Whether a leaf can be rewritten is therefore no bound either. Method lookup finds it out, and
//! rewriting one that cannot be is an error when that walk is compiled.

#![expect(clippy::unused_self, reason = "method lookup is the point")]

use core::marker::PhantomData;
use core::ops::Deref;

use super::access::{Read, ThroughEdges, ThroughIterator, Write};
use super::lists::{Edges, EdgesMut};
use super::visit::VisitField;
use super::walk::{self, InputRole, Reader, SuccessorRole, Walk, Writer};
use crate::class::NodeClass;

/// Stands for the handle of a role that a type does not declare. Only a leaf with no edges in that
/// role fits it.
pub enum Undeclared {}

/// The access to a part or node, in role `R`.
pub struct ThroughWalk<R>(PhantomData<R>);

impl<R, H, L: for<'a> Walk<Reader<'a, R, H>> + ?Sized> Read<L, H> for ThroughWalk<R> {
    #[inline(always)]
    fn read(leaf: &L, mut visit: impl FnMut(&H)) {
        walk::read::<R, H, L>(leaf, |handle, _| visit(handle));
    }
}

impl<R, H, L: for<'a> Walk<Writer<'a, R, H>> + ?Sized> Write<L, H> for ThroughWalk<R> {
    #[inline(always)]
    fn write(leaf: &mut L, mut visit: impl FnMut(&mut H)) {
        walk::write::<R, H, L>(leaf, |handle, _| visit(handle));
    }
}

/// The leaf of an unmarked field, whose inputs must be `I` and whose successors `S`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not accounted for, and may hide edges",
    label = "not a handle, a part, a node or data of this type",
    note = "if it holds edges, give it `#[node_info(part, inputs = ..)]`; this type must declare the same handles, in the same roles",
    note = "if it holds none, list it in this type's `data = [..]`, or mark the field `#[node_info(skip)]`",
    note = "spell an alias out, mark a collection `each`, and mark a type that implements `Edges` `input` or `successor`"
)]
pub trait Accounted<I, S> {
    /// Visits each input.
    fn inputs(&self, visit: impl FnMut(&I));

    /// Visits each successor.
    fn successors(&self, visit: impl FnMut(&S));
}

#[diagnostic::do_not_recommend]
impl<L: ?Sized, I, S> Accounted<I, S> for L
where
    L: for<'a> Walk<Reader<'a, InputRole, I>> + for<'a> Walk<Reader<'a, SuccessorRole, S>>,
{
    #[inline(always)]
    fn inputs(&self, visit: impl FnMut(&I)) {
        ThroughWalk::<InputRole>::read(self, visit);
    }

    #[inline(always)]
    fn successors(&self, visit: impl FnMut(&S)) {
        ThroughWalk::<SuccessorRole>::read(self, visit);
    }
}

/// Reads the leaves of unmarked fields. Both methods have one bound, so that rustc reports a leaf
/// once.
pub struct Unmarked<I, S, How>(PhantomData<(I, S, How)>);

impl<I, S, How> Unmarked<I, S, How> {
    /// As [`VisitField::visit`], for inputs.
    #[inline(always)]
    pub fn inputs<L: Accounted<I, S> + ?Sized, V>(
        leaf: &L,
        class: &'static NodeClass,
        index: usize,
        visitor: &mut V,
    ) where
        I: VisitField<V, How>,
    {
        if I::IS_READ {
            leaf.inputs(|handle| handle.visit(class, index, visitor));
        }
    }

    /// The same for successors.
    #[inline(always)]
    pub fn successors<L: Accounted<I, S> + ?Sized, V>(
        leaf: &L,
        class: &'static NodeClass,
        index: usize,
        visitor: &mut V,
    ) where
        S: VisitField<V, How>,
    {
        if S::IS_READ {
            leaf.successors(|handle| handle.visit(class, index, visitor));
        }
    }
}

/// The leaf of a marked field that does not implement `Edges`.
#[diagnostic::on_unimplemented(
    message = "this field is marked as an edge, but `{Self}` holds no known handles `{H}`",
    label = "neither `Edges<{H}>`, nor a part or a node with such handles",
    note = "give it `#[node_info(part, inputs = ..)]`, or implement `Edges<{H}>`; mark a collection `each`",
    note = "if it holds no edges, list it in this type's `data = [..]`, or mark the field `skip`"
)]
pub trait HoldsHandles<R, H> {
    /// Visits each.
    fn handles(&self, visit: impl FnMut(&H));
}

#[diagnostic::do_not_recommend]
impl<R, H, L: for<'a> Walk<Reader<'a, R, H>> + ?Sized> HoldsHandles<R, H> for L {
    #[inline(always)]
    fn handles(&self, visit: impl FnMut(&H)) {
        ThroughWalk::<R>::read(self, visit);
    }
}

/// Declares the types that method lookup tries in turn, each of which derefs to the next.
macro_rules! lookup_order {
    ($(#[$doc:meta])* $name:ident $(=> $next:ident)?) => {
        $(#[$doc])*
        pub struct $name<L: ?Sized, R, H, How>(lookup_order!(@inner $($next)?));

        impl<L: ?Sized, R, H, How> $name<L, R, H, How> {
            /// The one value.
            pub const LOOKUP: Self = Self(lookup_order!(@value $($next)?));
        }

        $(impl<L: ?Sized, R, H, How> Deref for $name<L, R, H, How> {
            type Target = $next<L, R, H, How>;

            #[inline(always)]
            fn deref(&self) -> &Self::Target {
                &self.0
            }
        })?
    };
    (@inner $next:ident) => { $next<L, R, H, How> };
    (@inner) => { PhantomData<(R, H, How, L)> };
    (@value $next:ident) => { $next::LOOKUP };
    (@value) => { PhantomData };
}

lookup_order! {
    /// Has its methods where the leaf `L` implements `Edges<H>`.
    ByEdges => ByWalk
}

lookup_order! {
    /// Has its methods where the leaf is a part or a node, or a collection to iterate.
    ByWalk => ReadOnly
}

lookup_order! {
    /// Has the methods for what cannot be rewritten.
    ReadOnly
}

macro_rules! rewrite {
    ($owner:ident, $access:ty, $($bound:tt)*) => {
        impl<L: $($bound)* + ?Sized, R, H, How> $owner<L, R, H, How> {
            /// As [`VisitField::visit_mut`].
            #[inline(always)]
            pub fn __rewrite<V>(&self, leaf: &mut L, class: &'static NodeClass, index: usize, visitor: &mut V)
            where
                H: VisitField<V, How>,
            {
                if H::IS_WRITTEN {
                    <$access>::write(leaf, |handle: &mut H| handle.visit_mut(class, index, visitor));
                }
            }
        }
    };
}

rewrite!(ByEdges, ThroughEdges, EdgesMut<H>);
rewrite!(ByWalk, ThroughWalk<R>, for<'a> Walk<Writer<'a, R, H>>);

impl<L: Edges<H> + ?Sized, R, H, How> ByEdges<L, R, H, How> {
    /// As [`VisitField::visit`].
    #[inline(always)]
    pub fn read_handles<V>(
        &self,
        leaf: &L,
        class: &'static NodeClass,
        index: usize,
        visitor: &mut V,
    ) where
        H: VisitField<V, How>,
    {
        if H::IS_READ {
            leaf.for_each_edge(|handle| handle.visit(class, index, visitor));
        }
    }
}

impl<L: ?Sized, R, H, How> ByWalk<L, R, H, How> {
    /// As [`VisitField::visit`].
    #[inline(always)]
    pub fn read_handles<V>(
        &self,
        leaf: &L,
        class: &'static NodeClass,
        index: usize,
        visitor: &mut V,
    ) where
        L: HoldsHandles<R, H>,
        H: VisitField<V, How>,
    {
        if H::IS_READ {
            leaf.handles(|handle| handle.visit(class, index, visitor));
        }
    }
}

/// In these two impls `L` is a collection that is marked `each`, and `Item` stands in place of a
/// role.
impl<L: ?Sized, Item, H, How> ByWalk<L, Item, H, How>
where
    ThroughIterator: Write<L, Item>,
{
    /// Lets `visit` rewrite each item.
    #[inline(always)]
    pub fn __rewrite_each<V>(
        &self,
        items: &mut L,
        visitor: &mut V,
        mut visit: impl FnMut(&mut Item, &mut V),
    ) {
        ThroughIterator::write(items, |item| visit(item, visitor));
    }
}

impl<L: ?Sized, Item, H, How> ReadOnly<L, Item, H, How> {
    /// Fails the build if the visitor would rewrite the items.
    #[inline(always)]
    pub fn __rewrite_each<V>(&self, _: &mut L, _: &mut V, _: impl FnMut(&mut Item, &mut V))
    where
        H: VisitField<V, How>,
    {
        const { assert!(!H::IS_WRITTEN, "{}", CANNOT_REWRITE) };
    }

    /// Fails the build if the visitor would rewrite the leaf.
    #[inline(always)]
    pub fn __rewrite<V>(&self, _: &mut L, _: &'static NodeClass, _: usize, _: &mut V)
    where
        H: VisitField<V, How>,
    {
        const { assert!(!H::IS_WRITTEN, "{}", CANNOT_REWRITE) };
    }
}

const CANNOT_REWRITE: &str = "these edges cannot be rewritten: a part, node or collection in this type \
                              holds some behind a shared pointer, or has no `EdgesMut` or `iter_mut`";

/// A field that is marked `each`, with items of that type.
#[diagnostic::on_unimplemented(
    message = "this field is marked `each`, but `&{Self}` does not iterate over `&{Item}`",
    label = "not a collection of `{Item}`",
    note = "the items are taken to be of the collection's type argument; for a map, implement `Edges` on a type of your own"
)]
pub trait Collection<Item> {
    /// Visits each item.
    fn for_each_item(&self, visit: impl FnMut(&Item));
}

#[diagnostic::do_not_recommend]
impl<F: ?Sized, Item> Collection<Item> for F
where
    ThroughIterator: Read<F, Item>,
{
    #[inline(always)]
    fn for_each_item(&self, visit: impl FnMut(&Item)) {
        ThroughIterator::read(self, visit);
    }
}

/// Reads the items of collections.
pub struct Items<Item>(PhantomData<Item>);

impl<Item> Items<Item> {
    /// Visits each item.
    #[inline(always)]
    pub fn read<F: Collection<Item> + ?Sized>(items: &F, visit: impl FnMut(&Item)) {
        items.for_each_item(visit);
    }
}

/// Holds if a field's type is the one in `data` that is written like it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not the `{Listed}` that `data` lists",
    label = "another type of that name",
    note = "write more of the listed type's path, to tell the two apart"
)]
pub trait SameData<Listed: ?Sized> {}

#[diagnostic::do_not_recommend]
impl<T: ?Sized> SameData<T> for T {}

/// The check of a type that is taken for data, though it is not written just as in the list.
pub struct Data<Listed: ?Sized>(PhantomData<Listed>);

impl<Listed: ?Sized> Data<Listed> {
    /// Compiles only if the two are one type.
    #[inline(always)]
    pub fn is<T: SameData<Listed> + ?Sized>() {}
}
