//! Indices that are joined into groups.

pub(super) struct Partition {
    /// Each index leads to a lower one of its group, and in the end to the lowest.
    leads_to: Vec<usize>,
}

impl Partition {
    /// A group for each index.
    pub(super) fn new(count: usize) -> Self {
        Self { leads_to: (0..count).collect() }
    }

    /// The lowest index of its group.
    pub(super) fn group_of(&mut self, mut index: usize) -> usize {
        while self.leads_to[index] != index {
            self.leads_to[index] = self.leads_to[self.leads_to[index]];
            index = self.leads_to[index];
        }
        index
    }

    pub(super) fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.group_of(one), self.group_of(other));
        self.leads_to[one.max(other)] = one.min(other);
    }

    /// The groups, and the indices in each, in order.
    pub(super) fn into_groups(mut self) -> Vec<Vec<usize>> {
        let mut groups = vec![Vec::new(); self.leads_to.len()];
        for index in 0..groups.len() {
            groups[self.group_of(index)].push(index);
        }
        groups.retain(|group| !group.is_empty());
        groups
    }
}
