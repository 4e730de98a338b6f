use nodeinfo::prelude::*;

#[node_info(from = Option<std::cmp::Ordering>)]
enum Node {
    None,
    #[node_info(from = Some(_Equl))] // mistake
    Same,
}

fn main() {
    let _ = |node: Node| node.estimated_cycles();
}
