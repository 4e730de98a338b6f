use nodeinfo::prelude::*;

#[node_info(cycles = CYCLES_1)] // mistake
fn add() {}

fn main() {
    add();
}
