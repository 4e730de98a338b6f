use nodeinfo::prelude::*;

const GAS: nodeinfo::Dimension = nodeinfo::Dimension::new("gas");

#[node_info(GAS = n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n)] // mistake
struct Node {
    n: u32,
}

fn main() {
    let _ = |node: Node| node.estimated_cycles();
}
