//! The layers of a node, and the walk from one to the next.
//!
//! A node is a stack of layers: the value itself, the node in its `parent` or `transparent` field,
//! and so on. Generated code describes one layer, and the functions here do the rest.

use core::any::Any;
use core::fmt;

use super::summary::{Summary, out_of_line};
use super::{NodeInfo, NodeType};
use crate::class::field::Field;
use crate::cost::amount::Cost;
use crate::cost::dimension::{BuiltIn, Dimension};
use crate::cost::estimate::Estimate;
use crate::cost::quantity::{QuantityKey, QuantityName};

/// Takes each property of a layer.
pub type PropertyVisitor<'a> = dyn FnMut(Field, &dyn fmt::Display) + 'a;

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
        let is_here = node.__layer().this.is_some_and(<dyn Any>::is::<T>);
        node.__layer_mut(is_here)
    }
}

/// A layer's value for a quantity that it has: `None` if that is negative, too large or unknown.
#[derive(Clone, Copy, Debug)]
pub struct Count(pub Option<u64>);

/// The node's cycles or size, with no context.
#[inline(always)]
pub(crate) fn estimate<N: NodeInfo + ?Sized>(node: &N, which: BuiltIn) -> Estimate {
    let summary = node.__summary();
    summary.estimate(which, move || dynamic_cost(node, which), move |name| quantity(node, name.key))
}

/// What the outermost dynamic cost that answers gives, or `UNSET` to leave the cost to the class.
#[inline]
pub(crate) fn dynamic_cost<N: NodeInfo + ?Sized>(node: &N, which: BuiltIn) -> Estimate {
    node.__own_cost(which).unwrap_or_else(|| node.__layer().inner_dynamic_cost(which))
}

/// Whether this layer or a later one may have a dynamic cost that counts.
///
/// A wrapper's summary comes from the innermost wrapper, so to ask each would take quadratic time.
#[inline]
pub(crate) fn may_be_dynamic<N: NodeInfo + ?Sized>(node: &N, which: BuiltIn) -> bool {
    node.__layer().is_wrapper || node.__summary().is_dynamic(which)
}

impl Layer<'_> {
    #[inline]
    pub(crate) fn inner_dynamic_cost(self, which: BuiltIn) -> Estimate {
        self.inner.map_or(Estimate::UNSET, |inner| inner.__dynamic_cost(which))
    }

    #[inline]
    pub(crate) fn inner_quantity(self, key: QuantityKey) -> Option<u64> {
        self.inner?.__layered_quantity(key)
    }
}

/// The quantity with that key, from the outermost layer that has it.
#[inline(always)]
pub(crate) fn quantity<N: NodeInfo + ?Sized>(node: &N, key: QuantityKey) -> Option<u64> {
    match node.__own_quantity(key) {
        Some(Count(count)) => count,
        None => node.__layer().inner_quantity(key),
    }
}

/// The node's cost in a dimension of the user's, where `count` gives its quantities.
#[inline(always)]
pub(crate) fn declared_cost<N: NodeInfo + ?Sized>(
    node: &N,
    dimension: Dimension,
    count: impl FnMut(QuantityName<'_>) -> Option<u64>,
) -> Cost {
    // A sum asks this too, and the optimizer then tests it only once.
    if let Some(number) = node.__tabled_cost(dimension).number() {
        return Cost::new(number);
    }
    out_of_line(move || node.node_class().formula(dimension).evaluate(dimension, count))
}
