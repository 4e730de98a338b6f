use nodeinfo::prelude::*;

#[node_info(dynamic_cycles = SIZE_1)] // mistake
#[node_info(dynamic_size = *_0)] // mistake
struct Node(f64);

fn main() {
    Node(1.0).estimated_size();
}
