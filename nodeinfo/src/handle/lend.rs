//! What the macro implements for a type that has `handles`.

#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
use alloc::sync::Arc;
#[cfg(feature = "alloc")]
use alloc::{boxed::Box, rc::Rc};

use super::borrower::{Borrower, BorrowerMut};
use super::role::Trail;

/// A type that offers each value in its fields.
pub trait Lend {
    /// Offers them to read.
    fn __lend<'a>(&'a self, borrower: &mut impl Borrower<'a>, trail: Trail);

    /// Offers them to rewrite. A type that only borrows its handles leaves this out.
    #[inline]
    fn __lend_mut<'a>(&'a mut self, borrower: &mut impl BorrowerMut<'a>, _: Trail) {
        cannot_rewrite(borrower);
    }
}

/// A type that is not seen to borrow any of its handles.
///
/// A bound for each part would be circular where parts hold each other. So one that is behind a
/// pointer is found out only when the walk is compiled.
pub trait Rewritable: Lend {}

/// Fails the build, if a call of it is compiled.
pub(super) fn cannot_rewrite<B>(_: &mut B) {
    const {
        assert!(
            size_of::<B>() == usize::MAX,
            "these handles cannot be rewritten: a part, node or collection in this type holds some \
             behind a shared pointer, or has no `iter_mut`"
        );
    }
}

/// Stands for data in a set, which a walk that rewrites cannot reach.
///
/// # Panics
///
/// If the walk is after that type. Types cannot be compared while the program compiles.
#[inline(always)]
#[track_caller]
pub fn check_not_wanted<'a, T: 'static>(borrower: &impl BorrowerMut<'a>) {
    assert!(
        !borrower.wants::<T>(),
        "`{}` cannot be rewritten here, since some are in a set",
        core::any::type_name::<T>()
    );
}

/// A type that names `H` in `handles`, `inputs` or `successors`. rustc quotes this trait where two
/// of those may be one type.
pub trait HasDistinctHandle<H: ?Sized> {}

macro_rules! pointer {
    ($pointer:ty $(, $is_unique:ident)?) => {
        #[diagnostic::do_not_recommend]
        impl<T: Lend + ?Sized> Lend for $pointer {
            #[inline(always)]
            fn __lend<'a>(&'a self, borrower: &mut impl Borrower<'a>, trail: Trail) {
                T::__lend(self, borrower, trail);
            }

            $(
                #[inline(always)]
                fn __lend_mut<'a>(&'a mut self, $is_unique: &mut impl BorrowerMut<'a>, trail: Trail) {
                    T::__lend_mut(self, $is_unique, trail);
                }
            )?
        }

        #[diagnostic::do_not_recommend]
        impl<H, T: HasDistinctHandle<H> + ?Sized> HasDistinctHandle<H> for $pointer {}
    };
}

pointer!(&T);
pointer!(&mut T, unique);
#[cfg(feature = "alloc")]
pointer!(Box<T>, unique);
#[cfg(feature = "alloc")]
pointer!(Rc<T>);
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
pointer!(Arc<T>);

impl<T: Rewritable + ?Sized> Rewritable for &mut T {}
#[cfg(feature = "alloc")]
impl<T: Rewritable + ?Sized> Rewritable for Box<T> {}
