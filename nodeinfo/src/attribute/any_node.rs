//! Types that take the place of a node where the macro cannot name one.

use crate::class::held::Held;
use crate::node::layer::{Layer, LayerMut};
use crate::node::{Argument, NodeInfo};
use crate::pricing::context::CostWith;
use crate::walk::contents::{Access, Accounted, Question};
use crate::walk::visitors::Visitor;
use crate::walk::{HasHandle, Walk};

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

        impl<'a, V: Visitor<'a>, A: Access, $($parameter)*> Walk<'a, V, A> for $ty {}
        impl<H: ?Sized, $($parameter)*> HasHandle<H> for $ty {}
        impl<Cx: ?Sized, $($parameter)*> CostWith<Cx> for $ty {}
    )*};
}

meet_every_bound! {
    [] AnyNode;
    [const INDEX: usize] AnyArgument<INDEX>;
}

impl Accounted for AnyNode {
    type Contents<Q: Question> = ();
}
