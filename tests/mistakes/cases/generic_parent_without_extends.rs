use nodeinfo::prelude::*;

#[node_info]
struct Base<T>(T);

#[node_info]
struct Node<T>(#[node_info(parent)] Base<T>); // mistake

fn main() {
    Node(Base(1)).estimated_size();
}
