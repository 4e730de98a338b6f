use nodeinfo::prelude::*;

#[node_info(cycles = 2 * CYCLES_4)] // mistake
struct Node;

fn main() {
    Node.estimated_size();
}
