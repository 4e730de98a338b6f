use nodeinfo::prelude::*;

const LIMIT: u32 = 9;

#[node_info(LIMIT = 2 * 3)] // mistake
struct Node;

fn main() {
    let _ = |node: Node| node.estimated_cycles();
}
