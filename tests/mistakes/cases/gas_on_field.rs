use nodeinfo::prelude::*;

const GAS: nodeinfo::Dimension = nodeinfo::Dimension::new("gas");

#[node_info]
struct Node(#[node_info(GAS = 3)] u32); // mistake

fn main() {
    let _ = |node: Node| node.estimated_cycles();
}
