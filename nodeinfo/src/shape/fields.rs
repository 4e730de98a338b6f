//! A walk through a tuple of fields, by routes that are given as types.

use core::marker::PhantomData;

use crate::class::NodeClass;
use crate::walk::FieldPath;
use crate::walk::routes::Route;
use crate::walk::visitors::{InputSlot, SuccessorSlot, Visit, Visitor};

/// A tuple of the types of some fields.
pub trait Fields {
    /// A reference to each.
    type Shared<'a>;
    /// The same, to write to.
    type Unique<'a>;
}

/// A tuple with a route for each of the fields `F`, which are of that class.
pub trait RouteList<'a, F: Fields, V, A> {
    /// Shows the visitor each handle.
    fn walk(_: F::Shared<'a>, _: &mut V, _: FieldPath<A>, _: &'static NodeClass) -> bool;

    /// Lets it rewrite each.
    fn walk_mut(_: F::Unique<'a>, _: &mut V, _: FieldPath<A>, _: &'static NodeClass) -> bool;
}

macro_rules! tuples {
    ([$($done:tt)*] $field:ident $route:ident $at:tt $($rest:tt)*) => {
        tuples!([$($done)*]);
        tuples!([$($done)* $field $route $at] $($rest)*);
    };
    ([$($field:ident $route:ident $at:tt)*]) => {
        impl<$($field: 'static),*> Fields for ($($field,)*) {
            type Shared<'a> = ($(&'a $field,)*);
            type Unique<'a> = ($(&'a mut $field,)*);
        }

        #[allow(unused, reason = "the last field has no other after it")]
        impl<'a, V, A, $($field: 'static, $route: Route<'a, $field, V, A> + Default),*>
            RouteList<'a, ($($field,)*), V, A> for ($($route,)*)
        {
            #[inline(always)]
            fn walk(fields: ($(&'a $field,)*), visitor: &mut V, path: FieldPath<A>, class: &'static NodeClass) -> bool {
                let mut index = 0;
                $(if $route::default().field(fields.$at, visitor, path, class, index) {
                    return true;
                }
                index += usize::from($route::IS_LISTED);)*
                false
            }

            #[inline(always)]
            fn walk_mut(fields: ($(&'a mut $field,)*), visitor: &mut V, path: FieldPath<A>, class: &'static NodeClass) -> bool {
                let mut index = 0;
                $(if $route::default().field_mut(fields.$at, visitor, path, class, index) {
                    return true;
                }
                index += usize::from($route::IS_LISTED);)*
                false
            }
        }
    };
}

tuples!([] T0 R0 0 T1 R1 1 T2 R2 2 T3 R3 3 T4 R4 4 T5 R5 5 T6 R6 6 T7 R7 7 T8 R8 8 T9 R9 9 T10 R10 10 T11 R11 11);

/// A visitor that takes the handles in that tuple, of one or none, in that slot.
pub trait Takes<'a, Slot, Handles>: Visitor<'a> {}

impl<'a, V: Visitor<'a>, Slot> Takes<'a, Slot, ()> for V {}
impl<'a, V: Visit<'a, Slot, H>, Slot, H> Takes<'a, Slot, (H,)> for V {}

/// A visitor that takes just the edges that a struct declares. It has no values, and serves to ask
/// whether a part has any others.
pub struct TakesOnly<Inputs, Successors>(PhantomData<(Inputs, Successors)>);

impl<Inputs, Successors> Visitor<'_> for TakesOnly<Inputs, Successors> {}
#[diagnostic::do_not_recommend]
impl<H, Successors> Visit<'_, InputSlot, H> for TakesOnly<(H,), Successors> {}
#[diagnostic::do_not_recommend]
impl<H, Inputs> Visit<'_, SuccessorSlot, H> for TakesOnly<Inputs, (H,)> {}
