use nodeinfo::prelude::*;

#[node_info(quantity(depth = |stack| stack.len()))] // mistake
struct Node;

fn main() {
    let _ = |node: Node| node.estimated_cycles();
}
