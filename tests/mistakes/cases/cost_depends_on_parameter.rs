use nodeinfo::prelude::*;

#[node_info(cycles = NodeCycles::exact(N))] // mistake
struct Node<const N: u32>;

fn main() {
    Node::<1>.estimated_size();
}
