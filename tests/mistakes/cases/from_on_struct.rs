use nodeinfo::prelude::*;

#[node_info(from = u8)] // mistake
struct Node;

fn main() {
    let _ = |node: Node| node.estimated_cycles();
}
