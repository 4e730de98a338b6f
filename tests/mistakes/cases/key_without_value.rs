use nodeinfo::prelude::*;

#[node_info(cycles)] // mistake
#[node_info(size: SIZE_1, short_name = "N")] // mistake
struct Node;

fn main() {
    Node.estimated_size();
}
