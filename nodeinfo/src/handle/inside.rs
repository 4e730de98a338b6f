//! How the walk gets inside a type that the macro knows nothing of.
//!
//! Generated code asks method lookup once for each such type, and uses the answer at each field.

#![expect(clippy::unused_self, reason = "method lookup is the point")]

use core::any::{Any, TypeId};
use core::marker::PhantomData;
use core::ops::Deref;

use super::borrower::{Borrower, BorrowerMut};
use super::lend::Lend;
use super::role::{Role, Trail};
use super::traits::LendHandles;
use crate::edge::nested::{Accounted, HoldsHandles};
use crate::edge::walk::{InputRole, SuccessorRole};
use crate::node::NodeInfo;

/// A way into values of type `L`.
pub trait Inside<L>: Copy {
    /// Offers what the value holds.
    fn enter<'a>(self, value: &'a L, borrower: &mut impl Borrower<'a>, trail: Trail);

    /// The same, to rewrite.
    fn enter_mut<'a>(self, value: &'a mut L, borrower: &mut impl BorrowerMut<'a>, trail: Trail);

    /// Offers the value whole, or if that is not wanted, what it holds.
    #[inline(always)]
    fn lend<'a>(self, value: &'a L, borrower: &mut impl Borrower<'a>, trail: Trail)
    where
        L: 'static,
    {
        if borrower.wants::<L>() {
            borrower.offer(value, Role::Other, trail);
        } else {
            self.enter(value, borrower, trail);
        }
    }

    /// The same, to rewrite.
    #[inline(always)]
    fn lend_mut<'a>(self, value: &'a mut L, borrower: &mut impl BorrowerMut<'a>, trail: Trail)
    where
        L: 'static,
    {
        if borrower.wants::<L>() {
            borrower.offer(value, Role::Other, trail);
        } else {
            self.enter_mut(value, borrower, trail);
        }
    }
}

/// A field in which both roles count, with the holder's handles for them.
pub struct BothRoles<I, S>(PhantomData<(I, S)>);

/// A field that is marked `input` alone.
pub struct OnlyInputs<I>(PhantomData<I>);

/// A field that is marked `successor` alone.
pub struct OnlySuccessors<S>(PhantomData<S>);

/// A field whose roles need no check: an output, a parent or a transparent field.
pub enum AnyRoles {}

/// One of those four.
pub trait Roles {
    /// The role that a handle of that type has there.
    fn of(handle: TypeId) -> Role;
}

macro_rules! roles {
    ($($ty:ty { $($handle:ident => $role:ident),* } where { $($bound:tt)* })*) => {$(
        impl<$($handle: 'static),*> Roles for $ty {
            #[inline(always)]
            fn of(handle: TypeId) -> Role {
                match handle {
                    $(_ if handle == TypeId::of::<$handle>() => Role::$role,)*
                    _ => Role::Other,
                }
            }
        }

        #[diagnostic::do_not_recommend]
        impl<L: Lend + $($bound)*, $($handle),*> HasHandles<$ty> for L {}
    )*};
}

roles! {
    BothRoles<I, S> { I => Input, S => Successor } where { Accounted<I, S> }
    OnlyInputs<I> { I => Input } where { HoldsHandles<InputRole, I> }
    OnlySuccessors<S> { S => Successor } where { HoldsHandles<SuccessorRole, S> }
    AnyRoles {} where { Sized }
}

/// A part or a node that the walk can enter, whose edges are of its holder's types.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not accounted for, and may hide handles",
    label = "not a handle, data, or a part or node with `handles`",
    note = "if it is a handle, list it in this type's `handles = [..]`; if it holds none, list it in `data = [..]`",
    note = "a part or a node needs `handles = [..]` too, and any `inputs` or `successors` of its own must be this type's",
    note = "spell an alias out, mark a collection `each`, or implement `LendHandles` for a type of your own"
)]
pub trait HasHandles<R>: Lend {}

