//! The nodes that are nested in a node's regions.

use core::any::Any;
use core::ptr;

use super::contents::{Rewriting, Unchecked};
use super::visitors::{EdgeSlot, Visit, Visitor};
use super::{FieldPath, Walk};
use crate::node::NodeInfo;
use crate::node::layer::LayerMut;

/// A `'static` node that has a field marked `region`, or is transparent and so may hold one that
/// has.
///
/// ```
/// use nodeinfo::prelude::*;
///
/// #[node_info(cycles = 1, size = 1)]
/// enum Stmt {
///     Break,
///     Loop(#[node_info(region)] Vec<Stmt>),
/// }
///
/// let mut names = Vec::new();
/// Stmt::Loop(vec![Stmt::Break]).for_each_nested(|stmt| names.push(stmt.node_class().name()));
/// assert_eq!(names, ["Stmt::Break"]);
/// ```
pub trait Regions: NodeInfo + Sized + 'static {
    /// Visits each nested node that is of this type, one level down.
    #[inline(always)]
    fn for_each_nested<'a>(&'a self, mut visit: impl FnMut(&'a Self))
    where
        Self: for<'f> Walk<'a, NestedReader<'a, 'f>, Unchecked>,
    {
        let mut visit = |node: &'a dyn Any| node.downcast_ref().into_iter().for_each(&mut visit);
        self.__walk(&mut NestedReader(&mut visit), FieldPath::START);
    }

    /// Lets `visit` rewrite each nested node that is of this type, one level down.
    #[inline(always)]
    fn for_each_nested_mut<'a>(&'a mut self, mut visit: impl FnMut(&'a mut Self))
    where
        Self: for<'f> Walk<'a, NestedWriter<'a, 'f>, Rewriting>,
    {
        let mut visit =
            |node: &'a mut dyn Any| node.downcast_mut().into_iter().for_each(&mut visit);
        self.__walk_mut(&mut NestedWriter(&mut visit), FieldPath::START);
    }
}

/// How a walk hands a node in a region to its visitor.
///
/// `NodeInfo` itself would do as the supertrait of `Walk`. But it has no parameters, so rustc would
/// report a field that is no node once more, for the bound on its walk.
pub trait Nested<'a, V> {
    /// Shows it the node.
    fn __show_nested(&'a self, visitor: &mut V);

    /// Lets it rewrite the node.
    fn __show_nested_mut(&'a mut self, visitor: &mut V);
}

impl<'a, V: Visitor<'a>, N: NodeInfo + ?Sized> Nested<'a, V> for N {
    #[inline(always)]
    fn __show_nested(&'a self, visitor: &mut V) {
        visitor.nested(self);
    }

    #[inline(always)]
    fn __show_nested_mut(&'a mut self, visitor: &mut V) {
        visitor.nested_mut(self);
    }
}

/// Visits the nested nodes that are `'static`, for their types to be told.
pub struct NestedReader<'a, 'f>(&'f mut dyn FnMut(&'a dyn Any));

impl<'a> Visitor<'a> for NestedReader<'a, '_> {
    #[inline(always)]
    fn nested<N: NodeInfo + ?Sized>(&mut self, node: &'a N) {
        if let Some(node) = node.__layer().this {
            (self.0)(node);
        }
    }
}

/// The same, for writing.
pub struct NestedWriter<'a, 'f>(&'f mut dyn FnMut(&'a mut dyn Any));

impl<'a> Visitor<'a> for NestedWriter<'a, '_> {
    #[inline(always)]
    fn nested_mut<N: NodeInfo + ?Sized>(&mut self, node: &'a mut N) {
        if let LayerMut::This(node) = node.__layer_mut(true) {
            (self.0)(node);
        }
    }
}

/// Takes every nested node on behalf of a sum, whatever its type.
///
/// A node that is handed on through `dyn` takes several indirect calls. So where the sum is of the
/// sizes that the attributes give, those that are plain numbers are added up on the spot.
pub struct NestedVisitor<'f> {
    /// The name of the type whose flat sizes are added up, if any are.
    summed_type: Option<&'static str>,
    pub(crate) flat_size: u64,
    /// Takes each other node, and is left to visit those that are nested in it.
    visit: &'f mut dyn FnMut(&dyn NodeInfo),
}

impl<'f> NestedVisitor<'f> {
    #[inline(always)]
    pub(crate) fn new(
        summed_type: Option<&'static str>,
        visit: &'f mut dyn FnMut(&dyn NodeInfo),
    ) -> Self {
        Self { summed_type, flat_size: 0, visit }
    }
}

impl<'a> Visitor<'a> for NestedVisitor<'_> {
    #[inline(always)]
    fn nested<N: NodeInfo + ?Sized>(&mut self, node: &'a N) {
        let sum =
            node.__summary().flat_size().and_then(|size| self.flat_size.checked_add(size.into()));
        match sum {
            // Equal names at two addresses only send the node the slower way.
            Some(sum) if self.summed_type.is_some_and(|name| ptr::eq(name, node.__type_name())) => {
                self.flat_size = sum;
                node.__nested(self);
            }
            // The node may be unsized, and a reference to it is a node that is not.
            _ => (self.visit)(&node),
        }
    }
}

#[diagnostic::do_not_recommend]
impl<'a, Slot: EdgeSlot, H: ?Sized> Visit<'a, Slot, H> for NestedReader<'a, '_> {}
#[diagnostic::do_not_recommend]
impl<'a, Slot: EdgeSlot, H: ?Sized> Visit<'a, Slot, H> for NestedWriter<'a, '_> {}
#[diagnostic::do_not_recommend]
impl<Slot: EdgeSlot, H: ?Sized> Visit<'_, Slot, H> for NestedVisitor<'_> {}

/// The body of `NodeInfo::__nested` for a type that has a region.
#[inline(always)]
pub fn walk_nested<'a, 'f, N>(node: &'a N, visitor: &mut NestedVisitor<'f>)
where
    N: Walk<'a, NestedVisitor<'f>, Unchecked> + ?Sized,
{
    node.__walk(visitor, FieldPath::START);
}
