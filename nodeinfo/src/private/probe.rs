//! Asks rustc what the macro cannot tell from the way that a type is written.
//!
//! Each probe has an inherent item that exists only where the answer is yes. Elsewhere lookup falls
//! back on an item of the same name, in a trait or behind `Deref`.

#![expect(missing_debug_implementations, reason = "type-level questions")]

use core::any::Any;
use core::marker::PhantomData;
use core::ops::Deref;

use crate::class::NodeClass;
use crate::class::held::Held;
use crate::class::input_type::InputType;
use crate::edge::walk::Walk;
use crate::handle::borrower::Borrower;
use crate::handle::lend::{Lend, Rewritable};
use crate::handle::role::Trail;
use crate::node::layer::{Layer, LayerMut};
use crate::node::{Argument, HoldsArguments, NodeInfo, NodeType, StandIn, Wrapper};
use crate::pricing::context::CostIn;
use crate::text::const_text;

/// Does `T` have a class, or a stand-in for one?
pub struct ClassOf<T: ?Sized>(PhantomData<T>);

/// A stand-in of that kind, if there is one.
pub struct StandInOfKind<Kind>(Option<&'static NodeClass>, PhantomData<Kind>);

impl<T: NodeType + ?Sized> ClassOf<T> {
    /// The class.
    pub const OWN: Option<&'static NodeClass> = Some(T::TYPE);
}

impl<T: NodeInfo + ?Sized> ClassOf<T> {
    /// It is a node or a part.
    pub const IS_ANNOTATED: bool = true;
    /// So an unmarked field of it is an input.
    pub const AS_INPUT: Option<InputType> = Some(InputType::Value);
}

impl<T: StandIn + ?Sized> ClassOf<T> {
    /// The stand-in.
    pub const STAND_IN: StandInOfKind<T::Kind> = StandInOfKind(Some(T::CLASS), PhantomData);
}

impl<T: HoldsArguments + ?Sized> ClassOf<T> {
    /// The arguments, however the type is written.
    pub const ARGUMENTS: &'static [Held] = T::ARGUMENTS;
}

/// Are `A` and `B` one type?
pub struct Same<A: ?Sized, B: ?Sized>(PhantomData<A>, PhantomData<B>);

impl<T: ?Sized> Same<T, T> {
    /// They are.
    pub const IS_SAME: bool = true;
}

/// Is `T` one of the standard types that the macro takes for data by their names?
pub struct Standard<T: ?Sized>(PhantomData<T>);

/// Those types.
pub trait PlainData {}

macro_rules! plain_data {
    ($($ty:ty)*) => { $(impl PlainData for $ty {})* };
}

plain_data!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64 bool char str);
#[cfg(feature = "alloc")]
plain_data!(alloc::string::String);
impl<T: ?Sized> PlainData for PhantomData<T> {}

impl<T: PlainData + ?Sized> Standard<T> {
    /// It is.
    pub const IS_STANDARD: bool = true;
}

/// The answers where there is no inherent one.
pub trait Otherwise {
    /// It has no class.
    const OWN: Option<&'static NodeClass> = None;
    /// It has no stand-in.
    const STAND_IN: StandInOfKind<Wrapper> = StandInOfKind(None, PhantomData);
    /// Its arguments hold nothing, or are not all nodes.
    const ARGUMENTS: &'static [Held] = &[];
    /// It is no node or part.
    const IS_ANNOTATED: bool = false;
    /// So a field of it is no input.
    const AS_INPUT: Option<InputType> = None;
    /// They differ.
    const IS_SAME: bool = false;
    /// It is another type of that name.
    const IS_STANDARD: bool = false;
}

impl<T: ?Sized> Otherwise for ClassOf<T> {}
impl<T: ?Sized> Otherwise for Standard<T> {}
impl<A: ?Sized, B: ?Sized> Otherwise for Same<A, B> {}

/// The kind of stand-in that a transparent field may hold.
#[diagnostic::on_unimplemented(
    message = "a `part` has no class or costs, so it cannot be `transparent`",
    label = "a part",
    note = "remove the mark: beside `data = [..]`, a part's edges are walked without one"
)]
pub trait HasCosts {}

#[diagnostic::do_not_recommend]
impl HasCosts for Wrapper {}

/// Joins the two answers of [`ClassOf`].
pub struct HeldClass;

impl HeldClass {
    /// For the type of a transparent field.
    pub const fn of_field<Kind: HasCosts>(
        own: Option<&'static NodeClass>,
        stand_in: StandInOfKind<Kind>,
    ) -> Option<&'static NodeClass> {
        Self::of_argument(own, stand_in)
    }

    /// For one of that type's arguments.
    #[expect(clippy::needless_pass_by_value, reason = "a reference would not live long enough")]
    pub const fn of_argument<Kind>(
        own: Option<&'static NodeClass>,
        stand_in: StandInOfKind<Kind>,
    ) -> Option<&'static NodeClass> {
        if own.is_some() { own } else { stand_in.0 }
    }
}

