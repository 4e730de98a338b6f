use nodeinfo::prelude::*;

#[node_info(quantity(words = 1, words = 2))] // mistake
struct Node;

fn main() {
    let _ = |node: Node| node.estimated_cycles();
}
