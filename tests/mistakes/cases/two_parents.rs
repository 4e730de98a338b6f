use nodeinfo::prelude::*;

#[node_info]
struct Base;

#[node_info]
struct Node(#[node_info(parent)] Base, #[node_info(parent)] Base); // mistake

fn main() {
    Node(Base, Base).estimated_size();
}
