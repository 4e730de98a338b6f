use nodeinfo::prelude::*;

#[node_info(data = [])] // mistake
struct Node;

fn main() {
    let _ = |node: Node| node.estimated_cycles();
}
