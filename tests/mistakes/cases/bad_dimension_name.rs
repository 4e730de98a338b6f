use nodeinfo::prelude::*;

const GAS: nodeinfo::Dimension = nodeinfo::Dimension::new("Gas"); // mistake

#[node_info(dimensions = [GAS], GAS = 3)]
struct Node;

fn main() {
    let _ = |node: Node| node.estimated_cycles();
}
