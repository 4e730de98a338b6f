use nodeinfo::prelude::*;

const GAS: nodeinfo::Dimension = nodeinfo::Dimension::new("gas");

#[node_info(GAS = -3)] // mistake
struct Node;

fn main() {
    let _ = |node: Node| node.estimated_cycles();
}
