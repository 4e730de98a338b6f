use nodeinfo::prelude::*;

struct Value;
struct Block;

#[node_info(inputs = Value, successors = Block, data = [Option<Block>])] // mistake
struct Node(Value, Option<Block>);

fn main() {
    let _ = |mut node: Node| node.for_each_input_mut(|_: &mut Value, _| {});
}
