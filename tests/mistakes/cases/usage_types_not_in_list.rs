use nodeinfo::prelude::*;

#[node_info(allowed_usage_types = Guard)] // mistake
struct Node;

fn main() {
    Node.estimated_size();
}
