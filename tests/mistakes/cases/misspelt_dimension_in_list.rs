use nodeinfo::prelude::*;

#[node_info(dimensions = [cylces])] // mistake
struct Node;

fn main() {
    let _ = |node: Node| node.estimated_cycles();
}
