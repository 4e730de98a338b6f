use nodeinfo::prelude::*;

#[node_info(dynamic_size = x)]
#[repr(packed)]
struct Node {
    x: u32, // mistake
}

fn main() {
    Node { x: 1 }.estimated_size();
}
