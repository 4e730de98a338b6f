use nodeinfo::prelude::*;

#[node_info(quantity(words = 4))]
struct Base;

#[node_info(extends = Base)] // mistake
struct Node;

fn main() {
    let _ = |node: Node| node.estimated_cycles();
}
