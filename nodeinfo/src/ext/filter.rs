//! Picking nodes by class.

use crate::class::NodeClass;
use crate::ext::node::NodeExt;
use crate::node::{NodeInfo, NodeType};

/// Filters for anything that iterates over nodes. Neither allocates.
///
/// ```
/// use nodeinfo::prelude::*;
///
/// #[node_info(cycles = CYCLES_1, size = SIZE_1)]
/// enum Op {
///     Add,
///     Call,
/// }
///
/// let ops = [Op::Call, Op::Add, Op::Call];
/// assert_eq!(ops.iter().of_class(Op::TYPE.variant("Call")).count(), 2);
/// ```
pub trait NodeIteratorExt: IntoIterator<Item: NodeInfo> + Sized {
    /// The items that are of that class or below it.
    #[inline]
    fn of_class(self, class: &'static NodeClass) -> impl Iterator<Item = Self::Item> {
        self.into_iter().filter(move |node| node.node_class().is_subclass_of(class))
    }

    /// The `T` in each item that has one, as [`as_node`](NodeExt::as_node) finds it.
    #[inline]
    fn of_type<'a, T: NodeType + 'static>(self) -> impl Iterator<Item = &'a T>
    where
        Self::Item: NodeRef<'a>,
    {
        self.into_iter().filter_map(|item| item.into_ref().as_node())
    }
}

impl<I: IntoIterator<Item: NodeInfo>> NodeIteratorExt for I {}

/// A reference to a node. It spares `of_type` a second type parameter, which callers would have to
/// write.
#[diagnostic::on_unimplemented(
    message = "`of_type` needs references to nodes, but the items are `{Self}`",
    note = "iterate with `.iter()`"
)]
pub trait NodeRef<'a> {
    /// What it points to.
    type Node: NodeInfo + ?Sized + 'a;

    /// The reference, shared.
    fn into_ref(self) -> &'a Self::Node;
}

impl<'a, N: NodeInfo + ?Sized> NodeRef<'a> for &'a N {
    type Node = N;

    #[inline]
    fn into_ref(self) -> &'a N {
        self
    }
}

impl<'a, N: NodeInfo + ?Sized> NodeRef<'a> for &'a mut N {
    type Node = N;

    #[inline]
    fn into_ref(self) -> &'a N {
        self
    }
}
