use nodeinfo::prelude::*;

#[node_info]
struct Base<T>(T);

mod other {
    #[nodeinfo::node_info]
    pub struct Base<T>(T);
}

#[node_info(extends = other::Base<u8>)] // mistake
struct Node<T>(#[node_info(parent)] Base<T>);

fn main() {
    Node(Base(1)).estimated_size();
}
