use nodeinfo::prelude::*;

const GAS: nodeinfo::Dimension = nodeinfo::Dimension::new("gas");

#[node_info(GAS = 30 + 6 * wrods)] // mistake
struct Node {
    words: u32,
}

#[node_info(GAS = 6 + declared)] // mistake
struct Relative;

fn main() {
    let _ = |node: Node| node.estimated_cycles();
}
