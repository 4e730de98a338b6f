use nodeinfo::prelude::*;

#[node_info(quantity(declared = 1))] // mistake
struct Node;

fn main() {
    let _ = |node: Node| node.estimated_cycles();
}
