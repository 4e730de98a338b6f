use nodeinfo::prelude::*;

#[node_info(input = u32)] // mistake
#[node_info(successor = u32)] // mistake
struct Node {
    #[node_info(inputs)] // mistake
    x: u32,
    #[node_info(successors)] // mistake
    next: u32,
}

fn main() {
    Node { x: 1, next: 2 }.estimated_size();
}
