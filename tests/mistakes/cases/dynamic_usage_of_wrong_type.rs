use nodeinfo::prelude::*;

#[node_info(dynamic_usage_types = true)] // mistake
struct Node;

fn main() {
    Node.estimated_size();
}
