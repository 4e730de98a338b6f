use nodeinfo::prelude::*;

#[node_info(cycles = 1, size = SIZE_1)]
enum Op {
    Call,
}

#[node_info]
struct Node(#[node_info(parent)] Op); // mistake

fn main() {
    Node(Op::Call).estimated_size();
}
