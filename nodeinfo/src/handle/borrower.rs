//! Who takes the handles that a walk offers.

use core::any::{Any, TypeId};
use core::marker::PhantomData;

use super::role::{Role, Trail};
use crate::class::field::Field;

/// Gives each handle of type `H` to a closure, until that fails.
pub(super) struct Visitor<H, E, F> {
    visit: F,
    pub(super) outcome: Result<(), E>,
    handle: PhantomData<H>,
}

macro_rules! borrower {
    ($(#[$doc:meta])* $name:ident, $constructor:ident, $downcast:ident, $($mutable:tt)?) => {
        $(#[$doc])*
        pub trait $name<'a> {
            /// The type that it is after.
            type Handle: 'static;

            /// Whether it wants no more.
            fn is_done(&self) -> bool;

            /// Takes one handle, which has that role in its own type.
            fn take(&mut self, handle: &'a $($mutable)? Self::Handle, role: Role, trail: Trail);

            /// Whether it is after values of that type.
            #[inline(always)]
            fn wants<T: 'static + ?Sized>(&self) -> bool {
                TypeId::of::<T>() == TypeId::of::<Self::Handle>()
            }

            /// Takes the value, if it is of the type that it is after.
            #[inline(always)]
            fn offer<T: 'static>(&mut self, value: &'a $($mutable)? T, role: Role, trail: Trail) {
                self.offer_any(Some(value), role, trail);
            }

            /// The same for a value of any type, which is missing if that type is unsized.
            #[inline(always)]
            fn offer_any(&mut self, value: Option<&'a $($mutable)? dyn Any>, role: Role, trail: Trail) {
                if let Some(handle) = value.and_then(<dyn Any>::$downcast) {
                    self.take(handle, role, trail);
                }
            }
        }

        impl<'a, H: 'static, E, F> $name<'a> for Visitor<H, E, F>
        where
            F: FnMut(&'a $($mutable)? H, Role, Option<Field>) -> Result<(), E>,
        {
            type Handle = H;

            #[inline(always)]
            fn is_done(&self) -> bool {
                self.outcome.is_err()
            }

            #[inline(always)]
            fn take(&mut self, handle: &'a $($mutable)? H, role: Role, trail: Trail) {
                if self.outcome.is_ok() {
                    self.outcome = (self.visit)(handle, trail.role(role), trail.field);
                }
            }
        }

        #[inline(always)]
        pub(super) fn $constructor<'a, H: 'static, E, F>(visit: F) -> Visitor<H, E, F>
        where
            F: FnMut(&'a $($mutable)? H, Role, Option<Field>) -> Result<(), E>,
        {
            Visitor { visit, outcome: Ok(()), handle: PhantomData }
        }
    };
}

borrower! {
    /// Borrows the handles of one type, for as long as the node is borrowed.
    Borrower, reader, downcast_ref,
}

borrower! {
    /// The same, to rewrite them.
    BorrowerMut, writer, downcast_mut, mut
}
