use nodeinfo::prelude::*;

#[node_info]
struct Node(#[node_info(cycles = CYCLES_1)] u32); // mistake

fn main() {
    Node(1).estimated_size();
}
