use nodeinfo::prelude::*;

const GAS: nodeinfo::Dimension = nodeinfo::Dimension::new("gas");

#[node_info(GAS = 6 * (words + 1))] // mistake
struct Node {
    words: u32,
}

fn main() {
    let _ = |node: Node| node.estimated_cycles();
}
