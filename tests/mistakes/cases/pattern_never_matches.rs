use nodeinfo::prelude::*;

use std::cmp::Ordering;

#[node_info(from = Ordering)]
enum Node {
    #[node_info(from = _)]
    Other,
    Less, // mistake
}

fn main() {
    let _ = Node::from(&Ordering::Less).estimated_cycles();
}
