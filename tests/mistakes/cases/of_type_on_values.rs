use nodeinfo::prelude::*;

#[node_info]
struct Node;

fn main() {
    let _ = [Node].of_type::<Node>(); // mistake
}
