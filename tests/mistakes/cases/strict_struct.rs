use nodeinfo::prelude::*;

#[node_info(strict, cycles = CYCLES_1)]
struct Node; // mistake

fn main() {
    Node.estimated_size();
}
