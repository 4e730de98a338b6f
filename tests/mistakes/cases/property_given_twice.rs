use nodeinfo::prelude::*;

#[node_info(property(x = 1))] // mistake
struct Node {
    #[node_info(property)]
    x: u32,
}

fn main() {
    Node { x: 1 }.estimated_size();
}
