use nodeinfo::prelude::*;

#[node_info]
struct Base {
    width: u32,
}

#[node_info(name_template = "{p#width}")] // mistake
struct Node(#[node_info(parent)] Base);

fn main() {
    Node(Base { width: 1 }).estimated_size();
}
