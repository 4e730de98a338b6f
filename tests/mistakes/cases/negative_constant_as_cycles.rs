use nodeinfo::prelude::*;

const REFUND: i32 = -1;

#[node_info(cycles = REFUND)] // mistake
struct Node;

fn main() {
    let _ = |node: Node| node.estimated_cycles();
}
