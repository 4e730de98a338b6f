use nodeinfo::prelude::*;

#[node_info(part)] // mistake
struct Node(u32);

fn main() {
    Node(1).for_each_input(|_: &u32, _| {});
}
