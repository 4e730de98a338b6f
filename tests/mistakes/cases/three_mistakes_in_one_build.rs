use nodeinfo::prelude::*;

#[node_info(cylces = CYCLES_1)] // mistake
#[node_info(size = SIZE_3)] // mistake
#[node_info(dynamic_size = "large")] // mistake
struct Node;

#[node_info(extends = Node, strict)]
struct Child;

fn main() {
    Node.estimated_size();
}
