//! The way from a field to its handles. The macro builds one from the way that the field's type is
//! written, so `Vec<(u8, Value)>` gets `Items((Skip, INPUT))`.

#[cfg(feature = "alloc")]
use alloc::boxed::Box;
#[cfg(feature = "alloc")]
use alloc::collections::BTreeMap;
#[cfg(feature = "alloc")]
use alloc::rc::Rc;
#[cfg(feature = "alloc")]
use alloc::string::String;
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
use alloc::sync::Arc;
#[cfg(feature = "alloc")]
use alloc::vec::Vec;
use core::marker::PhantomData;
use core::slice;

use super::contents::{Access, Unchecked};
use super::visitors::{OtherSlot, Visit, Visitor};
use super::{FieldPath, Role, Walk};
use crate::class::NodeClass;
use crate::node::NodeInfo;

/// A way to the handles in a `T`.
#[diagnostic::on_unimplemented(
    message = "`{T}` has the name of another type, and was taken for it",
    label = "not the type that its name suggests",
    note = "the attribute knows the standard types by their names",
    note = "mark the field `each` if this is a collection, list it in `data` by this path if it holds no handles, or mark the field `skip`"
)]
pub trait Route<'a, T: ?Sized, V, A>: Copy {
    /// Whether the class lists the field that it starts at, and so has an index for it.
    const IS_LISTED: bool = true;

    /// Shows the visitor each handle.
    #[inline(always)]
    fn walk(self, _: &'a T, _: &mut V, _: FieldPath<A>) -> bool {
        false
    }

    /// Lets it rewrite each. A route through a shared pointer leaves this out, since its type's
    /// contents keep every such visitor away.
    #[inline(always)]
    fn walk_mut(self, _: &'a mut T, _: &mut V, _: FieldPath<A>) -> bool {
        false
    }

    /// `walk`, for the value of the class's field at that index.
    #[inline(always)]
    fn field(
        self,
        value: &'a T,
        visitor: &mut V,
        path: FieldPath<A>,
        class: &'static NodeClass,
        index: usize,
    ) -> bool {
        self.walk(value, visitor, path.field(class, index))
    }

    /// The same for `walk_mut`.
    #[inline(always)]
    fn field_mut(
        self,
        value: &'a mut T,
        visitor: &mut V,
        path: FieldPath<A>,
        class: &'static NodeClass,
        index: usize,
    ) -> bool {
        self.walk_mut(value, visitor, path.field(class, index))
    }
}

