//! The generic methods of a node, and those of an iterator over nodes.

use core::fmt::{Debug, Display};

use crate::class::NodeClass;
use crate::class::field::Field;
use crate::label::{Label, Verbosity};
use crate::node::layer::LayerMut;
use crate::node::{NodeInfo, NodeType};
use crate::walk::traits::{
    Inputs, InputsMut, Successors, SuccessorsMut, read_edges, stops, write_edges,
};
use crate::walk::visitors::{InputSlot, SuccessorSlot};

/// Class tests, edge walks and labels, for every node.
///
/// The edge walks allocate nothing. They visit the parent's or transparent field's edges first,
/// then the node's own in declaration order. The closure's second argument is the node's own field
/// that holds the edge.
///
/// ```
/// use nodeinfo::prelude::*;
///
/// #[node_info(abstract, cycles = CYCLES_1, size = SIZE_1)]
/// struct BinaryNode {
///     #[node_info(input)] x: u32,
///     #[node_info(input)] y: u32,
/// }
///
/// #[node_info(name_template = "{i#x} + {i#y}")]
/// struct AddNode(#[node_info(parent)] BinaryNode);
///
/// let mut add = AddNode(BinaryNode { x: 1, y: 2 });
/// add.for_each_input_mut(|id, _| *id += 10);
///
/// assert!(add.is_a::<BinaryNode>());
/// assert_eq!(add.as_node::<BinaryNode>().map(|binary| binary.x), Some(11));
/// assert_eq!(add.node_label(&7, nodeinfo::Verbosity::Short).to_string(), "7|11 + 12");
/// ```
pub trait NodeExt: NodeInfo {
    /// Whether the node's class is `T`'s or below it.
    #[inline]
    fn is_a<T: NodeType + ?Sized>(&self) -> bool {
        self.node_class().is_subclass_of(T::TYPE)
    }

    /// The node itself, or the parent or transparent field inside it, that is a `T`.
    ///
    /// This is `None` where there is no such value, though [`is_a`](Self::is_a) may hold: for a
    /// parent named by `extends`, or another instantiation of a generic type.
    ///
    /// `T` must have no lifetime parameter, and its type parameters must be declared `'static`
    /// (`struct Const<V: 'static>`). Any other `T` could never be found, so asking for one fails
    /// `cargo build`. The node that is asked may borrow what it likes.
    #[inline]
    fn as_node<T: NodeType + 'static>(&self) -> Option<&T> {
        const { assert_findable::<T>() };
        let mut layer = self.__layer();
        loop {
            match layer.this.and_then(|this| this.downcast_ref()) {
                None => layer = layer.inner?.__layer(),
                found => return found,
            }
        }
    }

    /// [`as_node`](Self::as_node), to write to. It is `None` behind a shared pointer too.
    #[inline]
    fn as_node_mut<T: NodeType + 'static>(&mut self) -> Option<&mut T> {
        const { assert_findable::<T>() };
        let mut part = LayerMut::toward::<T, Self>(self);
        loop {
            match part {
                LayerMut::This(this) => return this.downcast_mut(),
                LayerMut::Inner(inner) => part = LayerMut::toward::<T, _>(inner),
                LayerMut::None => return None,
            }
        }
    }

    /// Calls `visit` on each input.
    #[inline(always)]
    fn for_each_input<H>(&self, mut visit: impl FnMut(&H, Field))
    where
        Self: Inputs<H>,
    {
        read_edges::<InputSlot, H, Self>(self, |edge, field| {
            visit(edge, field);
            false
        });
    }

    /// Lets `visit` rewrite each input.
    #[inline(always)]
    fn for_each_input_mut<H>(&mut self, mut visit: impl FnMut(&mut H, Field))
    where
        Self: InputsMut<H>,
    {
        write_edges::<InputSlot, H, Self>(self, |edge, field| {
            visit(edge, field);
            false
        });
    }

    /// Calls `visit` on each input, until it gives an error.
    ///
    /// # Errors
    ///
    /// The first that `visit` gives.
    #[inline(always)]
    fn try_for_each_input<H, E>(
        &self,
        mut visit: impl FnMut(&H, Field) -> Result<(), E>,
    ) -> Result<(), E>
    where
        Self: Inputs<H>,
    {
        let mut outcome = Ok(());
        read_edges::<InputSlot, H, Self>(self, |edge, field| {
            stops(visit(edge, field), &mut outcome)
        });
        outcome
    }

    /// Lets `visit` rewrite each input, until it gives an error.
    ///
    /// # Errors
    ///
    /// The first that `visit` gives.
    #[inline(always)]
    fn try_for_each_input_mut<H, E>(
        &mut self,
        mut visit: impl FnMut(&mut H, Field) -> Result<(), E>,
    ) -> Result<(), E>
    where
        Self: InputsMut<H>,
    {
        let mut outcome = Ok(());
        write_edges::<InputSlot, H, Self>(self, |edge, field| {
            stops(visit(edge, field), &mut outcome)
        });
        outcome
    }

    /// Calls `visit` on each successor.
    #[inline(always)]
    fn for_each_successor<H>(&self, mut visit: impl FnMut(&H, Field))
    where
        Self: Successors<H>,
    {
        read_edges::<SuccessorSlot, H, Self>(self, |edge, field| {
            visit(edge, field);
            false
        });
    }

    /// Lets `visit` rewrite each successor.
    #[inline(always)]
    fn for_each_successor_mut<H>(&mut self, mut visit: impl FnMut(&mut H, Field))
    where
        Self: SuccessorsMut<H>,
    {
        write_edges::<SuccessorSlot, H, Self>(self, |edge, field| {
            visit(edge, field);
            false
        });
    }

    /// The node as text, for an IR in which a node's `id` is of its inputs' handle type.
    fn node_label<'a, H: Debug>(&'a self, id: &'a H, verbosity: Verbosity) -> impl Display
    where
        Self: Inputs<H>,
    {
        Label { node: self, id, verbosity }
    }
}

impl<N: NodeInfo + ?Sized> NodeExt for N {}

#[track_caller]
const fn assert_findable<T: NodeType>() {
    if !T::__IS_ANY {
        crate::text::const_text::fail(&[
            "`as_node` and `of_type` can never find this `",
            T::TYPE.name(),
            "`: name the type itself, not a pointer to it, and declare its type parameters \
             `'static`; a type with a lifetime can only be tested, with `is_a` or `of_class`",
        ]);
    }
}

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
