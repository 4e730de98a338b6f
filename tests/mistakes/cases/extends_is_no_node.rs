use nodeinfo::prelude::*;

struct Base;

#[node_info(extends = Base)] // mistake
struct Node;

fn main() {
    Node.estimated_size();
}
