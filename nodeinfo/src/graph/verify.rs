//! Checking that a graph's edges lead to nodes that allow them.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Debug;
use core::{fmt, slice};

use super::indexed::IndexedGraph;
use crate::class::NodeClass;
use crate::class::field::{Field, InputType};
use crate::ext::node::NodeExt;
use crate::walk::traits::{GraphNode, Inputs};

/// Checks every input and successor of a graph, given as `(id, node)` pairs.
///
/// ```
/// use nodeinfo::prelude::*;
///
/// #[node_info(cycles = CYCLES_1, size = SIZE_1, inputs = u32)]
/// enum Op {
///     Zero,
///     Neg(u32),
/// }
///
/// let errors = nodeinfo::verify_edges([(0, &Op::Zero), (1, &Op::Neg(5))]).unwrap_err();
/// assert_eq!(
///     errors.iter().next().unwrap().to_string(),
///     "node 1 (Op::Neg): `0` points to 5, which is not in the graph",
/// );
/// ```
///
/// # Errors
///
/// One for each edge to a node that is not there, each input whose target does not
/// [allow](crate::NodeInfo::allows_usage) its type (`Unchecked` is exempt), and each repeat of an
/// id. They come in the order of the nodes.
pub fn verify_edges<H: Ord + Debug, N: GraphNode<H>>(
    nodes: impl IntoIterator<Item = (H, N)>,
) -> Result<(), EdgeErrors> {
    verify(nodes, |node, visit| node.for_each_successor(visit))
}

/// [`verify_edges`] for inputs alone, where successors are of another type.
///
/// # Errors
///
/// As for [`verify_edges`].
pub fn verify_inputs<H: Ord + Debug, N: Inputs<H>>(
    nodes: impl IntoIterator<Item = (H, N)>,
) -> Result<(), EdgeErrors> {
    verify(nodes, |_, _| {})
}

fn verify<H: Ord + Debug, N: Inputs<H>>(
    nodes: impl IntoIterator<Item = (H, N)>,
    for_each_successor: impl Fn(&N, &mut dyn FnMut(&H, Field)),
) -> Result<(), EdgeErrors> {
    let graph = IndexedGraph::new(nodes);
    let mut errors = Vec::new();
    for (position, node) in graph.nodes.iter().enumerate() {
        let mut report = |error| {
            errors.push(EdgeError {
                node: format!("{:?}", graph.id(position)),
                class: node.node_class(),
                error,
            });
        };
        if graph.is_repeat(position) {
            report(ErrorKind::DuplicateId);
        }
        let mut check = |to: &H, field: Field, usage: Option<InputType>| {
            let target = graph.position(to).map(|position| &graph.nodes[position]);
            match (target, usage) {
                (None, _) => report(ErrorKind::Dangling { field, to: format!("{to:?}") }),
                (Some(target), Some(ty))
                    if ty != InputType::Unchecked && !target.allows_usage(ty) =>
                {
                    report(ErrorKind::Usage {
                        field,
                        to: format!("{to:?}"),
                        class: target.node_class(),
                        ty,
                    });
                }
                _ => {}
            }
        };
        node.for_each_input(|to, field| {
            check(to, field, field.input_type().or(Some(InputType::Value)));
        });
        for_each_successor(node, &mut |to, field| check(to, field, None));
    }
    if errors.is_empty() { Ok(()) } else { Err(EdgeErrors { errors }) }
}

/// One error in a graph. Ids are kept as their `Debug` text, so it borrows nothing.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct EdgeError {
    node: String,
    class: &'static NodeClass,
    error: ErrorKind,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum ErrorKind {
    DuplicateId,
    Dangling { field: Field, to: String },
    Usage { field: Field, to: String, class: &'static NodeClass, ty: InputType },
}

impl EdgeError {
    /// The class of the node at error.
    pub const fn class(&self) -> &'static NodeClass {
        self.class
    }

    /// The edge at error, or `None` if the error is a repeated id.
    pub const fn field(&self) -> Option<Field> {
        match self.error {
            ErrorKind::DuplicateId => None,
            ErrorKind::Dangling { field, .. } | ErrorKind::Usage { field, .. } => Some(field),
        }
    }
}

impl fmt::Display for EdgeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "node {} ({}): ", self.node, self.class)?;
        match &self.error {
            ErrorKind::DuplicateId => f.write_str("an earlier node has the same id"),
            ErrorKind::Dangling { field, to } => {
                write!(f, "`{}` points to {to}, which is not in the graph", field.name())
            }
            ErrorKind::Usage { field, to, class, ty } => {
                write!(
                    f,
                    "`{}` uses {to} ({class}) as `{ty}`, which it does not allow",
                    field.name()
                )
            }
        }
    }
}

impl core::error::Error for EdgeError {}

/// All that [`verify_edges`] found. It prints the first twenty, and counts the rest.
#[derive(Clone, PartialEq, Eq, Hash)]
#[must_use]
#[non_exhaustive]
pub struct EdgeErrors {
    errors: Vec<EdgeError>,
}

impl EdgeErrors {
    /// How many errors there are.
    pub fn len(&self) -> usize {
        self.errors.len()
    }

    /// Always false: a graph with no errors gives `Ok`.
    pub fn is_empty(&self) -> bool {
        self.errors.is_empty()
    }

    /// Every error.
    pub fn iter(&self) -> slice::Iter<'_, EdgeError> {
        self.errors.iter()
    }
}

impl<'a> IntoIterator for &'a EdgeErrors {
    type Item = &'a EdgeError;
    type IntoIter = slice::Iter<'a, EdgeError>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Display for EdgeErrors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 20;

        write!(f, "the graph has {} error{}:", self.len(), if self.len() == 1 { "" } else { "s" })?;
        self.iter().take(SHOWN).try_for_each(|error| write!(f, "\n  {error}"))?;
        if self.len() > SHOWN { write!(f, "\n  and {} more", self.len() - SHOWN) } else { Ok(()) }
    }
}

/// The same as `Display`, since this is what `unwrap` prints.
impl Debug for EdgeErrors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for EdgeErrors {}
