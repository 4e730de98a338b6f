use nodeinfo::prelude::*;

struct Value;
struct Block;

struct Target;

#[node_info(inputs = Value, successors = Block)]
struct Node(Option<Vec<(u64, Target)>>); // mistake

fn main() {
    let _ = |mut node: Node| node.for_each_input_mut(|_, _| {});
}
