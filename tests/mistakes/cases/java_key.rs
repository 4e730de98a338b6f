use nodeinfo::prelude::*;

#[node_info(cycles = CYCLES_UNKNOWN, cyclesRationale = "why")] // mistake
struct Node;

fn main() {
    Node.estimated_size();
}
