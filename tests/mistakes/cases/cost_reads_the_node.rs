use nodeinfo::prelude::*;

#[node_info(cycles = self.0.len())] // mistake
#[node_info(size = |function| 1)] // mistake
struct Node(Vec<u32>);

fn main() {
    Node(vec![]).estimated_size();
}
