//! The one walk over a node's handles, from which every `for_each_*` follows.
//!
//! For `struct Branch { condition: Option<Value>, then: Target }`, with `inputs = Value`, the macro
//! writes in short:
//!
//! ```text
//! impl<'a, V, A> Walk<'a, V, A> for Branch
//! where
//!     V: Visit<'a, A::Input, Value>,
//!     A::Entered<Target>: Unpin,
//! {
//!     fn __walk(&'a self, visitor: &mut V, path: FieldPath<A>) -> bool {
//!         Items(INPUT).field(&self.condition, visitor, path, &CLASS, 0)
//!             || Probe::<Target>::enter_part().field(&self.then, visitor, path, &CLASS, 1)
//!     }
//!     // `__walk_mut` is the same, with `field_mut`.
//! }
//! ```
//!
//! The macro sees only how a type is written, so it leaves every judgement to rustc:
//!
//! - A [route](routes) leads through a field's containers. It compiles only for the types that it
//!   was built for, so a user's own `Vec` is not taken for the standard one.
//! - A type that the macro does not know is entered, which compiles only if that type has a walk.
//!   The impl assumes no more of its [visitor](visitors) than that it takes the handles which the
//!   type declares, so a part with any other edges is an error too.
//! - What depends on all that a type holds, such as whether it can be rewritten, is asked of its
//!   [contents].
//!
//! Every step gives `true` once the visitor has asked to stop.

#![expect(missing_debug_implementations, reason = "type-level markers, and closures")]

pub(crate) mod container;
pub(crate) mod contents;
pub(crate) mod probe;
pub(crate) mod regions;
pub(crate) mod routes;
pub(crate) mod traits;
pub(crate) mod visitors;

use core::marker::PhantomData;

use self::contents::Access;
use self::regions::Nested;
use self::visitors::Visitor;
use crate::class::NodeClass;
use crate::class::field::Field;

/// A node or a part whose handles `V` can visit, in the way that `A` describes. `S` is a
/// shape, as `shape/mod.rs` explains.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be walked",
    note = "a node needs `inputs = ..`, or `data = []` if it has no edges, and any other type needs `#[node_info(part)]`"
)]
pub trait Walk<'a, V: Visitor<'a>, A: Access, S = ()>: Nested<'a, V> {
    /// Whether it is a part, which is entered even in a region.
    #[inline(always)]
    fn __is_part(&self) -> bool {
        false
    }

    /// Shows the visitor each handle.
    #[inline]
    fn __walk(&'a self, _: &mut V, _: FieldPath<A>) -> bool {
        false
    }

    /// Lets the visitor rewrite each handle.
    #[inline]
    fn __walk_mut(&'a mut self, _: &mut V, _: FieldPath<A>) -> bool {
        false
    }
}

/// A type that can be asked for its handles of type `H`.
pub trait HasHandle<H: ?Sized, S = ()> {}

/// `HasHandle`, for bounds that would differ only in a lifetime, between which rustc cannot choose.
pub trait Distinctly<H, const DISTINCT: usize> {}

impl<T: HasHandle<H> + ?Sized, H, const DISTINCT: usize> Distinctly<H, DISTINCT> for T {}

/// What a handle is to the node that holds it, however deep in parts that is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// An operand, which [`for_each_input`](crate::NodeExt::for_each_input) visits too.
    Input,
    /// A place that control flows to, which
    /// [`for_each_successor`](crate::NodeExt::for_each_successor) visits too.
    Successor,
    /// A result, in a field that is marked `output`.
    Output,
    /// An operand that is read and then written, in a field that is marked `input, output`.
    InputOutput,
    /// Any other: one of a type in `handles`, or a phi's block.
    Other,
}

impl Role {
    /// Whether the node reads the handle, as it does for `Input` and `InputOutput`.
    #[inline(always)]
    pub const fn is_input(self) -> bool {
        matches!(self, Self::Input | Self::InputOutput)
    }

    /// Whether the node writes the handle, as it does for `Output` and `InputOutput`.
    #[inline(always)]
    pub const fn is_output(self) -> bool {
        matches!(self, Self::Output | Self::InputOutput)
    }
}

/// The fields on the way to a value. Its type tells each route the way of walking, `A`.
pub struct FieldPath<A> {
    /// The outermost of them, which is the node's own.
    pub(crate) field: Option<Field>,
    /// `Output` or `InputOutput` if one of them is marked so, and otherwise `Input`.
    mark: Role,
    /// One of them is marked `region`, so a node here is nested and is not entered.
    pub(crate) is_in_region: bool,
    access: PhantomData<A>,
}

impl<A> Clone for FieldPath<A> {
    #[inline(always)]
    fn clone(&self) -> Self {
        *self
    }
}

impl<A> Copy for FieldPath<A> {}

impl<A> FieldPath<A> {
    pub(crate) const START: Self =
        Self { field: None, mark: Role::Input, is_in_region: false, access: PhantomData };

    /// Into the class's field at that index.
    #[inline(always)]
    #[must_use]
    pub fn field(self, class: &'static NodeClass, index: usize) -> Self {
        Self { field: self.field.or(Some(Field::new(class, index))), ..self }
    }

    /// Into a part that is walked in another way.
    #[inline(always)]
    pub(crate) fn with_access<Inner>(self) -> FieldPath<Inner> {
        let Self { field, mark, is_in_region, .. } = self;
        FieldPath { field, mark, is_in_region, access: PhantomData }
    }

    /// Into a field that is marked `output`, or `input, output`.
    #[inline(always)]
    #[must_use]
    pub fn marked(self, mark: Role) -> Self {
        if matches!(self.mark, Role::Output) { self } else { Self { mark, ..self } }
    }

    /// Into a field that is marked `region`.
    #[inline(always)]
    #[must_use]
    pub fn region(self) -> Self {
        Self { is_in_region: true, ..self }
    }

    /// The role of a handle here, where its own field gives it that one.
    #[inline(always)]
    pub(crate) fn role(self, own: Role) -> Role {
        match (self.mark, own) {
            (Role::Output, _) | (_, Role::Input) => self.mark,
            _ => own,
        }
    }
}
