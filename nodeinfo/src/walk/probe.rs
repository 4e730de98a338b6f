//! Asks rustc about the types in a node's fields and keys, and words the errors.
//!
//! Each question is an inherent item of [`Probe`] that exists only where the answer is yes.
//! Elsewhere rustc falls back on the item of the same name in [`Otherwise`]. An error is a bound that
//! fails, on a trait whose only job is its message.

#[cfg(feature = "alloc")]
use alloc::boxed::Box;
#[cfg(feature = "alloc")]
use alloc::rc::Rc;
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
use alloc::sync::Arc;
use core::marker::PhantomData;

use super::HasHandle;
use super::container::Container;
use super::contents::{Access, Accounted, Borrowing, ContentsOf, Entering, Rewriting, Skipping};
use super::routes::{Enter, Route, Skip};
use super::visitors::Visitor;
use super::{Role, Walk};
use crate::node::{Part, StandIn};

/// The questions about `T`. Some involve a handle `H`, and the place where it is found.
pub struct Probe<T: ?Sized, H: ?Sized = (), Place = ()>(PhantomData<(Place, *const H, T)>);

impl<T: ?Sized> Probe<T> {
    /// Compiles if it is that type.
    pub fn check_same<Listed: ?Sized>()
    where
        T: SameAs<Listed>,
    {
    }
}

impl<T: Accounted + ?Sized> Probe<T> {
    /// It can be walked.
    pub const IS_ACCOUNTED: bool = true;

    /// The route into it. The result is opaque, so that an error is reported here alone.
    #[inline(always)]
    pub fn enter_part<'a, V: Visitor<'a>, A, Inner: Access>() -> impl Route<'a, T, V, A>
    where
        T: Walk<'a, V, Inner>,
    {
        Enter::<Inner>::ROUTE
    }

    /// The same for a type that is written with a handle in it, which gets other advice.
    #[inline(always)]
    pub fn enter_generic_part<'a, V: Visitor<'a>, A, Inner: Access>() -> impl Route<'a, T, V, A>
    where
        T: Walk<'a, V, Inner>,
    {
        Enter::<Inner>::ROUTE
    }

    /// Compiles if a walk that enters it reaches every handle.
    pub fn check_entered<Handles: ?Sized, K>()
    where
        T: HidesNoHandle<Handles, K>,
    {
    }

    /// Compiles if it can be data.
    pub fn check_skipped<K>()
    where
        T: HasNoHandles<K>,
    {
    }
}

impl<T: StandIn<Kind = Part> + ?Sized> Probe<T> {
    /// It is a part.
    pub const IS_PART: bool = true;
    /// So as a successor it is not a phi's bare block.
    pub const ROLE_UNDER_INPUT: Role = Role::Successor;

    /// The route into a handle.
    #[inline(always)]
    pub fn enter_handle<'a, V: Visitor<'a>, A, Inner: Access>() -> impl Route<'a, T, V, A>
    where
        T: Walk<'a, V, Inner>,
    {
        Enter::<Inner>::ROUTE
    }

    /// Compiles if a walk that enters this handle reaches every other.
    pub fn check_handle<Handles: ?Sized, K>()
    where
        T: HidesNoHandle<Handles, K>,
    {
    }

    /// Compiles if every walk can enter it. A generic handle cannot be among its holder's contents.
    pub fn check_generic_handle()
    where
        T: SuitsEveryWalk,
    {
    }
}

impl<T: ?Sized> Probe<T>
where
    for<'a> &'a mut T: IntoIterator,
{
    /// It is a collection whose items can be rewritten.
    pub const HAS_ITER_MUT: bool = true;
}

impl<'a, T: ?Sized + 'a> Probe<T>
where
    &'a T: IntoIterator<Item: Accounted>,
{
    /// Compiles if its items can be data.
    pub fn check_skipped_items<K>()
    where
        <&'a T as IntoIterator>::Item: HasNoHandles<K>,
    {
    }
}

impl<T: List<Place> + ?Sized, Place> Probe<T, (), Place> {
    /// Never compiles.
    pub fn check_not_list()
    where
        T: OneHandle,
    {
    }
}

impl<T: Holds<H, Place, Depth> + ?Sized, H: ?Sized, Place> Probe<T, H, Place> {
    /// Never compiles.
    pub fn check_not_handle()
    where
        T: DataBeside<H>,
    {
    }
}

