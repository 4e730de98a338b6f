use nodeinfo::prelude::*;

#[node_info(size = SIZE_1)]
enum Op {
    #[node_info(size = SIZE_8)]
    Call,
}

#[node_info]
struct Node(#[node_info(parent)] Op); // mistake

fn main() {
    Node(Op::Call).estimated_size();
}
