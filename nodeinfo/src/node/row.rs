//! From a node to its row in a table that has a [`Layout`](crate::class::layout::Layout).

use super::NodeType;
use crate::class::held::{HeldType, Links};

/// The type from which the layout for `N` starts.
pub(crate) fn root<N: NodeType + ?Sized>() -> HeldType {
    HeldType { class: N::TYPE, holdings: N::__HOLDINGS }
}

/// The index of the node's row, which is past the end if it has none.
#[inline(always)]
pub(crate) fn index<N: NodeType + ?Sized>(node: &N, links: &[usize]) -> usize {
    // With this known, the first link needs no test of its own.
    assert!(const { !N::TYPE.holds_nodes() } || links.len() >= N::__POSITIONS);
    node.__row(Links(links), 0)
}

/// The row at that index, if there is one.
#[inline(always)]
pub(crate) fn get<N: NodeType + ?Sized, T>(rows: &[T], index: usize) -> Option<&T> {
    if const { N::TYPE.holds_nodes() } { rows.get(index) } else { Some(at::<N, T>(rows, index)) }
}

/// The row at that index. For a type that holds no others, the only test is one that a loop can
/// make once.
#[inline(always)]
pub(crate) fn at<N: NodeType + ?Sized, T>(rows: &[T], index: usize) -> &T {
    if const { N::TYPE.holds_nodes() } { &rows[index] } else { &rows[..N::__POSITIONS][index] }
}

/// [`get`], to write to.
#[inline(always)]
pub(crate) fn get_mut<N: NodeType + ?Sized, T>(rows: &mut [T], index: usize) -> Option<&mut T> {
    if const { N::TYPE.holds_nodes() } {
        rows.get_mut(index)
    } else {
        Some(&mut rows[..N::__POSITIONS][index])
    }
}
