//! Asks rustc what the macro cannot tell from the way that a type is written.
//!
//! Each question has an inherent item that exists only where the answer is yes. Elsewhere lookup falls
//! back on the item of the same name in the trait `Otherwise`.

#![expect(missing_debug_implementations, reason = "type-level questions")]

use core::marker::PhantomData;

use crate::class::NodeClass;
use crate::class::held::Held;
use crate::node::{HoldsArguments, NodeType, StandIn, Wrapper};

/// Does `T` have a class, or a stand-in for one?
pub struct ClassOf<T: ?Sized>(PhantomData<T>);

/// A stand-in of that kind, if there is one.
pub struct StandInOfKind<Kind>(pub(super) Option<&'static NodeClass>, PhantomData<Kind>);

impl<T: NodeType + ?Sized> ClassOf<T> {
    /// The class.
    pub const OWN: Option<&'static NodeClass> = Some(T::TYPE);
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

/// The answers where there is no inherent one.
pub trait Otherwise {
    /// It has no class.
    const OWN: Option<&'static NodeClass> = None;
    /// It has no stand-in.
    const STAND_IN: StandInOfKind<Wrapper> = StandInOfKind(None, PhantomData);
    /// Its arguments hold nothing, or are not all nodes.
    const ARGUMENTS: &'static [Held] = &[];
    /// They differ.
    const IS_SAME: bool = false;
}

impl<T: ?Sized> Otherwise for ClassOf<T> {}
impl<A: ?Sized, B: ?Sized> Otherwise for Same<A, B> {}
