use nodeinfo::prelude::*;

enum Op {
    #[node_info(cycles = CYCLES_1)] // mistake
    Add,
}

fn main() {
    let _ = Op::Add;
}
