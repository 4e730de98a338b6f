use nodeinfo::prelude::*;

#[node_info(extends = Other)] // mistake
struct Node;

#[node_info(extends = Node)]
struct Other;

fn main() {
    Node.estimated_size();
}
