use nodeinfo::prelude::*;

#[node_info]
struct Node;

fn main() {
    let _ = nodeinfo_verify::sweep!(); // mistake
}
