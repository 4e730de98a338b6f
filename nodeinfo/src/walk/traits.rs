//! The traits that say which handles a node has, each of which is a walk with some visitor.

use core::convert::Infallible;
use core::marker::PhantomData;

use super::contents::{Borrowing, Rewriting, Unchecked};
use super::visitors::{
    EdgeReader, EdgeWriter, HandleReader, HandleWriter, InputSlot, SuccessorSlot,
};
use super::{FieldPath, HasHandle, Role, Walk};
use crate::class::field::Field;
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
    /// A node that declares no inputs has it for every `H`. It is dyn-compatible, and gives
    /// [`for_each_input`](crate::NodeExt::for_each_input).
    #[diagnostic::on_unimplemented(
        message = "`{Self}` has no walk over inputs of type `{H}`",
        note = "each type with fields needs `inputs = ..`, or `data = []` if it has no edges; that goes for its parent and the nodes that it holds too",
        note = "a type parameter must be a handle, a part or a node, unless `data` lists it"
    )]
    Inputs = NodeInfo + for<'a, 'f> Walk<'a, EdgeReader<'f, InputSlot, H>, Unchecked>
}

alias! {
    /// A node whose successors are handles of type `H`, as [`Inputs`] is for inputs.
    ///
    /// It gives [`for_each_successor`](crate::NodeExt::for_each_successor).
    #[diagnostic::on_unimplemented(
        message = "`{Self}` has no walk over successors of type `{H}`",
        note = "each type with fields needs `successors = ..`, or `inputs = ..` or `data = []` if it has none; that goes for its parent and the nodes that it holds too"
    )]
    Successors = NodeInfo + for<'a, 'f> Walk<'a, EdgeReader<'f, SuccessorSlot, H>, Unchecked>
}

alias! {
    /// A node whose [`Inputs`] can be rewritten, with
    /// [`for_each_input_mut`](crate::NodeExt::for_each_input_mut).
    #[diagnostic::on_unimplemented(
        message = "`{Self}` has no walk that rewrites inputs of type `{H}`",
        note = "it needs `inputs = ..`, and may hold no handle behind a shared pointer, in a set or in a read-only `container`"
    )]
    InputsMut = Inputs<H> + for<'a, 'f> Walk<'a, EdgeWriter<'f, InputSlot, H>, Rewriting>
}

alias! {
    /// A node whose [`Successors`] can be rewritten, with
    /// [`for_each_successor_mut`](crate::NodeExt::for_each_successor_mut).
    #[diagnostic::on_unimplemented(
        message = "`{Self}` has no walk that rewrites successors of type `{H}`",
        note = "it needs `successors = ..`, and may hold no handle behind a shared pointer, in a set or in a read-only `container`"
    )]
    SuccessorsMut = Successors<H> + for<'a, 'f> Walk<'a, EdgeWriter<'f, SuccessorSlot, H>, Rewriting>
}

alias! {
    /// A node whose inputs and successors are all of type `H`: one name for `dyn` to take.
    #[diagnostic::on_unimplemented(
        message = "`{Self}` has no walk in which every edge is of type `{H}`",
        note = "each type with fields needs `inputs = ..`, or `data = []` if it has no edges",
        note = "where successors are of another type than inputs, use `verify_inputs` or `inputs_to_dot`"
    )]
    GraphNode for ?Sized = NodeInfo + Inputs<H> + Successors<H>
}

alias! {
    /// A [`GraphNode`] whose edges can be rewritten.
    #[diagnostic::on_unimplemented(
        message = "`{Self}` has no walk that rewrites every edge as a `{H}`",
        note = "it needs `inputs = ..` or `data = []`, and may hold no handle behind a shared pointer, in a set or in a read-only `container`"
    )]
    GraphNodeMut for ?Sized = GraphNode<H> + InputsMut<H> + SuccessorsMut<H>
}

/// Shows `visit` the edges in that slot, until it gives `true`.
#[inline(always)]
pub(crate) fn read_edges<Slot, H, N>(node: &N, mut visit: impl FnMut(&H, Field) -> bool)
where
    N: for<'a, 'f> Walk<'a, EdgeReader<'f, Slot, H>, Unchecked> + ?Sized,
{
    node.__walk(&mut EdgeReader(&mut visit, PhantomData), FieldPath::START);
}

/// The same, to rewrite them.
#[inline(always)]
pub(crate) fn write_edges<Slot, H, N>(node: &mut N, mut visit: impl FnMut(&mut H, Field) -> bool)
where
    N: for<'a, 'f> Walk<'a, EdgeWriter<'f, Slot, H>, Rewriting> + ?Sized,
{
    node.__walk_mut(&mut EdgeWriter(&mut visit, PhantomData), FieldPath::START);
}

/// Keeps a visitor's error, and says whether the walk is to stop.
#[inline(always)]
pub(crate) fn stops<E>(result: Result<(), E>, outcome: &mut Result<(), E>) -> bool {
    result.map_err(|error| *outcome = Err(error)).is_err()
}

/// A node or a part whose handles of type `H` can all be visited, in the order of its fields.
///
/// It holds for the types of `inputs` and `successors`, and for each in `handles = [..]`, if they
/// are `'static`. The closure's annotation picks the type. The walk allocates nothing.
///
/// ```
/// use nodeinfo::prelude::*;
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
    message = "`{Self}` has no walk over handles of type `{H}`",
    note = "name `{H}` in the type's `inputs`, `successors` or `handles = [..]`",
    note = "a type that holds `dyn` nodes or computed handles has only its walks over edges"
)]
pub trait Handles<H> {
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
impl<H: 'static, N: HasHandle<H> + ?Sized> Handles<H> for N
where
    N: for<'a, 'f> Walk<'a, HandleReader<'a, 'f, H>, Borrowing>,
{
    #[inline(always)]
    fn try_for_each_handle<'a, E>(
        &'a self,
        mut visit: impl FnMut(&'a H, Role) -> Result<(), E>,
    ) -> Result<(), E>
    where
        H: 'a,
    {
        let mut outcome = Ok(());
        let mut visit = |handle, role| stops(visit(handle, role), &mut outcome);
        self.__walk(&mut HandleReader(&mut visit), FieldPath::START);
        outcome
    }
}

/// A node or a part whose [`Handles`] can be rewritten: one that holds none behind a shared pointer.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no walk that rewrites handles of type `{H}`",
    note = "name `{H}` in the type's `inputs`, `successors` or `handles = [..]`, and hold no handle behind a shared pointer or in a set"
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
impl<H: 'static, N: Handles<H> + ?Sized> HandlesMut<H> for N
where
    N: for<'a, 'f> Walk<'a, HandleWriter<'a, 'f, H>, Rewriting>,
{
    #[inline(always)]
    fn try_for_each_handle_mut<'a, E>(
        &'a mut self,
        mut visit: impl FnMut(&'a mut H, Role) -> Result<(), E>,
    ) -> Result<(), E>
    where
        H: 'a,
    {
        let mut outcome = Ok(());
        let mut visit = |handle, role| stops(visit(handle, role), &mut outcome);
        self.__walk_mut(&mut HandleWriter(&mut visit), FieldPath::START);
        outcome
    }
}
