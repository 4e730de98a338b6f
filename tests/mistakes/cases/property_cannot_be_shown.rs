use nodeinfo::prelude::*;

struct Opaque;

#[node_info]
struct Node(#[node_info(property)] Opaque); // mistake

fn main() {
    Node(Opaque).estimated_size();
}
