use nodeinfo::prelude::*;

const GAS: nodeinfo::Dimension = nodeinfo::Dimension::new("gas");

#[node_info(GAS = 5 + args)]
struct Node {
    args: Vec<u32>, // mistake
}

fn main() {
    let _ = |node: Node| node.estimated_cycles();
}