impl<T: for<'a> Container<'a, H>, H> Probe<T, H> {
    /// Compiles if the container's attribute names the handle that it has an impl for.
    pub fn check_container()
    where
        T: DeclaresHandle<H>,
    {
    }

    /// Never compiles.
    pub fn check_region()
    where
        T: ShowsNodes,
    {
    }
}

/// The answers where there is no inherent one.
#[expect(missing_docs, reason = "each is documented where it is inherent")]
pub trait Otherwise<T: ?Sized> {
    const IS_ACCOUNTED: bool = false;
    const IS_PART: bool = false;
    const ROLE_UNDER_INPUT: Role = Role::Other;
    const HAS_ITER_MUT: bool = false;

    fn enter_part<V, A, Inner>() -> Skip
    where
        T: AccountedFor,
    {
        Skip
    }

    fn enter_generic_part<V, A, Inner>() -> Skip
    where
        T: HandlesInReach,
    {
        Skip
    }

    #[inline(always)]
    fn enter_handle<V, A, Inner>() -> Skip {
        Skip
    }

    fn check_entered<Handles: ?Sized, K>() {}
    fn check_handle<Handles: ?Sized, K>() {}
    fn check_generic_handle() {}
    fn check_skipped<K>() {}
    fn check_skipped_items<K>() {}
    fn check_container() {}
    fn check_region() {}
    fn check_not_list() {}
    fn check_not_handle() {}
}

impl<T: ?Sized, H: ?Sized> Otherwise<T> for Probe<T, H> {}

/// No type has this.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not accounted for, and may hide handles",
    label = "not a handle, a part, a node with a walk, or data",
    note = "if it holds handles, give it `#[node_info(part, ..)]`, or spell it out if it is an alias",
    note = "if it is a node, give it `inputs = ..`, or `data = []` if it has no edges",
    note = "if it holds none, list it in `data = [..]` or mark the field `skip`"
)]
pub trait AccountedFor {}

/// No type has this.
#[diagnostic::on_unimplemented(
    message = "the walk cannot reach the handles in `{Self}`",
    label = "holds handles, and is no standard container or part",
    note = "if it is a collection, mark the field `each`; if it is a type of your own, give it `#[node_info(part, ..)]`",
    note = "if it is a list in a pool, see the recipe \"Operands in a pool\""
)]
pub trait HandlesInReach {}

/// No type has this.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is a list, and would be taken for one handle",
    label = "a list",
    note = "spell out a standard container, or mark the field `each` and name the handle with `inputs = ..` or `successors = ..`"
)]
pub trait OneHandle {}

/// No type has this.
#[diagnostic::on_unimplemented(
    message = "this type is or holds the handle `{H}`, so it cannot be data or the key of a map",
    label = "holds `{H}`",
    note = "spell the type out in the field, so that the walk reaches the handle, or mark the field `skip` if it is no edge"
)]
pub trait DataBeside<H: ?Sized> {}

/// A container whose attribute names the handle `H`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is a `Container` of `{H}`, but its attribute does not say so",
    label = "its handles of type `{H}` would not be walked",
    note = "name `{H}` in its `inputs`, `successors` or `handles = [..]`"
)]
pub trait DeclaresHandle<H> {}

#[diagnostic::do_not_recommend]
impl<T: HasHandle<H>, H> DeclaresHandle<H> for T {}

/// No type has this.
#[diagnostic::on_unimplemented(
    message = "a region cannot be the container `{Self}`, which shows only its handles",
    label = "a sum would leave out the nodes in this",
    note = "make it a `part`, or keep the nodes in a field of their own"
)]
pub trait ShowsNodes {}

/// A type that is `Listed`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not accounted for, since it is another type than `{Listed}`",
    label = "only has the name of a listed type",
    note = "list it by this path too, or mark the field `skip`"
)]
pub trait SameAs<Listed: ?Sized> {}

#[diagnostic::do_not_recommend]
impl<T: ?Sized> SameAs<T> for T {}

