//! The traits by which users walk handles, and lend those of a type of their own.

use core::any::Any;
use core::convert::Infallible;

use super::borrower;
use super::lend::{HasDistinctHandle, Lend, Rewritable};
use super::role::{Role, Trail};

/// A node or a part whose handles of type `H` can all be visited, in the order of its fields.
///
/// The attribute's `handles = [..]` implements this for each type that it lists, and for those of
/// `inputs` and `successors`. The closure's annotation picks the type. The walk allocates nothing.
///
/// ```
/// use nodeinfo::prelude::*;
/// use nodeinfo::{Handles, Role};
///
/// struct Value(u32);
/// struct Type(u32);
///
/// #[node_info(inputs = Value, handles = [Type])]
/// struct Cast {
///     #[node_info(output)]
///     result: Value,
///     operand: Value,
///     to: Type,
/// }
///
/// let cast = Cast { result: Value(2), operand: Value(1), to: Type(7) };
/// let (mut values, mut types) = (Vec::new(), Vec::new());
/// cast.for_each_handle(|value: &Value, role| values.push((value.0, role)));
/// cast.for_each_handle(|ty: &Type, _| types.push(ty));
/// assert_eq!((values, types[0].0), (vec![(2, Role::Output), (1, Role::Input)], 7));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no handles of type `{H}`",
    note = "list `{H}` in the type's `#[node_info(handles = [..])]`"
)]
pub trait Handles<H>: Lend {
    /// Calls `visit` on each handle, until it gives an error.
    ///
    /// # Errors
    ///
    /// The first that `visit` gives.
    fn try_for_each_handle<'a, E>(
        &'a self,
        visit: impl FnMut(&'a H, Role) -> Result<(), E>,
    ) -> Result<(), E>
    where
        H: 'a;

    /// Calls `visit` on each handle. It may keep the borrows, which last as long as that of `self`.
    #[inline(always)]
    fn for_each_handle<'a>(&'a self, mut visit: impl FnMut(&'a H, Role))
    where
        H: 'a,
    {
        let Ok(()) = self.try_for_each_handle::<Infallible>(|handle, role| {
            visit(handle, role);
            Ok(())
        });
    }
}

#[diagnostic::do_not_recommend]
impl<H: 'static, N: Lend + HasDistinctHandle<H> + ?Sized> Handles<H> for N {
    #[inline(always)]
    fn try_for_each_handle<'a, E>(
        &'a self,
        mut visit: impl FnMut(&'a H, Role) -> Result<(), E>,
    ) -> Result<(), E>
    where
        H: 'a,
    {
        let mut reader = borrower::reader(|handle, role, _| visit(handle, role));
        self.__lend(&mut reader, Trail::START);
        reader.outcome
    }
}

/// A node or a part whose [`Handles`] can be rewritten: one that holds none behind a shared pointer.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no handles of type `{H}` that can be rewritten",
    note = "list `{H}` in the type's `#[node_info(handles = [..])]`, and hold no handle behind a shared pointer"
)]
pub trait HandlesMut<H>: Handles<H> {
    /// Calls `visit` on each handle, until it gives an error.
    ///
    /// # Errors
    ///
    /// The first that `visit` gives.
    fn try_for_each_handle_mut<'a, E>(
        &'a mut self,
        visit: impl FnMut(&'a mut H, Role) -> Result<(), E>,
    ) -> Result<(), E>
    where
        H: 'a;

    /// Calls `visit` on each handle, results included.
    #[inline(always)]
    fn for_each_handle_mut<'a>(&'a mut self, mut visit: impl FnMut(&'a mut H, Role))
    where
        H: 'a,
    {
        let Ok(()) = self.try_for_each_handle_mut::<Infallible>(|handle, role| {
            visit(handle, role);
            Ok(())
        });
    }
}

#[diagnostic::do_not_recommend]
impl<H: 'static, N: Rewritable + HasDistinctHandle<H> + ?Sized> HandlesMut<H> for N {
    #[inline(always)]
    fn try_for_each_handle_mut<'a, E>(
        &'a mut self,
        mut visit: impl FnMut(&'a mut H, Role) -> Result<(), E>,
    ) -> Result<(), E>
    where
        H: 'a,
    {
        let mut writer = borrower::writer(|handle, role, _| visit(handle, role));
        self.__lend_mut(&mut writer, Trail::START);
        writer.outcome
    }
}

/// A type of your own that holds handles, where the attribute cannot walk it, as with a map.
///
/// A node or part that has [`handles`](Handles) may hold such a type, and needs no
/// [`Edges`](crate::Edges) for it. Lend every handle, of whatever type, and the walk picks out the
/// ones that it is after. Each gets the role that it would have in a field of the holder. Mark the
/// field `input` or `successor` if those two roles have one type.
///
/// ```
/// use std::any::Any;
/// use std::collections::BTreeMap;
///
/// use nodeinfo::prelude::*;
/// use nodeinfo::{InputsExt, LendHandles};
///
/// struct Value(u32);
/// struct Named(BTreeMap<String, Value>);
///
/// impl LendHandles for Named {
///     fn lend_handles<'a>(&'a self, mut lend: impl FnMut(&'a dyn Any)) {
///         self.0.values().for_each(|value| lend(value));
///     }
///
///     fn lend_handles_mut<'a>(&'a mut self, mut lend: impl FnMut(&'a mut dyn Any)) {
///         self.0.values_mut().for_each(|value| lend(value));
///     }
/// }
///
/// #[node_info(inputs = Value, handles = [])]
/// struct Record(Named);
///
/// assert_eq!(Record(Named([("x".into(), Value(1))].into())).input_count(), 1);
/// ```
pub trait LendHandles {
    /// Calls `lend` on each handle. The walk does not look inside what is lent, so lend the items of
    /// a `Vec` and not the `Vec`, and the handles of a part and not just the part.
    fn lend_handles<'a>(&'a self, lend: impl FnMut(&'a dyn Any));

    /// Calls `lend` on the same handles, in the same order.
    fn lend_handles_mut<'a>(&'a mut self, lend: impl FnMut(&'a mut dyn Any));
}
