use nodeinfo::prelude::*;

#[node_info]
struct Base;

#[node_info]
struct Node {
    #[node_info(parent, input)] // mistake
    base: Base,
    #[node_info(input, skip)] // mistake
    x: u32,
    #[node_info(each)] // mistake
    list: Vec<u32>,
}

fn main() {
    Node { base: Base, x: 1, list: vec![] }.estimated_size();
}
