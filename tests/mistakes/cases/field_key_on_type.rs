use nodeinfo::prelude::*;

#[node_info(input)] // mistake
#[node_info(parent = Base)] // mistake
struct Node;

fn main() {
    Node.estimated_size();
}
