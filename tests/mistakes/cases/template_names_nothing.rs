use nodeinfo::prelude::*;

#[node_info(name_template = "{i#lefft} {i#width} {p#sign}")] // mistake // mistake // mistake
#[derive(Default)]
struct Node {
    #[node_info(input)]
    left: u32,
    width: u8,
}

fn main() {
    Node::default().estimated_size();
}
