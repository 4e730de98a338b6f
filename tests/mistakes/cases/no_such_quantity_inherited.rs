use nodeinfo::prelude::*;

const GAS: nodeinfo::Dimension = nodeinfo::Dimension::new("gas");

#[node_info(quantity(words))]
struct Base;

#[node_info(extends = Base, GAS = 30 + 6 * wrods)] // mistake
struct Node;

fn main() {
    let _ = |node: Node| node.estimated_cycles();
}
