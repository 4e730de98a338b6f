use nodeinfo::prelude::*;

struct Value;

type Operand = Value;

#[node_info(inputs = Value)]
struct Node(Operand); // mistake

fn main() {
    let _ = |mut node: Node| node.for_each_input_mut(|_, _| {});
}
