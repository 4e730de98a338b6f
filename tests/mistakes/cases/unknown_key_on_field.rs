use nodeinfo::prelude::*;

#[node_info(name_template = "{i#x}")]
struct Node {
    #[node_info(inptu)] // mistake
    x: u32,
}

fn main() {
    Node { x: 1 }.for_each_input(|id, _| println!("{id}"));
}
