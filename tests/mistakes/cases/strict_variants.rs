use nodeinfo::prelude::*;

#[node_info]
struct Lax;

#[node_info(strict)]
enum Op {
    #[node_info(cycles = 1, size = 1)]
    Add,
    Forgotten, // mistake
    #[node_info(extends = Lax, size = 1)]
    Elsewhere, // mistake
}

fn main() {
    Op::Add.estimated_size();
}
