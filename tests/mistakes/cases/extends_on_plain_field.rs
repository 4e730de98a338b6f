use nodeinfo::prelude::*;

#[node_info]
struct Base;

#[node_info]
struct Node(#[node_info(extends = Base)] u32); // mistake

#[node_info(extends = Base)]
struct Twice(#[node_info(parent, extends = Base)] Base); // mistake

fn main() {
    Node(1).estimated_size();
}
