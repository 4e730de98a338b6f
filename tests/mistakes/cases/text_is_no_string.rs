use nodeinfo::prelude::*;

#[node_info(cycles_rationale = 5)] // mistake
#[node_info(name_template = concat!("a", "b"))] // mistake
struct Node;

fn main() {
    Node.estimated_size();
}