/// The same as a bound in generated code, so that rustc need not name a private path for the other.
pub trait Enterable<R>: HasHandles<R> {}

impl<R, L: HasHandles<R>> Enterable<R> for L {}

/// Has the methods for a type that is [`LendHandles`]. `R` is one of the [`Roles`].
pub struct ByHand<L, R>(IfNode<L, R>);

/// Has the method for a listed type that is a part or a node.
pub struct IfNode<L, R>(Lastly<L, R>);

/// Has the methods for any other.
pub struct Lastly<L, R>(PhantomData<(L, R)>);

impl<L, R> ByHand<L, R> {
    /// The one value.
    pub const LOOKUP: Self = Self(IfNode(Lastly(PhantomData)));
}

impl<L, R> Deref for ByHand<L, R> {
    type Target = IfNode<L, R>;

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<L, R> Deref for IfNode<L, R> {
    type Target = Lastly<L, R>;

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<L: LendHandles, R: Roles> ByHand<L, R> {
    /// For a type that is listed in `handles`.
    #[inline(always)]
    pub fn way_into_handle(&self) -> impl Inside<L> + use<L, R> {
        Lent(PhantomData::<fn(R)>)
    }

    /// For any other.
    #[inline(always)]
    pub fn way_into_part(&self) -> impl Inside<L> + use<L, R> {
        self.way_into_handle()
    }
}

impl<L: NodeInfo, R> IfNode<L, R> {
    /// For a type that is listed in `handles`.
    #[inline(always)]
    pub fn way_into_handle(&self) -> Generated<fn(R)> {
        Generated(PhantomData)
    }
}

impl<L, R> Lastly<L, R> {
    /// For a type that is listed in `handles`.
    #[inline(always)]
    pub fn way_into_handle(&self) -> impl Inside<L> + use<L, R> {
        Opaque
    }

    /// For any other.
    #[inline(always)]
    pub fn way_into_part(&self) -> Generated<fn(R)> {
        Generated(PhantomData)
    }
}

#[derive(Clone, Copy)]
struct Opaque;

impl<L> Inside<L> for Opaque {
    #[inline(always)]
    fn enter<'a>(self, _: &'a L, _: &mut impl Borrower<'a>, _: Trail) {}

    #[inline(always)]
    fn enter_mut<'a>(self, _: &'a mut L, _: &mut impl BorrowerMut<'a>, _: Trail) {}
}

/// The way into a part or a node.
#[derive(Clone, Copy)]
pub struct Generated<R>(PhantomData<R>);

impl<L: HasHandles<R>, R> Inside<L> for Generated<fn(R)> {
    #[inline(always)]
    fn enter<'a>(self, value: &'a L, borrower: &mut impl Borrower<'a>, trail: Trail) {
        if !borrower.is_done() {
            value.__lend(borrower, trail);
        }
    }

    #[inline(always)]
    fn enter_mut<'a>(self, value: &'a mut L, borrower: &mut impl BorrowerMut<'a>, trail: Trail) {
        if !borrower.is_done() {
            value.__lend_mut(borrower, trail);
        }
    }
}

#[derive(Clone, Copy)]
struct Lent<R>(PhantomData<R>);

impl<L: LendHandles, R: Roles> Inside<L> for Lent<fn(R)> {
    #[inline(always)]
    fn enter<'a>(self, value: &'a L, borrower: &mut impl Borrower<'a>, trail: Trail) {
        value.lend_handles(|any| {
            let role = R::of(<dyn Any>::type_id(any));
            borrower.offer_any(Some(any), role, trail);
        });
    }

    #[inline(always)]
    fn enter_mut<'a>(self, value: &'a mut L, borrower: &mut impl BorrowerMut<'a>, trail: Trail) {
        value.lend_handles_mut(|any| {
            let role = R::of(<dyn Any>::type_id(any));
            borrower.offer_any(Some(any), role, trail);
        });
    }
}
