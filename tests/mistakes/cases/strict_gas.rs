use nodeinfo::prelude::*;

const GAS: nodeinfo::Dimension = nodeinfo::Dimension::new("gas");

#[node_info(strict, dimensions = [GAS, size], size = 1)]
enum Node {
    #[node_info(GAS = 3)]
    Add,
    Jump, // mistake
}

fn main() {
    let _ = |node: Node| node.estimated_cycles();
}
