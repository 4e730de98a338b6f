use nodeinfo::prelude::*;

#[node_info]
struct Base<T>(T);

#[node_info(extends = Base<T>)] // mistake
struct Node<T>(T);

fn main() {
    Node(1).estimated_size();
}
