use nodeinfo::prelude::*;

#[node_info]
struct Base;

#[node_info(extends = Base)]
struct Node<P>(#[node_info(parent)] Box<P>); // mistake

fn main() {
    Node(Box::new(Base)).estimated_size();
}
