use nodeinfo::prelude::*;

#[node_info]
struct Base;

#[node_info(transparent)]
struct Wrapper(Base);

#[node_info]
struct Node(#[node_info(parent)] Wrapper); // mistake

fn main() {
    Node(Wrapper(Base)).estimated_size();
}
