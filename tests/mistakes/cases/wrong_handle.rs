use nodeinfo::prelude::*;

#[node_info]
struct Node(#[node_info(input)] u32);

fn main() {
    Node(1).for_each_input(|_: &u64, _| {}); // mistake
}
