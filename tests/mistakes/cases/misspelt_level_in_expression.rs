use nodeinfo::prelude::*;

#[node_info(dynamic_cycles = CYCLES_3.scaled(2))] // mistake
struct Node;

fn main() {
    Node.estimated_size();
}
