use nodeinfo::prelude::*;

const GAS: nodeinfo::Dimension = nodeinfo::Dimension::new("gas");

#[node_info(GAS = 9_223_372_036_854_775_808)] // mistake
struct Node;

fn main() {
    let _ = |node: Node| node.estimated_cycles();
}
