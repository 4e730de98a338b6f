use nodeinfo::prelude::*;

const GAS: nodeinfo::Dimension = nodeinfo::Dimension::new("gas");

#[node_info(cycles = 1, size = 1)]
enum Op {
    #[node_info(GAS = 3)]
    Add,
}

#[node_info(cycles = 1, size = 1)]
struct Node(#[node_info(parent)] Op); // mistake

fn main() {
    let _ = |node: Node| node.estimated_cycles();
}
