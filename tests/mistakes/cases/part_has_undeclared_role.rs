use nodeinfo::prelude::*;

struct Value;
struct Block;

#[node_info(part, inputs = Value, successors = Block)]
struct Target(Block, Value);

#[node_info(inputs = Value)]
struct Node(Target); // mistake

fn main() {
    let _ = |mut node: Node| node.for_each_input_mut(|_, _| {});
}
