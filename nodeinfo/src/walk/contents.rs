//! Questions about all that a type holds, through any depth of parts.
//!
//! A node can be rewritten only if no part in it, at any depth, holds a handle behind a shared
//! pointer. A bound on each part would say so, but types may hold each other, and rustc refuses
//! bounds that go round in a circle. It makes one exception: an auto trait holds for a recursive
//! type if nothing in it says otherwise. So each type that can be walked lists its *contents* as the
//! fields of a struct, and a question is answered by whether that struct is `Unpin`. The struct has
//! no values, and pinning has nothing to do with it; `Unpin` is just the auto trait that safe code
//! may implement.
//!
//! For `struct Call(Rc<[Value]>, Target)` the contents are `Q::Edge`, `Q::Shared` and
//! `Q::Entered<Target>`. The [`Question`] `Q` maps each to [`Allowed`] or [`Refused`], and the last
//! to the contents of `Target`.

use core::marker::{PhantomData, PhantomPinned};

use super::container::Container;
use super::visitors::{InputSlot, SuccessorSlot};

/// Stands for what a question has nothing against.
pub type Allowed = ();

/// Stands for what makes the answer no.
pub type Refused = PhantomPinned;

/// A type that can be walked. `S` is a shape, as `shape/mod.rs` explains.
pub trait Accounted<S = ()> {
    /// All that it holds, as that question sees it.
    type Contents<Q: Question>;
}

/// The contents of `T`, which rustc looks up only when it is asked whether they are `Unpin`.
pub struct ContentsOf<T: ?Sized, Q>(PhantomData<(Q, T)>);

impl<T: Accounted + ?Sized, Q: Question> Unpin for ContentsOf<T, Q> where T::Contents<Q>: Unpin {}

/// What a type may hold.
pub trait Question {
    /// A part or a node that the walk enters.
    type Entered<T: ?Sized>;
    /// A part or a node that is listed as data.
    type Skipped<T: ?Sized>;
    /// An input or a successor.
    type Edge;
    /// A handle that is no edge.
    type Handle<T: ?Sized>;
    /// Data, which the walk offers in case a holder has it as a handle.
    type Data<T: ?Sized>;
    /// Data that the walk cannot offer, as it cannot behind a shared pointer.
    type Hidden<T: ?Sized>;
    /// A handle that cannot be rewritten.
    type Shared;
    /// The handles of type `H` in the container `C`.
    type ByHand<C: ?Sized, H: ?Sized>;
}

/// A way of walking, which is also the question whether a type can be walked so.
pub trait Access: Question {
    /// The slot that the type's `inputs` are visited in.
    type Input;
    /// The same for its `successors`.
    type Successor;
}

/// Refuses nothing. It serves to read edges, and to enter a part whose holder has been asked.
///
/// Inside a part that is itself an input, inputs are no edges of the node, and so have another slot.
pub struct Unchecked<Input = InputSlot, Successor = SuccessorSlot>(PhantomData<(Input, Successor)>);

/// Can every handle be rewritten?
pub enum Rewriting {}

/// Is every handle stored, so that it can be lent?
pub enum Borrowing {}

/// Does a holder with the handles `K` reach all of them in this part?
pub struct Entering<K>(PhantomData<K>);

/// Does a holder with the handles `K` lose none if it takes this part for data?
pub struct Skipping<K>(PhantomData<K>);

macro_rules! questions {
    ($([$($parameter:ident)*] $question:ty { $($content:ident $(<$($argument:ident),*>)?: $verdict:ty,)* })*) => {$(
        impl<$($parameter),*> Question for $question {
            $(type $content $(<$($argument: ?Sized),*>)? = $verdict;)*
        }
    )*};
}

questions! {
    [Input Successor] Unchecked<Input, Successor> {
        Entered<T>: Allowed, Skipped<T>: Allowed,
        Edge: Allowed, Handle<T>: Allowed, Data<T>: Allowed, Hidden<T>: Allowed,
        Shared: Allowed, ByHand<C, H>: Allowed,
    }
    [] Rewriting {
        Entered<T>: ContentsOf<T, Self>, Skipped<T>: Allowed,
        Edge: Allowed, Handle<T>: Allowed, Data<T>: Allowed, Hidden<T>: Allowed,
        Shared: Refused, ByHand<C, H>: Allowed,
    }
    [] Borrowing {
        Entered<T>: ContentsOf<T, Self>, Skipped<T>: Allowed,
        Edge: Allowed, Handle<T>: Allowed, Data<T>: Allowed, Hidden<T>: Allowed,
        Shared: Allowed, ByHand<C, H>: IfStored<C, H>,
    }
    [K] Entering<K> {
        Entered<T>: ContentsOf<T, Self>, Skipped<T>: ContentsOf<T, Skipping<K>>,
        Edge: Allowed, Handle<T>: Allowed, Data<T>: UnlessEdge<K, T>, Hidden<T>: UnlessHandle<K, T>,
        Shared: Allowed, ByHand<C, H>: Allowed,
    }
    [K] Skipping<K> {
        Entered<T>: ContentsOf<T, Self>, Skipped<T>: ContentsOf<T, Self>,
        Edge: Refused, Handle<T>: UnlessHandle<K, T>, Data<T>: UnlessHandle<K, T>, Hidden<T>: UnlessHandle<K, T>,
        Shared: Allowed, ByHand<C, H>: Allowed,
    }
}

type UnlessEdge<K, T> = <K as NoEdge<T>>::Verdict;
type UnlessHandle<K, T> = <K as NoHandle<T>>::Verdict;

impl<Input, Successor> Access for Unchecked<Input, Successor> {
    type Input = Input;
    type Successor = Successor;
}

impl Access for Rewriting {
    type Input = InputSlot;
    type Successor = SuccessorSlot;
}

impl Access for Borrowing {
    type Input = InputSlot;
    type Successor = SuccessorSlot;
}

/// Allowed if the container stores its handles.
pub struct IfStored<C: ?Sized, H: ?Sized>(PhantomData<(*const H, C)>);

impl<C: for<'a> Container<'a, H, Item = &'a H> + ?Sized, H> Unpin for IfStored<C, H> {}

/// Says whether `T` is not among the holder's handles.
///
/// No impl can say that two types differ, but a `where` clause takes precedence over an impl. So
/// every `T` is allowed here, and the macro asks in a function, never called, whose `where` clause
/// supposes the opposite for each handle.
pub trait NoHandle<T: ?Sized> {
    /// `Allowed` or `Refused`.
    type Verdict;
}

impl<K, T: ?Sized> NoHandle<T> for K {
    type Verdict = Allowed;
}

/// The same, for the types of the holder's edges alone.
pub trait NoEdge<T: ?Sized> {
    /// `Allowed` or `Refused`.
    type Verdict;
}

impl<K, T: ?Sized> NoEdge<T> for K {
    type Verdict = Allowed;
}
