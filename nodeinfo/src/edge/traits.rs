//! The traits that say which handles a node's edges hold.

use crate::edge::walk::{InputRole, Reader, SuccessorRole, Walk, Writer};
use crate::node::NodeInfo;

/// Declares a trait that is the sum of its bounds.
///
/// The edge walks' traits are implemented for sized types only. `dyn Inputs<u32>` has its trait
/// anyway, and a second way to have it would keep rustc from inferring the handle.
macro_rules! alias {
    ($(#[$attribute:meta])* $name:ident $(for ?$sized:ident)? = $($bounds:tt)*) => {
        $(#[$attribute])*
        pub trait $name<H>: $($bounds)* {}

        #[diagnostic::do_not_recommend]
        impl<H, N: $(?$sized +)? $($bounds)*> $name<H> for N {}
    };
}

alias! {
    /// A node whose inputs are handles of type `H`.
    ///
    /// It holds for every `H` that fits all of the node's input fields, and so for any `H` if there
    /// are none, unless `inputs = Type` fixes it. It is dyn-compatible, and gives
    /// [`for_each_input`](crate::NodeExt::for_each_input).
    #[diagnostic::on_unimplemented(
        message = "the inputs of `{Self}` are not handles of type `{H}`",
        note = "each input field, inherited ones too, must be `Edges<{H}>` or be marked `each`"
    )]
    Inputs = NodeInfo + for<'a> Walk<Reader<'a, InputRole, H>>
}

alias! {
    /// A node whose successors are handles of type `H`, as [`Inputs`] is for inputs.
    ///
    /// It gives [`for_each_successor`](crate::NodeExt::for_each_successor).
    #[diagnostic::on_unimplemented(
        message = "the successors of `{Self}` are not handles of type `{H}`",
        note = "each successor field, inherited ones too, must be `Edges<{H}>` or be marked `each`"
    )]
    Successors = NodeInfo + for<'a> Walk<Reader<'a, SuccessorRole, H>>
}

alias! {
    /// A node whose [`Inputs`] can be rewritten, with
    /// [`for_each_input_mut`](crate::NodeExt::for_each_input_mut).
    #[diagnostic::on_unimplemented(
        message = "the inputs of `{Self}` cannot be rewritten as handles of type `{H}`",
        note = "each input field must be `EdgesMut<{H}>`, which `&[{H}]` is not, and no shared pointer may be in the way"
    )]
    InputsMut = Inputs<H> + for<'a> Walk<Writer<'a, InputRole, H>>
}

alias! {
    /// A node whose [`Successors`] can be rewritten, with
    /// [`for_each_successor_mut`](crate::NodeExt::for_each_successor_mut).
    #[diagnostic::on_unimplemented(
        message = "the successors of `{Self}` cannot be rewritten as handles of type `{H}`",
        note = "each successor field must be `EdgesMut<{H}>`, which `&[{H}]` is not, and no shared pointer may be in the way"
    )]
    SuccessorsMut = Successors<H> + for<'a> Walk<Writer<'a, SuccessorRole, H>>
}

alias! {
    /// A node whose inputs and successors are all of type `H`: one name for `dyn` to take.
    #[diagnostic::on_unimplemented(
        message = "the edges of `{Self}` are not all handles of type `{H}`",
        note = "where successors are of another type than inputs, use `verify_inputs` or `inputs_to_dot`"
    )]
    GraphNode for ?Sized = NodeInfo + Inputs<H> + Successors<H>
}

alias! {
    /// A [`GraphNode`] whose edges can be rewritten.
    #[diagnostic::on_unimplemented(
        message = "the edges of `{Self}` cannot all be rewritten as handles of type `{H}`",
        note = "each edge field must be `EdgesMut<{H}>`, which `&[{H}]` is not, and no shared pointer may be in the way"
    )]
    GraphNodeMut for ?Sized = GraphNode<H> + InputsMut<H> + SuccessorsMut<H>
}
