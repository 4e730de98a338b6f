use nodeinfo::prelude::*;

#[node_info(gas = 3)] // mistake
struct Node;

fn main() {
    let _ = |node: Node| node.estimated_cycles();
}
