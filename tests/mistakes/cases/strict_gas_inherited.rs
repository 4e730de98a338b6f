use nodeinfo::prelude::*;

const GAS: nodeinfo::Dimension = nodeinfo::Dimension::new("gas");

#[node_info(abstract, strict, dimensions = [GAS])]
struct Base;

#[node_info(extends = Base, cycles = 1, size = 1)]
struct Node; // mistake

fn main() {
    let _ = |node: Node| node.estimated_cycles();
}
