use nodeinfo::prelude::*;

#[node_info(cycles = CYCLES_1)]
#[node_info(cycles = CYCLES_2)] // mistake
struct Node;

fn main() {
    Node.estimated_size();
}
