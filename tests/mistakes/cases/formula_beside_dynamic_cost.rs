use nodeinfo::prelude::*;

#[node_info(cycles = 1 + words, dynamic_cycles = *words)] // mistake
struct Node {
    words: u32,
}

fn main() {
    let _ = |node: Node| node.estimated_cycles();
}
