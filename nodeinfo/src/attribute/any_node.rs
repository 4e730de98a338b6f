//! A type that takes the place of a node where the macro cannot name one.

use crate::class::held::Held;
use crate::node::NodeInfo;
use crate::node::layer::{Layer, LayerMut};
use crate::pricing::context::CostWith;
use crate::walk::contents::{Access, Accounted, Question};
use crate::walk::visitors::Visitor;
use crate::walk::{HasHandle, Walk};

/// A node that meets every bound of ours, and has no values. It takes the place of a type in a bound
/// that would be circular, and of a type parameter in a `static`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum AnyNode {}

impl NodeInfo for AnyNode {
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
