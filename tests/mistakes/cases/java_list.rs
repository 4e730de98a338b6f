use nodeinfo::prelude::*;

#[node_info(allowed_usage_types = {Guard, Anchor}, size = 1)] // mistake
struct Node;

fn main() {
    Node.estimated_size();
}
