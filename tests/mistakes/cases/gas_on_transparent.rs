use nodeinfo::prelude::*;

const GAS: nodeinfo::Dimension = nodeinfo::Dimension::new("gas");

#[node_info]
struct Inner;

#[node_info(transparent, GAS = 3)] // mistake
struct Node(Inner);

fn main() {
    let _ = |node: Node| node.estimated_cycles();
}
