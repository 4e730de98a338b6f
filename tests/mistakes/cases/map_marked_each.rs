use nodeinfo::prelude::*;

struct Value;

#[node_info(inputs = Value, data = [])]
struct Node(#[node_info(each)] std::collections::HashMap<u8, (Value, u8)>); // mistake

fn main() {
    let _ = |mut node: Node| node.for_each_input_mut(|_, _| {});
}
