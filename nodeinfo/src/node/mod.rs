//! The traits of a node, and what its queries read.

pub(crate) mod declared;
pub(crate) mod layer;
#[cfg(feature = "alloc")]
pub(crate) mod row;
pub(crate) mod tables;

use core::any::type_name;

use self::layer::{Inner, LayerMut, Layered, Parent, PropertyVisitor};
use self::tables::Summary;
use crate::class::NodeClass;
use crate::class::field::{InputType, InputTypes};
use crate::class::held::{HeldVariant, Holdings, Links};
use crate::cost::amount::Cost;
use crate::cost::dimension::{BuiltIn, Dimension};
use crate::cost::term::Count;
use crate::cost::units::{NodeCycles, NodeSize};
use crate::walk::regions::NestedVisitor;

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
pub trait NodeInfo: Layered {
    /// The node's class: for an enum, its variant's.
    #[inline]
    fn node_class(&self) -> &'static NodeClass {
        self.__summary().class
    }

    /// The node's latency: its dynamic cost if it has one, else its class's.
    ///
    /// This is the way to ask one node. For a target or in a context, prefer the provider's
    /// [`cycles`](crate::NodeCostProvider::cycles).
    #[inline(always)]
    fn estimated_cycles(&self) -> NodeCycles {
        NodeCycles(declared::clamped(self, BuiltIn::Cycles, move |name| {
            declared::count(self, name)
        }))
    }

    /// The node's code size: its dynamic cost if it has one, else its class's.
    ///
    /// This is the way to ask one node. For a target or in a context, prefer the provider's
    /// [`size`](crate::NodeCostProvider::size).
    #[inline(always)]
    fn estimated_size(&self) -> NodeSize {
        NodeSize(declared::clamped(self, BuiltIn::Size, move |name| declared::count(self, name)))
    }

    /// The node's cost in that dimension: its class's number, or its formula with the node's
    /// quantities. It is exact or unknown, and so does not stop at the `MAX` of cycles and size.
    ///
    /// Prefer those for cycles and size, and `Prices` for a machine's charges.
    #[inline(always)]
    fn estimated_in(&self, dimension: Dimension) -> Cost {
        declared::cost(self, dimension, move |name| declared::count(self, name))
    }

    /// Whether other nodes may use this one through an input of that type.
    ///
    /// Where the topmost class has neither `allowed_usage_types` nor `dynamic_usage_types`, every
    /// node allows [`InputType::Value`].
    #[inline]
    fn allows_usage(&self, ty: InputType) -> bool {
        let layer = self.__layer();
        !layer.is_wrapper && self.node_class().allows_usage(ty)
            || self.__own_usages().contains(ty)
            || layer.inner.is_some_and(|inner| inner.allows_usage(ty))
    }

    #[doc(hidden)]
    #[inline(always)]
    fn __summary(&self) -> Summary {
        *self.__layer().summary.expect("enums and transparent structs override `__summary`")
    }

    /// The quantity or dynamic cost of that name, from the outermost layer that has it.
    #[doc(hidden)]
    #[inline]
    fn __quantity(&self, name: &str) -> Option<Count> {
        self.__layer().inner_quantity(name)
    }

    /// Visits the nodes in its regions, one level down.
    #[doc(hidden)]
    #[inline(always)]
    fn __nested(&self, visit: &mut NestedVisitor<'_>) {
        if let Some(parent) = self.__layer().inner {
            parent.__nested(visit);
        }
    }

    /// `__nested` and then `estimated_size`, which for a `dyn` node is one virtual call.
    #[doc(hidden)]
    #[inline(always)]
    fn __nested_and_size(&self, visit: &mut NestedVisitor<'_>) -> NodeSize {
        self.__nested(visit);
        self.estimated_size()
    }

    /// The name of the value's type, behind any pointers.
    #[doc(hidden)]
    fn __type_name(&self) -> &'static str {
        type_name::<Self>()
    }

    /// The class of the enum, or the stand-in of the transparent struct, that the value is of.
    #[doc(hidden)]
    fn __type_class(&self) -> Option<&'static NodeClass> {
        None
    }

    /// Which variant of its enum the value is.
    #[doc(hidden)]
    #[inline]
    fn __position(&self) -> usize {
        0
    }

    /// The value's row in a table, where its type's rows start at `first`.
    #[doc(hidden)]
    #[inline(always)]
    fn __row(&self, _: Links<'_>, first: usize) -> usize {
        first + self.__position()
    }

    /// The cost from the type's constant table, or `UNSET` if that does not have it.
    #[doc(hidden)]
    #[inline]
    fn __tabled_cost(&self, _: Dimension) -> Cost {
        Cost::UNSET
    }

    #[doc(hidden)]
    #[inline]
    fn __own_usages(&self) -> InputTypes {
        InputTypes::EMPTY
    }

    #[doc(hidden)]
    fn __own_properties(&self, _: &mut PropertyVisitor<'_>) {}
}

/// A type that has a class of its own: any [`#[node_info]`](macro@crate::node_info) type but a
/// transparent struct or a part, or a pointer to such a type.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no node class",
    label = "no node class",
    note = "add `#[node_info]` to the type's definition; a `transparent` struct or a `part` has no class of its own"
)]
pub trait NodeType: NodeInfo {
    /// The type's class. An enum's lists those of its [variants](NodeClass::variants).
    const TYPE: &'static NodeClass;

    /// How many variants the type has; 1 for a struct.
    #[doc(hidden)]
    const __POSITIONS: usize = 1;

    /// The enum's transparent variants.
    #[doc(hidden)]
    const __HELD_VARIANTS: &'static [HeldVariant] = &[];

    /// Lists the enum's transparent variants, with the type's own arguments.
    #[doc(hidden)]
    const __HOLDINGS: Holdings = |_| {};

    /// Whether the type's layer can give the value as `dyn Any`.
    #[doc(hidden)]
    const __IS_ANY: bool = true;

    // Generated code reaches a parent only through this trait, so that a parent with no class
    // raises one error again and again, which rustc prints once.

    #[doc(hidden)]
    #[inline]
    fn __as_parent(&self) -> Option<Inner<'_>>
    where
        Self: Sized,
    {
        Some(Inner::parent(self))
    }

    #[doc(hidden)]
    #[inline]
    fn __nested_in_parent(&self, visit: &mut NestedVisitor<'_>) {
        self.__nested(visit);
    }

    #[doc(hidden)]
    #[inline(always)]
    fn __typed_parent(&self) -> Parent<'_, Self>
    where
        Self: Sized,
    {
        Parent { value: self, as_node: self, as_node_mut: |parent| parent }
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

/// An enum whose variants have no fields, so that all its values can be listed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a `#[node_info]` enum whose variants have no fields",
    note = "for any other type, put the prices in a `CostModel`, and call `Prices::new`"
)]
pub trait Fieldless: NodeType + Sized + 'static {
    /// Each value, in the order in which the variants are written.
    #[doc(hidden)]
    const VALUES: &'static [Self];
}

/// A type with no class of its own, whose fields a stand-in lists: a transparent struct, or a part.
pub trait StandIn {
    /// `Wrapper` or `Part`.
    type Kind;

    /// The stand-in.
    const CLASS: &'static NodeClass;
}

/// The kind of a transparent struct.
#[derive(Debug)]
pub enum Wrapper {}

/// The kind of a part.
#[derive(Debug)]
pub enum Part {}
