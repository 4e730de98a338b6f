use nodeinfo::prelude::*;

#[node_info(variant(Add | Sub, cylces = 1))] // mistake
enum Node {
    Add,
    Sub,
}

fn main() {
    let _ = |node: Node| node.estimated_cycles();
}
