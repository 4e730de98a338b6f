//! Types whose handles are reached by the user's own code.

use core::marker::PhantomData;

use super::visitors::Visit;
use super::{FieldPath, Role};
use crate::class::field::Field;

/// A type of your own that holds handles of type `H` where the attribute cannot see them, as in a
/// pool or in packed bits.
///
/// Give the type `#[node_info(container, ..)]` with the handles that it holds, and implement this
/// trait for each of them. Nodes then walk into it as they do into a part. To have the handles
/// rewritten too, write `container_mut` and implement [`ContainerMut`] as well.
///
/// ```
/// use nodeinfo::prelude::*;
/// use nodeinfo::{Container, ContainerMut};
///
/// #[derive(Clone, Debug, PartialEq)]
/// struct Value(u8);
///
/// /// Two values in one word.
/// #[node_info(container_mut, inputs = Value)]
/// struct Packed(u16);
///
/// impl Container<'_, Value> for Packed {
///     type Item = Value;
///
///     fn visit_handles(&self, visit: impl FnMut(Value)) {
///         self.0.to_le_bytes().into_iter().map(Value).for_each(visit);
///     }
/// }
///
/// impl ContainerMut<'_, Value> for Packed {
///     fn rewrite_handles(&mut self, mut rewrite: impl FnMut(Value) -> Value) {
///         self.0 = u16::from_le_bytes(self.0.to_le_bytes().map(|byte| rewrite(Value(byte)).0));
///     }
/// }
///
/// #[node_info(inputs = Value)]
/// struct Select(Value, Packed);
///
/// let mut select = Select(Value(1), Packed(0x0302));
/// assert_eq!(select.set_input(2, Value(9)), Some(Value(3)));
/// assert_eq!(select.1.0, 0x0902);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is a `container`, but does not say how to visit its handles of type `{H}`",
    note = "implement `nodeinfo::Container<'_, {H}>` for it"
)]
pub trait Container<'a, H> {
    /// `&'a H` if the handles are stored, or `H` if they are computed. A computed handle cannot be
    /// lent, so a node that holds one has its walks over edges, and no [`Handles`](crate::Handles).
    type Item: Item<'a, H>;

    /// Calls `visit` on each handle, in order.
    fn visit_handles(&'a self, visit: impl FnMut(Self::Item));
}

/// A [`Container`] whose handles can be rewritten.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is a `container_mut`, but does not say how to rewrite its handles of type `{H}`",
    note = "implement `nodeinfo::ContainerMut<'_, {H}>` for it, or write `container`"
)]
pub trait ContainerMut<'a, H>: Container<'a, H> {
    /// Calls `rewrite` on the same handles, in the same order.
    ///
    /// For stored handles it is an `impl FnMut(&'a mut H)`. For computed ones it is an
    /// `impl FnMut(H) -> H`, which gives the handle to store.
    fn rewrite_handles(
        &'a mut self,
        rewrite: impl FnMut(<Self::Item as Item<'a, H>>::Old) -> <Self::Item as Item<'a, H>>::New,
    );
}

/// The role of a handle, and the field of the node that it is in.
type Place = (Role, Option<Field>);

/// How a container gives out a handle.
#[diagnostic::on_unimplemented(
    message = "a container of `{H}` cannot give out a `{Self}`",
    label = "expected `&{H}` or `{H}`",
    note = "visit each handle on its own"
)]
pub trait Item<'a, H> {
    /// What a rewrite takes.
    type Old;
    /// What it gives back.
    type New;

    /// Shows the visitor the handle.
    fn show<Slot>(self, visitor: &mut impl Visit<'a, Slot, H>, place: Place) -> bool;

    /// Lets the visitor rewrite the handle, unless it has stopped.
    fn rewrite<Slot>(
        old: Self::Old,
        visitor: &mut impl Visit<'a, Slot, H>,
        place: Place,
        has_stopped: &mut bool,
    ) -> Self::New;
}

#[diagnostic::do_not_recommend]
impl<'a, H> Item<'a, H> for &'a H {
    type Old = &'a mut H;
    type New = ();

    #[inline(always)]
    fn show<Slot>(self, visitor: &mut impl Visit<'a, Slot, H>, (role, field): Place) -> bool {
        visitor.visit(self, role, field)
    }

    #[inline(always)]
    fn rewrite<Slot>(
        handle: &'a mut H,
        visitor: &mut impl Visit<'a, Slot, H>,
        (role, field): Place,
        has_stopped: &mut bool,
    ) {
        *has_stopped = *has_stopped || visitor.visit_mut(handle, role, field);
    }
}

#[diagnostic::do_not_recommend]
impl<'a, H> Item<'a, H> for H {
    type Old = H;
    type New = H;

    #[inline(always)]
    fn show<Slot>(self, visitor: &mut impl Visit<'a, Slot, H>, (_, field): Place) -> bool {
        visitor.visit_computed(&self, field)
    }

    #[inline(always)]
    fn rewrite<Slot>(
        mut handle: H,
        visitor: &mut impl Visit<'a, Slot, H>,
        (_, field): Place,
        has_stopped: &mut bool,
    ) -> H {
        *has_stopped = *has_stopped || visitor.visit_computed_mut(&mut handle, field);
        handle
    }
}

/// The route to a container's handles of type `H`.
pub struct ByHand<Slot, H>(PhantomData<(Slot, H)>);

impl<Slot, H> ByHand<Slot, H> {
    /// Whether the visitor is after these handles, which have that role of their own.
    #[inline(always)]
    pub fn is_wanted<'a, V: Visit<'a, Slot, H>>(own: Role, path: FieldPath<impl Sized>) -> bool {
        V::wants(path.role(own))
    }

    /// As `Route::walk`, for a visitor that wants them.
    #[inline(always)]
    pub fn walk<'a, C: Container<'a, H>, V: Visit<'a, Slot, H>>(
        own: Role,
        container: &'a C,
        visitor: &mut V,
        path: FieldPath<impl Sized>,
    ) -> bool {
        let (place, mut has_stopped) = ((path.role(own), path.field), false);
        container.visit_handles(|item| has_stopped = has_stopped || item.show(visitor, place));
        has_stopped
    }

    /// As `Route::walk_mut`.
    #[inline(always)]
    pub fn walk_mut<'a, C: ContainerMut<'a, H>, V: Visit<'a, Slot, H>>(
        own: Role,
        container: &'a mut C,
        visitor: &mut V,
        path: FieldPath<impl Sized>,
    ) -> bool {
        let (place, mut has_stopped) = ((path.role(own), path.field), false);
        container.rewrite_handles(|old| C::Item::rewrite(old, visitor, place, &mut has_stopped));
        has_stopped
    }
}
