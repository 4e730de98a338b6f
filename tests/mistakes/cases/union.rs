use nodeinfo::prelude::*;

#[node_info(cycles = CYCLES_1)]
union Node { // mistake
    x: u32,
}

fn main() {
    Node { x: 1 }.estimated_size();
}
