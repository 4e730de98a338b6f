//! A user's graph, gathered so that nodes can be found by id.

use alloc::vec;
use alloc::vec::Vec;

/// Nodes in the order given. Where an id is given twice, it finds the first.
pub(crate) struct IndexedGraph<H, N> {
    pub(crate) nodes: Vec<N>,
    /// Each id and its node's position, sorted. A search touches nothing else, which spares it
    /// half of its cache misses.
    ids: Vec<(H, usize)>,
    /// For each position, where its id is in `ids`.
    ranks: Vec<usize>,
}

impl<H: Ord, N> IndexedGraph<H, N> {
    pub(crate) fn new(nodes: impl IntoIterator<Item = (H, N)>) -> Self {
        let numbered =
            nodes.into_iter().enumerate().map(|(position, (id, node))| ((id, position), node));
        let (mut ids, nodes): (Vec<(H, usize)>, Vec<N>) = numbered.unzip();
        ids.sort_unstable();
        let mut ranks = vec![0; ids.len()];
        for (rank, (_, position)) in ids.iter().enumerate() {
            ranks[*position] = rank;
        }
        Self { nodes, ids, ranks }
    }

    pub(crate) fn id(&self, position: usize) -> &H {
        &self.ids[self.ranks[position]].0
    }

    /// Whether an earlier node has this one's id.
    pub(crate) fn is_repeat(&self, position: usize) -> bool {
        self.ranks[position]
            .checked_sub(1)
            .is_some_and(|before| self.ids[before].0 == *self.id(position))
    }

    /// Where in `nodes` that id first stands.
    pub(crate) fn position(&self, id: &H) -> Option<usize> {
        let (found, position) = self.ids.get(self.ids.partition_point(|(other, _)| other < id))?;
        (found == id).then_some(*position)
    }
}
