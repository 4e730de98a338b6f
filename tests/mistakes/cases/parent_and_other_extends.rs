use nodeinfo::prelude::*;

#[node_info]
struct Base;

#[node_info]
struct Other;

#[node_info(extends = Other)] // mistake
struct Node(#[node_info(parent)] Base);

fn main() {
    Node(Base).estimated_size();
}
