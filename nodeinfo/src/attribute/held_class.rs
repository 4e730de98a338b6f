//! The class of a type that a transparent field holds.

#![expect(missing_debug_implementations, reason = "type-level questions")]

use super::questions::StandInOfKind;
use crate::class::NodeClass;
use crate::node::Wrapper;

/// The kind of stand-in that a transparent field may hold.
#[diagnostic::on_unimplemented(
    message = "a `part` has no class or costs, so it cannot be `transparent`",
    label = "a part",
    note = "remove the mark: beside `data = [..]`, a part's edges are walked without one"
)]
pub trait HasCosts {}

#[diagnostic::do_not_recommend]
impl HasCosts for Wrapper {}

/// Joins the two answers of [`ClassOf`](super::ClassOf).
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
