//! What a handle is to its node, and how the marks on the way to it change that.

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
    /// Any other: one of a type in `handles`, or one that a mark keeps out of its role, such as a
    /// phi's block.
    Other,
}

/// What the fields on the way to a value say about the handles in it.
#[derive(Clone, Copy)]
pub struct Trail {
    /// The outermost field that is an edge.
    pub(super) field: Option<Field>,
    keeps_inputs: bool,
    keeps_successors: bool,
    is_output: bool,
}

impl Trail {
    pub(super) const START: Self =
        Self { field: None, keeps_inputs: true, keeps_successors: true, is_output: false };

    /// Into the class's field at that index.
    #[inline(always)]
    #[must_use]
    pub fn field(self, class: &'static NodeClass, index: usize) -> Self {
        Self { field: self.field.or(Some(Field::new(class, index))), ..self }
    }

    /// Into a field that is marked `input`, `successor` or both.
    #[inline(always)]
    #[must_use]
    pub fn marked(self, is_input: bool, is_successor: bool) -> Self {
        Self {
            keeps_inputs: self.keeps_inputs && is_input,
            keeps_successors: self.keeps_successors && is_successor,
            ..self
        }
    }

    /// Into a field that is marked `output`.
    #[inline(always)]
    #[must_use]
    pub fn output(self) -> Self {
        Self { is_output: true, ..self }
    }

    /// The role of a handle here, which has that one in its own type.
    #[inline(always)]
    pub(super) fn role(self, own: Role) -> Role {
        match own {
            _ if self.is_output => Role::Output,
            Role::Input if !self.keeps_inputs => Role::Other,
            Role::Successor if !self.keeps_successors => Role::Other,
            _ => own,
        }
    }
}
