use nodeinfo::prelude::*;

const GAS: nodeinfo::Dimension = nodeinfo::Dimension::new("gas");

#[node_info(GAS = 5 + args.len())] // mistake
struct Node {
    args: Vec<u32>,
}

fn main() {
    let _ = |node: Node| node.estimated_cycles();
}
