use nodeinfo::prelude::*;

const GAS: nodeinfo::Dimension = nodeinfo::Dimension::new("gas");

const FUEL: nodeinfo::Dimension = GAS;

#[node_info(GAS = 1, FUEL = 2)] // mistake
struct Node;

fn main() {
    let _ = |node: Node| node.estimated_cycles();
}
