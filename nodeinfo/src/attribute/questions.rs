//! Asks rustc what the macro cannot tell from the way that a type is written.
//!
//! Each question has an inherent item that exists only where the answer is yes. Elsewhere lookup falls
//! back on the item of the same name in the trait `Otherwise`.

#![expect(missing_debug_implementations, reason = "type-level questions")]

use core::any::{Any, type_name};
use core::marker::PhantomData;
use core::ops::Deref;

use crate::class::NodeClass;
use crate::class::held::{Held, Holder, Holding, Holdings};
use crate::node::layer::{Layer, LayerMut, Layered};
use crate::node::{NodeInfo, NodeType, StandIn, Wrapper};
use crate::pricing::context::CostWith;
use crate::text::const_text;
use crate::walk::contents::{Access, Accounted, Question};
use crate::walk::visitors::Visitor;
use crate::walk::{HasHandle, Walk};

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
    /// It is not sized.
    const IS_SIZED: bool = false;

    /// It is no node.
    fn argument() -> Holding {
        Holding::Argument("", Held::Any)
    }
}

impl<T: ?Sized> Otherwise for ClassOf<T> {}
impl<T: ?Sized> Otherwise for MaybeSized<T> {}
impl<A: ?Sized, B: ?Sized> Otherwise for Same<A, B> {}

/// A node that meets every bound of ours, and has no values. It takes the place of a type in a bound
/// that would be circular, and of a type parameter in a `static`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum AnyNode {}

impl NodeInfo for AnyNode {}

impl Layered for AnyNode {
    fn __layer(&self) -> Layer<'_> {
        match *self {}
    }

    fn __layer_mut(&mut self, _: bool) -> LayerMut<'_> {
        match *self {}
    }

    fn __held() -> Held {
        Held::Any
    }
}

impl<'a, V: Visitor<'a>, A: Access> Walk<'a, V, A> for AnyNode {}
impl<H: ?Sized> HasHandle<H> for AnyNode {}
impl<Cx: ?Sized, Fuel> CostWith<Cx, Fuel> for AnyNode {}

impl Accounted for AnyNode {
    type Contents<Q: Question> = ();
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
pub trait Choose<Yes: ?Sized, No> {
    /// The one that is picked.
    type Chosen: ?Sized;
}

impl<Yes: ?Sized, No> Choose<Yes, No> for Condition<true> {
    type Chosen = Yes;
}

impl<Yes: ?Sized, No> Choose<Yes, No> for Condition<false> {
    type Chosen = No;
}

/// Is the struct `T` sized, so that it can be given out as `dyn Any`?
pub struct MaybeSized<T: ?Sized>(PhantomData<T>);

/// Stands for a struct that is not.
pub struct Unsized;

impl<T: ?Sized> MaybeSized<T> {
    /// The one value.
    pub const LOOKUP: Self = Self(PhantomData);
}

impl<T: Any> MaybeSized<T> {
    /// It is.
    pub const IS_SIZED: bool = true;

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
}

impl<T: ?Sized> Deref for MaybeSized<T> {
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
}
