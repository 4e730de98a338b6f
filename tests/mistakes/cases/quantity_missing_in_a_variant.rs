use nodeinfo::prelude::*;

const GAS: nodeinfo::Dimension = nodeinfo::Dimension::new("gas");

#[node_info(GAS = 30 + 6 * words)] // mistake
enum Node {
    Hash { words: u32 },
    Add,
}

fn main() {
    let _ = |node: Node| node.estimated_cycles();
}
