use nodeinfo::prelude::*;

#[node_info(from = Option<u8>)]
enum Node {
    None,
    #[node_info(from = Some(_))] // mistake
    Some { byte: u8 },
}

fn main() {
    let _ = Node::from(&Some(1)).estimated_cycles();
}
