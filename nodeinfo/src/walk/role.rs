//! What a handle is to its node, and what the fields on the way to it say about that.

use crate::class::NodeClass;
use crate::class::field::Field;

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

/// The fields on the way to a value.
#[derive(Clone, Copy)]
pub struct Trail {
    /// The outermost of them, which is the node's own.
    pub(crate) field: Option<Field>,
    /// `Output` or `InputOutput` if one of them is marked so, and otherwise `Input`.
    mark: Role,
    /// One of them is marked `region`, so a node here is nested and is not entered.
    pub(crate) is_in_region: bool,
}

impl Trail {
    pub(crate) const START: Self = Self { field: None, mark: Role::Input, is_in_region: false };

    /// Into the class's field at that index.
    #[inline(always)]
    #[must_use]
    pub fn field(self, class: &'static NodeClass, index: usize) -> Self {
        Self { field: self.field.or(Some(Field::new(class, index))), ..self }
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
