use nodeinfo::prelude::*;

#[node_info(strict, size = 1, variant(Mull, cycles = 3))] // mistake
enum Op {
    Mul,
}

fn main() {
    Op::Mul.estimated_size();
}
