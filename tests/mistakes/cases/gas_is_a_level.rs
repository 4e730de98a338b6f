use nodeinfo::prelude::*;

const GAS: nodeinfo::Dimension = nodeinfo::Dimension::new("gas");

#[node_info(GAS = CYCLES_8)] // mistake
struct Node;

fn main() {
    let _ = |node: Node| node.estimated_cycles();
}
