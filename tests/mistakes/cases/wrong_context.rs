use nodeinfo::prelude::*;

#[node_info(context = u8)]
struct Node;

fn main() {
    let _ = nodeinfo::graph_size(&"text", [&Node]); // mistake
}
