//! Traps unless queries and the registry work.

use nodeinfo::prelude::*;

#[node_info(cycles = 3, dynamic_size = _0)]
struct Node(u32);

fn main() {
    assert_eq!((Node(5).estimated_cycles().value(), Node(5).estimated_size().value()), (3, 5));
    assert!(nodeinfo::registry::classes().eq([Node::TYPE]));
}
