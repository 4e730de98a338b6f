use nodeinfo::prelude::*;

#[node_info(allowed_usage_types = [Gaurd, Value])] // mistake
#[derive(Default)]
struct Node {
    #[node_info(input = Effect)] // mistake
    x: u32,
    #[node_info(input = "Memory")] // mistake
    y: u32,
}

fn main() {
    Node::default().estimated_size();
}
