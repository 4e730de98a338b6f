use nodeinfo::prelude::*;

const LATER: NodeSize = SIZE_UNSET;

#[node_info(strict, cycles = CYCLES_1, size = LATER)]
struct Node; // mistake

#[node_info(strict, cycles = CYCLES_UNSET, size = SIZE_1)]
struct Other; // mistake

fn main() {
    Node.estimated_size();
}