/// Implements `Route` from the body of `walk`, and that of `walk_mut` if there is one.
macro_rules! route {
    (
        $(#[$attribute:meta])*
        [$($parameters:tt)*] $route:ty => $ty:ty $(where [$($bounds:tt)*])?,
        |$this:pat_param, $value:pat_param, $visitor:ident, $path:ident| $read:expr $(, $write:expr)?
    ) => {
        $(#[$attribute])*
        impl<'a, $($parameters)*, V: Visitor<'a>, A> Route<'a, $ty, V, A> for $route $(where $($bounds)*)? {
            #[inline(always)]
            fn walk(self, $value: &'a $ty, $visitor: &mut V, $path: FieldPath<A>) -> bool {
                let $this = self;
                $read
            }

            $(
                #[inline(always)]
                fn walk_mut(self, $value: &'a mut $ty, $visitor: &mut V, $path: FieldPath<A>) -> bool {
                    let $this = self;
                    $write
                }
            )?
        }
    };
}

/// Passes over a value.
#[derive(Clone, Copy, Default)]
pub struct Skip;

impl<T: ?Sized, V, A> Route<'_, T, V, A> for Skip {}

/// Passes over a `String` or a `PhantomData`, and over no other type of those names.
#[derive(Clone, Copy)]
pub struct Standard;

#[cfg(feature = "alloc")]
#[diagnostic::do_not_recommend]
impl<V, A> Route<'_, String, V, A> for Standard {}
#[diagnostic::do_not_recommend]
impl<T: ?Sized, V, A> Route<'_, PhantomData<T>, V, A> for Standard {}

/// Visits an input. A visitor that is not after it goes on by `Inside`, which is how a part that is a
/// handle is entered.
#[derive(Clone, Copy, Default)]
pub struct Input<Inside>(pub Inside);

/// The same for a successor. A phi's block has another role.
#[derive(Clone, Copy)]
pub struct Successor<Inside>(pub Inside, pub Role);

/// The same for a value of type `H` that is no edge.
pub struct Other<H: ?Sized, Inside>(pub Inside, pub PhantomData<H>);

impl<Inside: Default> Default for Successor<Inside> {
    #[inline(always)]
    fn default() -> Self {
        Self(Inside::default(), Role::Successor)
    }
}

impl<H: ?Sized, Inside: Default> Default for Other<H, Inside> {
    #[inline(always)]
    fn default() -> Self {
        Self(Inside::default(), PhantomData)
    }
}

/// The route to an input that has nothing inside it.
pub const INPUT: Input<Skip> = Input(Skip);

/// The same for a successor.
pub const SUCCESSOR: Successor<Skip> = Successor(Skip, Role::Successor);

macro_rules! handles {
    ($($route:ty: $this:pat_param => $inside:ident, $slot:ty, $own:expr;)*) => {$(
        route! {
            [H: ?Sized, Inside: Route<'a, H, V, A>] $route => H where [A: Access, V: Visit<'a, $slot, H>],
            |$this, handle, visitor, path|
            match path.role($own) {
                role if V::wants(role) => visitor.visit(handle, role, path.field),
                _ => $inside.walk(handle, visitor, path),
            },
            match path.role($own) {
                role if V::wants(role) => visitor.visit_mut(handle, role, path.field),
                _ => $inside.walk_mut(handle, visitor, path),
            }
        }
    )*};
}

handles! {
    Input<Inside>: Input(inside) => inside, A::Input, Role::Input;
    Successor<Inside>: Successor(inside, role) => inside, A::Successor, role;
    Other<H, Inside>: Other(inside, _) => inside, OtherSlot, Role::Other;
}

/// Enters a part or a node, which is then walked in the way that `Inner` describes.
///
/// `DISTINCT` tells apart bounds that would differ only in a lifetime, between which rustc cannot
/// choose.
pub struct Enter<Inner, const DISTINCT: usize = 0>(PhantomData<Inner>);

impl<Inner, const DISTINCT: usize> Enter<Inner, DISTINCT> {
    /// The route.
    pub const ROUTE: Self = Self(PhantomData);
}

route! {
    [T: Walk<'a, V, Inner> + ?Sized, Inner: Access, const DISTINCT: usize] Enter<Inner, DISTINCT> => T,
    |_, value, visitor, path|
    if path.is_in_region && !T::__is_part(value) {
        T::__show_nested(value, visitor);
        false
    } else {
        T::__walk(value, visitor, path.with_access())
    },
    if path.is_in_region && !T::__is_part(value) {
        T::__show_nested_mut(value, visitor);
        false
    } else {
        T::__walk_mut(value, visitor, path.with_access())
    }
}

/// The route to a `dyn` node in a region. It is surely no part, and so needs no walk of its own.
#[derive(Clone, Copy)]
pub struct ShowNested;

route! {
    [T: NodeInfo + ?Sized] ShowNested => T,
    |_, node, visitor, _path|
    { visitor.nested(node); false },
    { visitor.nested_mut(node); false }
}

/// Declares a route into a handle, which enters it in that way if it is a part.
macro_rules! insides {
    ($($(#[$doc:meta])* $name:ident: $inner:ty;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Default)]
        pub struct $name<const IS_PART: bool>;

        impl<T: ?Sized, V, A> Route<'_, T, V, A> for $name<false> {}

        route! {
            [T: Walk<'a, V, $inner> + ?Sized] $name<true> => T where [A: Access<Entered<T>: Unpin>],
            |_, part, visitor, path|
            Enter::<$inner>::ROUTE.walk(part, visitor, path),
            Enter::<$inner>::ROUTE.walk_mut(part, visitor, path)
        }
    )*};
}

insides! {
    /// The route into an input, inside which inputs are no edges of the node.
    InsideInput: Unchecked<OtherSlot, A::Successor>;
    /// The same for a successor.
    InsideSuccessor: Unchecked<A::Input, OtherSlot>;
    /// The route into a handle that is no edge.
    InsideOther: Unchecked<A::Input, A::Successor>;
}

/// Marks the route of a field that the class does not list, since it holds only data.
#[derive(Clone, Copy, Default)]
pub struct Unlisted<R>(R);

impl<'a, T: ?Sized, V, A, R: Route<'a, T, V, A>> Route<'a, T, V, A> for Unlisted<R> {
    const IS_LISTED: bool = false;

    #[inline(always)]
    fn walk(self, value: &'a T, visitor: &mut V, path: FieldPath<A>) -> bool {
        self.0.walk(value, visitor, path)
    }

    #[inline(always)]
    fn walk_mut(self, value: &'a mut T, visitor: &mut V, path: FieldPath<A>) -> bool {
        self.0.walk_mut(value, visitor, path)
    }
}

/// Goes through the items of an `Option`, a `Vec`, an array or a slice, or the values of a
/// `BTreeMap`.
#[derive(Clone, Copy, Default)]
pub struct Items<R>(pub R);

/// Iterates as `for_each` does. A loop that steps a pointer takes a third longer on short lists.
trait ByIndex<T>: AsRef<[T]> {
    #[inline(always)]
    fn by_index<'a>(&'a self) -> impl Iterator<Item = &'a T>
    where
        T: 'a,
    {
        let items = self.as_ref();
        (0..items.len()).map(|index| &items[index])
    }
}

impl<T> ByIndex<T> for [T] {}

macro_rules! items {
    ($($(#[$attribute:meta])* [$($parameters:tt)*] $ty:ty: $iter:ident, $iter_mut:ident;)*) => {$(
        route! {
            $(#[$attribute])*
            [T, R: Route<'a, T, V, A> $($parameters)*] Items<R> => $ty,
            |Items(route), list, visitor, path|
            list.$iter().any(|item| route.walk(item, visitor, path)),
            list.$iter_mut().any(|item| route.walk_mut(item, visitor, path))
        }
    )*};
}

items! {
    [] Option<T>: iter, iter_mut;
    [] [T]: by_index, iter_mut;
    [, const N: usize] [T; N]: by_index, iter_mut;
    #[cfg(feature = "alloc")] [] Vec<T>: by_index, iter_mut;
    #[cfg(feature = "alloc")] [, K] BTreeMap<K, T>: values, values_mut;
}

/// Goes through a reference, a `Box`, an `Rc` or an `Arc`.
#[derive(Clone, Copy, Default)]
pub struct Pointee<R>(pub R);

macro_rules! pointees {
    ($($(#[$attribute:meta])* [$($lifetime:lifetime)?] $ty:ty $(: $walk_mut:ident)?;)*) => {$(
        route! {
            $(#[$attribute])*
            [$($lifetime,)? T: ?Sized, R: Route<'a, T, V, A>] Pointee<R> => $ty,
            |Pointee(route), pointer, visitor, path|
            route.walk(&**pointer, visitor, path) $(, route.$walk_mut(&mut **pointer, visitor, path))?
        }
    )*};
}

pointees! {
    ['b] &'b T;
    #[expect(clippy::mut_mut, reason = "the field is itself a reference")] ['b] &'b mut T: walk_mut;
    #[cfg(feature = "alloc")] [] Box<T>: walk_mut;
    #[cfg(feature = "alloc")] [] Rc<T>;
    #[cfg(all(feature = "alloc", target_has_atomic = "ptr"))] [] Arc<T>;
}

/// A tuple of routes goes through a tuple of values.
macro_rules! tuples {
    ([$($ty:ident $route:ident $index:tt)*]) => {};
    ([$($ty:ident $route:ident $index:tt)*] $next:ident $next_route:ident $next_index:tt $($rest:tt)*) => {
        route! {
            [$($ty, $route: Route<'a, $ty, V, A>,)* $next, $next_route: Route<'a, $next, V, A>]
            ($($route,)* $next_route,) => ($($ty,)* $next,),
            |routes, values, visitor, path|
            $(routes.$index.walk(&values.$index, visitor, path) ||)*
                routes.$next_index.walk(&values.$next_index, visitor, path),
            $(routes.$index.walk_mut(&mut values.$index, visitor, path) ||)*
                routes.$next_index.walk_mut(&mut values.$next_index, visitor, path)
        }
        tuples!([$($ty $route $index)* $next $next_route $next_index] $($rest)*);
    };
}

tuples!([] T0 R0 0 T1 R1 1 T2 R2 2 T3 R3 3 T4 R4 4 T5 R5 5 T6 R6 6 T7 R7 7 T8 R8 8 T9 R9 9 T10 R10 10 T11 R11 11);

/// Goes through a collection of `T` that is marked `each`, which may lack `iter_mut`.
pub struct Each<T, R, const IS_MUTABLE: bool>(pub R, pub PhantomData<T>);

route! {
    [C: ?Sized + 'a, T: 'a, R: Route<'a, T, V, A>] Each<T, R, false> => C where [&'a C: Collection<&'a T>],
    |Each(route, _), items, visitor, path| items.items().any(|item| route.walk(item, visitor, path))
}

route! {
    [C: ?Sized + 'a, T: 'a, R: Route<'a, T, V, A>] Each<T, R, true> => C
    where [&'a C: Collection<&'a T>, &'a mut C: Collection<&'a mut T>],
    |Each(route, _), items, visitor, path|
    items.items().any(|item| route.walk(item, visitor, path)),
    items.items().any(|item| route.walk_mut(item, visitor, path))
}

/// `derive` would ask that the types in the markers be `Copy` too.
macro_rules! copy {
    ($([$($parameters:tt)*] $route:ty;)*) => {$(
        impl<$($parameters)*> Copy for $route {}

        impl<$($parameters)*> Clone for $route {
            #[inline(always)]
            fn clone(&self) -> Self {
                *self
            }
        }
    )*};
}

copy! {
    [H: ?Sized, Inside: Copy] Other<H, Inside>;
    [Inner, const DISTINCT: usize] Enter<Inner, DISTINCT>;
    [T, R: Copy, const IS_MUTABLE: bool] Each<T, R, IS_MUTABLE>;
}

/// A reference to a collection that has those items.
#[diagnostic::on_unimplemented(
    message = "this field is marked `each`, but `{Self}` does not iterate over `{Item}`",
    label = "not a collection of `{Item}`",
    note = "the items are taken to be of the collection's type argument, and those of a map are its values"
)]
pub trait Collection<Item> {
    /// The items.
    fn items(self) -> impl Iterator<Item = Item>;
}

#[diagnostic::do_not_recommend]
impl<Item, C: IntoIterator<Item: Yields<Item>>> Collection<Item> for C {
    #[inline(always)]
    fn items(self) -> impl Iterator<Item = Item> {
        self.into_iter().flat_map(Yields::items)
    }
}

/// What a collection yields: an item, an entry of a map, or for `VecDeque<[T; 2]>` an array. The
/// macro cannot tell the last from `SmallVec<[T; 2]>`, which yields items.
pub trait Yields<Item> {
    /// The items in it.
    fn items(self) -> impl Iterator<Item = Item>;
}

macro_rules! yields {
    ($from:ident $iter:ident $($mut:tt)?) => {
        impl<'a, T> Yields<&'a $($mut)? T> for &'a $($mut)? T {
            #[inline(always)]
            fn items(self) -> impl Iterator<Item = Self> {
                slice::$from(self).$iter()
            }
        }

        impl<'a, T, const N: usize> Yields<&'a $($mut)? T> for &'a $($mut)? [T; N] {
            #[inline(always)]
            fn items(self) -> impl Iterator<Item = &'a $($mut)? T> {
                self.$iter()
            }
        }
    };
}

yields!(from_ref iter);
yields!(from_mut iter_mut mut);

impl<Item, Key, Value: Yields<Item>> Yields<Item> for (Key, Value) {
    #[inline(always)]
    fn items(self) -> impl Iterator<Item = Item> {
        self.1.items()
    }
}
