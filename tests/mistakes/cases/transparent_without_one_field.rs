use nodeinfo::prelude::*;

#[node_info]
struct Base;

#[node_info(transparent)]
enum Op {
    Pair(Base, u32), // mistake
    Unit, // mistake
}

fn main() {
    Op::Unit.estimated_size();
}
