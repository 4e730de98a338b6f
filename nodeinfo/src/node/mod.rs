//! The traits of a node, and the walk from a node to the parent or transparent field inside it.
//!
//! A node is a stack of layers: the value itself, the node in its `parent` or `transparent` field,
//! and so on. Generated code describes one layer, and the provided methods here do the rest.

pub(crate) mod summary;

use core::any::Any;
use core::fmt;

use crate::class::NodeClass;
use crate::class::field::Field;
use crate::class::input_type::{InputType, InputTypes};
use crate::cost::estimate::{Cost, Metric};
use crate::cost::units::{NodeCycles, NodeSize};
use crate::node::summary::Summary;

/// A value in a compiler's IR that knows its class and its costs.
///
/// Only [`#[node_info]`](macro@crate::node_info) implements this trait. It is dyn-compatible, may
/// be a supertrait of your own, and holds for `&N`, `&mut N`, `Box<N>`, `Rc<N>` and `Arc<N>`.
/// [`NodeExt`](crate::NodeExt) has the generic methods.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a node",
    label = "not a node",
    note = "add `#[node_info]` to the type's definition"
)]
pub trait NodeInfo {
    /// The node's class: for an enum, its variant's.
    #[inline]
    fn node_class(&self) -> &'static NodeClass {
        self.__summary().class
    }

    /// The node's latency: its dynamic cost if it has one, else its class's.
    #[inline(always)]
    fn estimated_cycles(&self) -> NodeCycles {
        NodeCycles(self.__summary().cost(Metric::Cycles, || dynamic_cost(self, Metric::Cycles)))
    }

    /// The node's code size: its dynamic cost if it has one, else its class's.
    #[inline(always)]
    fn estimated_size(&self) -> NodeSize {
        NodeSize(self.__summary().cost(Metric::Size, || dynamic_cost(self, Metric::Size)))
    }

    /// Whether other nodes may use this one through an input of that type.
    ///
    /// Where the topmost class has neither `allowed_usage_types` nor `dynamic_usage_types`, every
    /// node allows [`InputType::Value`].
    #[inline]
    fn allows_usage(&self, ty: InputType) -> bool {
        self.node_class().allows_usage(ty)
            || self.__own_usages().contains(ty)
            || self.__layer().inner.is_some_and(|inner| inner.allows_usage(ty))
    }

    #[doc(hidden)]
    fn __layer(&self) -> Layer<'_>;

    /// `__layer` for writing, which can only give out one of its parts: `this`, or else `inner`.
    #[doc(hidden)]
    fn __layer_mut(&mut self, wants_this: bool) -> LayerMut<'_>;

    #[doc(hidden)]
    #[inline(always)]
    fn __summary(&self) -> Summary {
        *self.__layer().summary.expect("enums and transparent structs override `__summary`")
    }

    /// What this layer's dynamic cost gives, or `None` to ask the next.
    #[doc(hidden)]
    #[inline]
    fn __own_cost(&self, _: Metric) -> Option<Cost> {
        None
    }

    #[doc(hidden)]
    #[inline]
    fn __own_usages(&self) -> InputTypes {
        InputTypes::EMPTY
    }

    #[doc(hidden)]
    fn __own_properties(&self, _: &mut PropertyVisitor<'_>) {}

    // These two are for a `transparent` field what those of `NodeType` are for a parent.

    #[doc(hidden)]
    #[inline]
    fn __as_inner(&self) -> Option<&dyn NodeInfo>
    where
        Self: Sized,
    {
        Some(self)
    }

    #[doc(hidden)]
    #[inline]
    fn __as_inner_mut(&mut self) -> LayerMut<'_>
    where
        Self: Sized,
    {
        LayerMut::Inner(self)
    }
}

/// A type that has a class of its own: any [`#[node_info]`](macro@crate::node_info) type but a
/// transparent struct, or a pointer to one.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no node class",
    label = "no node class",
    note = "add `#[node_info]` to the type's definition; a `transparent` struct has no class of its own"
)]
pub trait NodeType: NodeInfo {
    /// The type's class. An enum's lists those of its [variants](NodeClass::variants).
    const TYPE: &'static NodeClass;

    /// Whether the type's layer can give the value as `dyn Any`.
    #[doc(hidden)]
    const __IS_ANY: bool = true;

    // Generated code reaches a parent only through this trait, so that a parent with no class
    // raises one error again and again, which rustc prints once.

    #[doc(hidden)]
    #[inline]
    fn __as_parent(&self) -> Option<&dyn NodeInfo>
    where
        Self: Sized,
    {
        Some(self)
    }

    /// The layer of a `'static` struct that holds this parent, in one call: most structs are such.
    #[doc(hidden)]
    #[inline]
    fn __layer_of_child<'a, N: NodeType + Any>(&'a self, child: &'a N) -> Layer<'a>
    where
        Self: Sized,
    {
        Layer::of::<N>(Some(child), Some(self))
    }

    #[doc(hidden)]
    #[inline]
    fn __as_parent_mut(&mut self) -> LayerMut<'_>
    where
        Self: Sized,
    {
        LayerMut::Inner(self)
    }
}

/// Takes each property of a layer.
pub type PropertyVisitor<'a> = dyn FnMut(Field, &dyn fmt::Display) + 'a;

/// One layer of a node.
#[derive(Clone, Copy)]
#[expect(missing_debug_implementations, reason = "it holds nodes, which need not be `Debug`")]
pub struct Layer<'a> {
    /// A struct's summary rides here, because one more generated method would slow every build.
    summary: Option<&'static Summary>,
    pub(crate) this: Option<&'a dyn Any>,
    pub(crate) inner: Option<&'a dyn NodeInfo>,
}

impl<'a> Layer<'a> {
    /// The layer of an enum or a transparent struct.
    #[inline]
    pub fn new(this: Option<&'a dyn Any>, inner: Option<&'a dyn NodeInfo>) -> Self {
        Self { summary: None, this, inner }
    }

    /// The layer of a struct that has a class.
    #[inline]
    pub fn of<N: NodeType + ?Sized>(
        this: Option<&'a dyn Any>,
        inner: Option<&'a dyn NodeInfo>,
    ) -> Self {
        Self { summary: Some(const { &Summary::of(N::TYPE) }), this, inner }
    }

    #[inline]
    pub(crate) fn inner_cost(self, metric: Metric) -> Option<Cost> {
        self.inner.map(|inner| match metric {
            Metric::Cycles => inner.estimated_cycles().0,
            Metric::Size => inner.estimated_size().0,
        })
    }
}

#[inline]
pub(crate) fn dynamic_cost<N: NodeInfo + ?Sized>(node: &N, metric: Metric) -> Option<Cost> {
    node.__own_cost(metric).or_else(|| node.__layer().inner_cost(metric))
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
