use nodeinfo::prelude::*;

#[node_info(property = "x", name_template = "{p#x}")] // mistake
struct Node;

fn main() {
    Node.estimated_size();
}
