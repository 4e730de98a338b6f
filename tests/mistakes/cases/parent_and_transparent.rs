use nodeinfo::prelude::*;

#[node_info]
struct Base;

#[node_info]
struct Node(#[node_info(parent)] Base, #[node_info(transparent)] Base); // mistake

#[node_info]
struct Wrapper(#[node_info(transparent)] Base, #[node_info(transparent)] Base); // mistake

fn main() {
    Node(Base, Base).estimated_size();
}
