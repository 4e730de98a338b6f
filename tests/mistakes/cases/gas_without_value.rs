use nodeinfo::prelude::*;

const GAS: nodeinfo::Dimension = nodeinfo::Dimension::new("gas");

#[node_info(GAS)] // mistake
struct Node;

fn main() {
    let _ = |node: Node| node.estimated_cycles();
}
