use nodeinfo::prelude::*;

struct Value;

#[node_info(part, inputs = Value, cycles = 1)] // mistake
struct Node(Value);

fn main() {
    let _ = |mut node: Node| node.for_each_input_mut(|_, _| {});
}
