use nodeinfo::prelude::*;

#[node_info]
enum Node {
    #[node_info(from = Less)] // mistake
    Less,
    #[node_info(from = _)]
    Other,
}

fn main() {
    let _ = |node: Node| node.estimated_cycles();
}
