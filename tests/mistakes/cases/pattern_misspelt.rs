use nodeinfo::prelude::*;

use std::cmp::Ordering;

#[node_info(from = Ordering)]
enum Node {
    #[node_info(from = Less | Greater)]
    Unequal,
    #[node_info(from = Equl)] // mistake
    Same,
}

fn main() {
    let _ = Node::from(&Ordering::Less).estimated_cycles();
}
