use nodeinfo::prelude::*;

struct Value;

struct Target;

#[node_info(inputs = Value)]
struct Node(#[node_info(input)] Target); // mistake

fn main() {
    let _ = |mut node: Node| node.for_each_input_mut(|_, _| {});
}
