use nodeinfo::prelude::*;

#[node_info(context = u8, property(width = |function| 1))] // mistake
struct Node;

fn main() {
    Node.estimated_size();
}
