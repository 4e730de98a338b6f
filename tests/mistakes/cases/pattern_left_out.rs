use nodeinfo::prelude::*;

use std::cmp::Ordering;

#[node_info(from = Ordering)] // mistake
enum Node {
    Less,
    Equal,
}

fn main() {
    let _ = Node::from(&Ordering::Less).estimated_cycles();
}