/// Fails if a type in `data = [..]` is the handle under another path.
#[track_caller]
pub const fn check_not_handle(is_handle: bool) {
    if is_handle {
        const_text::fail(&[
            "this is a handle, so it cannot be data; mark a field `skip` if it is no edge",
        ]);
    }
}

/// Whether a module's path ends in those segments, which start with `::`. Where they are its whole
/// path below the crate, `from_root` is set.
pub const fn is_module(path: &str, segments: &str, from_root: bool) -> bool {
    let Some(start) = path.len().checked_sub(segments.len()) else { return false };
    let (mut head, tail) = path.as_bytes().split_at(start);
    while let [letter, rest @ ..] = head {
        if *letter == b':' && from_root {
            return false;
        }
        head = rest;
    }
    const_text::equal_bytes(tail, segments.as_bytes())
}

/// `Yes` if the condition holds, and otherwise `No`.
pub type If<const CONDITION: bool, Yes, No> = <Condition<CONDITION> as Choose<Yes, No>>::Chosen;

/// A `bool` as a type.
pub struct Condition<const HOLDS: bool>;

/// Picks one of two types.
pub trait Choose<Yes, No> {
    /// The one that is picked.
    type Chosen;
}

impl<Yes, No> Choose<Yes, No> for Condition<true> {
    type Chosen = Yes;
}

impl<Yes, No> Choose<Yes, No> for Condition<false> {
    type Chosen = No;
}

/// A node that meets every bound of ours, and has no values. It takes the place of a type in a bound
/// that would be circular.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum AnyNode {}

/// The same, in the place of the type parameter at that index in a `static`.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum AnyArgument<const INDEX: usize> {}

impl<const INDEX: usize> Argument for AnyArgument<INDEX> {
    const HELD: Held = Held::Parameter(INDEX);
}

macro_rules! meet_every_bound {
    ($([$($parameter:tt)*] $ty:ty;)*) => {$(
        impl<$($parameter)*> NodeInfo for $ty {
            fn __layer(&self) -> Layer<'_> {
                Layer::new(None, None)
            }

            fn __layer_mut(&mut self, _: bool) -> LayerMut<'_> {
                LayerMut::None
            }
        }

        impl<$($parameter)*> Lend for $ty {
            fn __lend<'a>(&'a self, _: &mut impl Borrower<'a>, _: Trail) {}
        }

        impl<$($parameter)*> Rewritable for $ty {}
        impl<V, $($parameter)*> Walk<V> for $ty {}
        impl<Cx: ?Sized, $($parameter)*> CostIn<Cx> for $ty {}
    )*};
}

meet_every_bound! {
    [] AnyNode;
    [const INDEX: usize] AnyArgument<INDEX>;
}

/// Is the struct `T` sized, so that it can be given out as `dyn Any`?
pub struct Whole<T: ?Sized>(PhantomData<T>);

/// Stands for a struct that is not.
pub struct Unsized;

impl<T: ?Sized> Whole<T> {
    /// The one value.
    pub const LOOKUP: Self = Self(PhantomData);
}

impl<T: Any> Whole<T> {
    /// The value.
    #[inline]
    pub fn __as_any<'a>(&self, value: &'a T) -> Option<&'a dyn Any> {
        Some(value)
    }

    /// The value, to write to.
    #[inline]
    pub fn __as_any_mut<'a>(&self, value: &'a mut T) -> LayerMut<'a> {
        LayerMut::This(value)
    }

    /// The value, to lend.
    #[inline]
    pub fn __lend_any_mut<'a>(&self, value: &'a mut T) -> Option<&'a mut dyn Any> {
        Some(value)
    }
}

impl<T: ?Sized> Deref for Whole<T> {
    type Target = Unsized;

    #[inline]
    fn deref(&self) -> &Unsized {
        &Unsized
    }
}

#[expect(clippy::unused_self, reason = "method lookup is the point")]
impl Unsized {
    /// Nothing.
    #[inline]
    pub fn __as_any<T: ?Sized>(&self, _: &T) -> Option<&'static dyn Any> {
        None
    }

    /// Nothing.
    #[inline]
    pub fn __as_any_mut<'a, T: ?Sized>(&self, _: &'a mut T) -> LayerMut<'a> {
        LayerMut::None
    }

    /// Nothing.
    #[inline]
    pub fn __lend_any_mut<'a, T: ?Sized>(&self, _: &'a mut T) -> Option<&'a mut dyn Any> {
        None
    }
}
