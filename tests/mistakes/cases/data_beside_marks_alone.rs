use nodeinfo::prelude::*;

struct Value;

#[node_info(data = [])] // mistake
struct Node(#[node_info(input)] Value);

fn main() {
    let _ = |mut node: Node| node.for_each_input_mut(|_: &mut Value, _| {});
}
