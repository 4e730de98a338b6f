use nodeinfo::prelude::*;

const GAS: nodeinfo::Dimension = nodeinfo::Dimension::new("gas");

#[node_info(GAS = 1, rationale(GAS = "a", GAS = "b"))] // mistake
struct Node;

fn main() {
    let _ = |node: Node| node.estimated_cycles();
}
