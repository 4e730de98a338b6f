//! Asks rustc what the macro cannot tell from the way that a type is written.
//!
//! Each question has an inherent item that exists only where the answer is yes. Elsewhere lookup falls
//! back on the item of the same name in the trait `Otherwise`.

#![expect(missing_debug_implementations, reason = "type-level questions")]

use core::any::type_name;
use core::marker::PhantomData;

use crate::class::NodeClass;
use crate::class::held::{Held, Holder, Holding, Holdings};
use crate::node::{NodeInfo, NodeType, StandIn, Wrapper};

/// Does `T` have a class, or a stand-in for one, and what does it hold?
pub struct ClassOf<T: ?Sized>(PhantomData<T>);

/// A stand-in of that kind, if there is one.
pub struct StandInOfKind<Kind>(pub Option<&'static NodeClass>, PhantomData<Kind>);

impl<T: NodeType + ?Sized> ClassOf<T> {
    /// The class.
    pub const OWN: Option<&'static NodeClass> = Some(T::TYPE);
}

impl<T: StandIn + ?Sized> ClassOf<T> {
    /// The stand-in.
    pub const STAND_IN: StandInOfKind<T::Kind> = StandInOfKind(Some(T::CLASS), PhantomData);
}

impl<T: Holder + ?Sized> ClassOf<T> {
    /// Lists its transparent fields.
    pub const HOLDINGS: Holdings = T::holdings;
}

impl<T: NodeInfo> ClassOf<T> {
    /// It is a node, which a pointer inside a generic type may lead to.
    pub fn argument() -> Holding {
        Holding::Argument(type_name::<T>(), T::__held())
    }
}

/// The kind of stand-in that a transparent field may hold.
#[diagnostic::on_unimplemented(
    message = "a `part` has no class or costs, so it cannot be `transparent`",
    label = "a part",
    note = "remove the mark: beside `data = [..]`, a part's edges are walked without one"
)]
pub trait HasCosts {}

#[diagnostic::do_not_recommend]
impl HasCosts for Wrapper {}

/// Joins the answers about the type of a transparent field.
pub struct FieldType;

impl FieldType {
    /// Its class or its stand-in.
    #[expect(clippy::needless_pass_by_value, reason = "a reference would not live long enough")]
    pub const fn class<Kind: HasCosts>(
        own: Option<&'static NodeClass>,
        stand_in: StandInOfKind<Kind>,
    ) -> Option<&'static NodeClass> {
        if own.is_some() { own } else { stand_in.0 }
    }

    /// What is known of it.
    pub fn held(class: Option<&'static NodeClass>, holdings: Holdings) -> Held {
        class.map_or(Held::Any, |class| Held::holder(class, holdings))
    }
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
    /// It has no transparent fields.
    const HOLDINGS: Holdings = |_| {};
    /// They differ.
    const IS_SAME: bool = false;

    /// It is no node.
    fn argument() -> Holding {
        Holding::Argument("", Held::Any)
    }
}

impl<T: ?Sized> Otherwise for ClassOf<T> {}
impl<A: ?Sized, B: ?Sized> Otherwise for Same<A, B> {}
