use nodeinfo::prelude::*;

#[node_info(variant(Add, cycles = 1))] // mistake
struct Node;

fn main() {
    Node.estimated_size();
}
