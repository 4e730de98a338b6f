use nodeinfo::prelude::*;

struct Value;

#[node_info(part, inputs = Value)]
struct Target(Value);

#[node_info]
struct Node(#[node_info(transparent)] Target); // mistake

fn main() {
    let _ = |mut node: Node| node.for_each_input_mut(|_, _| {});
}