/// Declares a trait that holds where a type's contents pass those questions.
macro_rules! verdicts {
    ($($(#[$attribute:meta])* $name:ident<$($parameter:ident $(: ?$sized:ident)?),*>: $($question:ty),*;)*) => {$(
        $(#[$attribute])*
        pub trait $name<$($parameter $(: ?$sized)?),*> {}

        #[diagnostic::do_not_recommend]
        impl<T: ?Sized, $($parameter $(: ?$sized)?),*> $name<$($parameter),*> for T
        where
            $(ContentsOf<T, $question>: Unpin,)*
        {
        }
    )*};
}

verdicts! {
    /// A part in which a holder with the handles `K` reaches all of them.
    #[diagnostic::on_unimplemented(
        message = "`{Self}`, or a type inside it, takes for data what is a handle here",
        label = "would hide handles",
        note = "the handles here are `{Handles}`",
        note = "give that type the same `inputs = ..` or `successors = ..`, or list the handle in its `handles = [..]`"
    )]
    HidesNoHandle<Handles: ?Sized, K>: Entering<K>;

    /// A part or a node that holds no edges, and none of the handles `K`.
    #[diagnostic::on_unimplemented(
        message = "`{Self}` holds handles, so it cannot be data",
        label = "a part or a node with handles",
        note = "remove it from `data`, so that the walk enters it, or mark the field `skip`"
    )]
    HasNoHandles<K>: Skipping<K>;

    /// A part whose handles can all be lent and rewritten.
    #[diagnostic::on_unimplemented(
        message = "`{Self}` is a generic part that is used as a handle, so it must own the handles in it",
        note = "name the handles inside it in `inputs` and `successors`, in place of the part"
    )]
    SuitsEveryWalk<>: Rewriting, Borrowing;
}

/// A collection, or a pointer to a slice. `Place` keeps the two impls apart.
pub trait List<Place> {}

impl<T: ?Sized> List<Items<()>> for T where for<'a> &'a T: IntoIterator {}
impl<T> List<Pointee<()>> for &[T] {}
impl<T> List<Pointee<()>> for &mut [T] {}
#[cfg(feature = "alloc")]
impl<T> List<Pointee<()>> for Rc<[T]> {}
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
impl<T> List<Pointee<()>> for Arc<[T]> {}

/// A type that is `H`, or holds it in standard containers. rustc infers `Place`, which keeps the
/// impls apart, and `Fuel` ends the search in a collection that yields itself.
pub trait Holds<H: ?Sized, Place, Fuel> {}

/// Enough fuel for a map of lists of tuples.
type Depth = [[[[[[[(); 1]; 1]; 1]; 1]; 1]; 1]; 1];

/// The place of the type itself.
pub enum Here {}

/// A place in the items of a collection.
pub struct Items<Place>(PhantomData<Place>);

/// A place behind a pointer.
pub struct Pointee<Place>(PhantomData<Place>);

/// A place in the element of a tuple at that index.
pub struct Element<const INDEX: usize, Place>(PhantomData<Place>);

impl<H: ?Sized, Fuel> Holds<H, Here, Fuel> for H {}

impl<T: ?Sized + 'static, H: ?Sized, Place, Fuel> Holds<H, Items<Place>, [Fuel; 1]> for T where
    &'static T: IntoIterator<Item: Holds<H, Place, Fuel>>
{
}

macro_rules! holds {
    ($($(#[$attribute:meta])* [$($parameters:tt)*] $ty:ty: $place:ty;)*) => {$(
        $(#[$attribute])*
        impl<H: ?Sized, Place, Fuel, $($parameters)*> Holds<H, $place, [Fuel; 1]> for $ty
        where
            T: Holds<H, Place, Fuel>,
        {
        }
    )*};
}

holds! {
    [T: ?Sized] &T: Pointee<Place>;
    #[cfg(feature = "alloc")] [T] Box<T>: Pointee<Place>;
    #[cfg(feature = "alloc")] [T: ?Sized] Rc<T>: Pointee<Place>;
    #[cfg(all(feature = "alloc", target_has_atomic = "ptr"))] [T: ?Sized] Arc<T>: Pointee<Place>;
    [T, B] (T, B): Element<0, Place>;
    [A, T] (A, T): Element<1, Place>;
    [T, B, C] (T, B, C): Element<0, Place>;
    [A, T, C] (A, T, C): Element<1, Place>;
    [A, B, T] (A, B, T): Element<2, Place>;
    [T, B, C, D] (T, B, C, D): Element<0, Place>;
    [A, T, C, D] (A, T, C, D): Element<1, Place>;
    [A, B, T, D] (A, B, T, D): Element<2, Place>;
    [A, B, C, T] (A, B, C, T): Element<3, Place>;
}
