//! A user's graph, gathered so that nodes can be found by id.

use alloc::vec::Vec;

/// Nodes in the order given. Where an id is given twice, it finds the first.
pub(crate) struct IndexedGraph<H, N> {
    pub(crate) nodes: Vec<(H, N)>,
    by_id: Vec<usize>,
}

impl<H: Ord, N> IndexedGraph<H, N> {
    pub(crate) fn new(nodes: impl IntoIterator<Item = (H, N)>) -> Self {
        let nodes: Vec<(H, N)> = nodes.into_iter().collect();
        let mut by_id: Vec<usize> = (0..nodes.len()).collect();
        by_id.sort_by_key(|&position| &nodes[position].0);
        Self { nodes, by_id }
    }

    /// Where in `nodes` that id first stands.
    pub(crate) fn position(&self, id: &H) -> Option<usize> {
        let first = self.by_id.partition_point(|&position| self.nodes[position].0 < *id);
        self.by_id.get(first).copied().filter(|&position| self.nodes[position].0 == *id)
    }
}
