use nodeinfo::prelude::*;

#[node_info]
struct Base(#[node_info(input)] u32);

#[node_info]
struct Middle(#[node_info(parent)] Base);

#[node_info(extends = Middle)] // mistake
struct Node;

#[node_info(extends = Node)]
struct Child;

fn main() {
    Node.estimated_size();
}
