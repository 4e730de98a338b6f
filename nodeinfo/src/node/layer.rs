//! The layers of a node, and the walk from one to the next.
//!
//! A node is a stack of layers: the value itself, the node in its `parent` or `transparent` field,
//! and so on. Generated code describes one layer, and the functions here do the rest.

use core::any::Any;
use core::fmt;

use super::tables::Summary;
use super::{NodeInfo, NodeType};
use crate::class::field::Field;
use crate::class::held::Held;
use crate::cost::term::Count;

/// Takes each property of a layer.
pub type PropertyVisitor<'a> = dyn FnMut(Field, &dyn fmt::Display) + 'a;

/// The part of [`NodeInfo`] that gives a node's outermost layer. `S` is a shape, as
/// `shape/mod.rs` explains.
pub trait Layered<S = ()> {
    /// The layer.
    fn __layer(&self) -> Layer<'_>;

    /// The same for writing, which can only give out one of its parts: `this`, or else `inner`.
    fn __layer_mut(&mut self, wants_this: bool) -> LayerMut<'_>;

    /// The type, as a transparent field holds it.
    fn __held() -> Held
    where
        Self: Sized;
}

/// One layer of a node.
#[derive(Clone, Copy)]
#[expect(missing_debug_implementations, reason = "it holds nodes, which need not be `Debug`")]
pub struct Layer<'a> {
    /// A struct's summary rides here, because one more generated method would slow every build.
    pub(super) summary: Option<&'static Summary>,
    pub(crate) this: Option<&'a dyn Any>,
    pub(crate) inner: Option<&'a dyn NodeInfo>,
    /// The inner node is a `transparent` field, and not a parent.
    pub(crate) is_wrapper: bool,
}

/// The node in a `parent` or `transparent` field.
#[expect(missing_debug_implementations, reason = "it holds nodes, which need not be `Debug`")]
pub struct Inner<'a> {
    pub(super) node: &'a dyn NodeInfo,
    pub(super) is_transparent: bool,
}

impl<'a> Inner<'a> {
    #[inline]
    pub(crate) fn parent(node: &'a dyn NodeInfo) -> Self {
        Self { node, is_transparent: false }
    }

    #[inline]
    pub(crate) fn transparent(node: &'a dyn NodeInfo) -> Self {
        Self { node, is_transparent: true }
    }
}

/// A struct's parent, with the proof that it is a node.
///
/// A bound could say so too. But where the parent is no node, it would then fail for each impl of the
/// child, and each would be an error of its own.
#[expect(missing_debug_implementations, reason = "it holds nodes, which need not be `Debug`")]
pub struct Parent<'a, P> {
    pub(crate) value: &'a P,
    pub(crate) as_node: &'a dyn NodeInfo,
    pub(crate) as_node_mut: fn(&mut P) -> &mut dyn NodeInfo,
}

impl<'a> Layer<'a> {
    /// The layer of an enum or a transparent struct.
    #[inline]
    pub fn new(this: Option<&'a dyn Any>, inner: Option<Inner<'a>>) -> Self {
        let is_wrapper = inner.as_ref().is_some_and(|inner| inner.is_transparent);
        Self { summary: None, this, inner: inner.map(|inner| inner.node), is_wrapper }
    }

    /// The layer of a struct that has a class.
    #[inline]
    pub fn of<N: NodeType + ?Sized>(this: Option<&'a dyn Any>, inner: Option<Inner<'a>>) -> Self {
        Self { summary: Some(const { &Summary::of(N::TYPE) }), ..Self::new(this, inner) }
    }

    /// The quantity of that name, from the layers inside this one.
    #[inline]
    pub fn inner_quantity(self, name: &str) -> Option<Count> {
        self.inner?.__quantity(name)
    }
}

/// One part of a layer, to write to.
#[expect(missing_debug_implementations, reason = "it holds nodes, which need not be `Debug`")]
pub enum LayerMut<'a> {
    /// The value itself.
    This(&'a mut dyn Any),
    /// The node inside it.
    Inner(&'a mut dyn NodeInfo),
    /// There is no such part, or it is behind a shared pointer.
    None,
}

impl<'a> LayerMut<'a> {
    /// The node's `this` if that is a `T`, else its `inner`.
    #[inline]
    pub(crate) fn toward<T: Any, N: NodeInfo + ?Sized>(node: &'a mut N) -> Self {
        let is_here = N::__layer(node).this.is_some_and(<dyn Any>::is::<T>);
        N::__layer_mut(node, is_here)
    }
}
