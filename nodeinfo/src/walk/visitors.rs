//! The two visitors: one for the edges of a role, and one for every handle of a type.
//!
//! The first is typed, so its handles may borrow, and rustc infers them. The second is offered
//! values of every type, and picks out its own by a comparison that the optimizer folds away.

use core::any::{Any, TypeId};
use core::convert::identity;
use core::marker::PhantomData;

use super::Role;
use crate::class::field::Field;
use crate::node::NodeInfo;

/// The slot of a type's `inputs`.
pub enum InputSlot {}

/// The slot of a type's `successors`.
pub enum SuccessorSlot {}

/// The slot of a value that is no edge of the node, and is only found by its type.
pub enum OtherSlot {}

/// A slot that holds edges.
pub trait EdgeSlot {
    /// Whether a handle in this slot is still an edge when it has that role.
    fn is_edge(role: Role) -> bool;
}

impl EdgeSlot for InputSlot {
    #[inline(always)]
    fn is_edge(role: Role) -> bool {
        role.is_input()
    }
}

impl EdgeSlot for SuccessorSlot {
    #[inline(always)]
    fn is_edge(role: Role) -> bool {
        matches!(role, Role::Successor)
    }
}

/// What every visitor does with a value that is no edge.
pub trait Visitor<'a> {
    /// Whether it is after values of that type.
    #[inline(always)]
    fn is_after<T: ?Sized + 'static>() -> bool {
        false
    }

    /// Shows it a value of that type.
    #[inline(always)]
    fn offer<T: ?Sized + 'static>(&mut self, _: &'a T, _: Role) -> bool {
        false
    }

    /// Lets it rewrite one.
    #[inline(always)]
    fn offer_mut<T: ?Sized + 'static>(&mut self, _: &'a mut T, _: Role) -> bool {
        false
    }

    /// Shows it a node in a region.
    #[inline(always)]
    fn nested<N: NodeInfo + ?Sized>(&mut self, _: &'a N) {}

    /// Lets it rewrite one.
    #[inline(always)]
    fn nested_mut<N: NodeInfo + ?Sized>(&mut self, _: &'a mut N) {}
}

/// A visitor of a node that has handles of type `H` in that slot.
#[diagnostic::on_unimplemented(
    message = "this field holds edges of type `{H}`, which the type that it is in does not declare",
    label = "holds edges of type `{H}`",
    note = "add `inputs = {H}` or `successors = {H}` to the type, as the part or node in this field has"
)]
pub trait Visit<'a, Slot, H: ?Sized>: Visitor<'a> {
    /// Whether it is after such a handle in that role. No other method is called unless it is.
    #[inline(always)]
    fn wants(_: Role) -> bool {
        false
    }

    /// Shows it a handle that is stored in the node.
    #[inline(always)]
    fn visit(&mut self, handle: &'a H, _: Role, field: Option<Field>) -> bool {
        self.visit_computed(handle, field)
    }

    /// Lets it rewrite one.
    #[inline(always)]
    fn visit_mut(&mut self, handle: &'a mut H, _: Role, field: Option<Field>) -> bool {
        self.visit_computed_mut(handle, field)
    }

    /// Shows it a handle that it cannot keep.
    #[inline(always)]
    fn visit_computed(&mut self, _: &H, _: Option<Field>) -> bool {
        false
    }

    /// Lets it rewrite one.
    #[inline(always)]
    fn visit_computed_mut(&mut self, _: &mut H, _: Option<Field>) -> bool {
        false
    }
}

/// Implements `Visit` by offering each handle, whatever its type.
macro_rules! visit_by_type {
    ($([$($parameters:tt)*] $slot:ty: $visitor:ty;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<'a, T: ?Sized + 'static, $($parameters)*> Visit<'a, $slot, T> for $visitor {
            #[inline(always)]
            fn wants(_: Role) -> bool {
                Self::is_after::<T>()
            }

            #[inline(always)]
            fn visit(&mut self, handle: &'a T, role: Role, _: Option<Field>) -> bool {
                self.offer(handle, role)
            }

            #[inline(always)]
            fn visit_mut(&mut self, handle: &'a mut T, role: Role, _: Option<Field>) -> bool {
                self.offer_mut(handle, role)
            }
        }
    )*};
}

visit_by_type! {
    [V: Visitor<'a>] OtherSlot: V;
    [Slot: EdgeSlot, H: 'static] Slot: HandleReader<'a, '_, H>;
    [Slot: EdgeSlot, H: 'static] Slot: HandleWriter<'a, '_, H>;
}

/// Declares the two visitors, which either read or write.
macro_rules! visitors {
    ($edges:ident::$visit:ident, $handles:ident::$offer:ident $(, $mut:tt)?) => {
        /// Visits the edges in one slot.
        pub struct $edges<'f, Slot, H>(
            pub(crate) &'f mut dyn FnMut(&$($mut)? H, Field) -> bool,
            pub(crate) PhantomData<Slot>,
        );

        impl<Slot, H> Visitor<'_> for $edges<'_, Slot, H> {}

        #[diagnostic::do_not_recommend]
        impl<Slot: EdgeSlot, H> Visit<'_, Slot, H> for $edges<'_, Slot, H> {
            #[inline(always)]
            fn wants(role: Role) -> bool {
                Slot::is_edge(role)
            }

            #[inline(always)]
            fn $visit(&mut self, handle: &$($mut)? H, field: Option<Field>) -> bool {
                // Every route to an edge starts at a field, so there is always one.
                field.is_some_and(|field| (self.0)(handle, field))
            }
        }

        #[diagnostic::do_not_recommend]
        impl<H, T: ?Sized> Visit<'_, SuccessorSlot, T> for $edges<'_, InputSlot, H> {}
        #[diagnostic::do_not_recommend]
        impl<H, T: ?Sized> Visit<'_, InputSlot, T> for $edges<'_, SuccessorSlot, H> {}

        /// Visits every handle of one type, and may keep the borrows.
        pub struct $handles<'a, 'f, H: 'static>(
            pub(crate) &'f mut dyn FnMut(&'a $($mut)? H, Role) -> bool,
        );

        impl<'a, H> Visitor<'a> for $handles<'a, '_, H> {
            #[inline(always)]
            fn is_after<T: ?Sized + 'static>() -> bool {
                TypeId::of::<T>() == TypeId::of::<H>()
            }

            #[inline(always)]
            fn $offer<T: ?Sized + 'static>(&mut self, value: &'a $($mut)? T, role: Role) -> bool {
                // An unsized value cannot be a `dyn Any`, but a function that takes it can.
                let same: &dyn Any = &((|handle| identity(handle)) as fn(&$($mut)? H) -> &$($mut)? H);
                let cast = same.downcast_ref::<fn(&$($mut)? T) -> &$($mut)? H>();
                cast.is_some_and(|cast| (self.0)(cast(value), role))
            }
        }
    };
}

visitors!(EdgeReader::visit_computed, HandleReader::offer);
visitors!(EdgeWriter::visit_computed_mut, HandleWriter::offer_mut, mut);
