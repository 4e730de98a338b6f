//! Asks rustc what the macro cannot tell from the way that a type is written.
//!
//! Each question has an inherent item that exists only where the answer is yes. Elsewhere lookup falls
//! back on the item of the same name in the trait `Otherwise`.

#![expect(missing_debug_implementations, reason = "type-level questions")]

use core::marker::PhantomData;

use crate::class::NodeClass;
use crate::class::held::Held;
use crate::class::input_type::InputType;
use crate::node::{HoldsArguments, NodeInfo, NodeType, StandIn, Wrapper};
use crate::text::const_text;

/// Does `T` have a class, or a stand-in for one?
pub struct ClassOf<T: ?Sized>(PhantomData<T>);

/// A stand-in of that kind, if there is one.
pub struct StandInOfKind<Kind>(pub(super) Option<&'static NodeClass>, PhantomData<Kind>);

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

/// Fails if a type in `data = [..]` is the handle under another path.
#[track_caller]
pub const fn check_not_handle(is_handle: bool) {
    if is_handle {
        const_text::fail(&[
            "this is a handle, so it cannot be data; mark a field `skip` if it is no edge",
        ]);
    }
}
