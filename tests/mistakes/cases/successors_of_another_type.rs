use nodeinfo::prelude::*;

#[node_info(inputs = u32, successors = char)]
struct Node;

fn main() {
    let _ = nodeinfo::verify_edges([(0_u32, Node)]); // mistake
}
