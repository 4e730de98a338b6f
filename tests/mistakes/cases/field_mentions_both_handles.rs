use nodeinfo::prelude::*;

struct Value;
struct Block;

#[node_info(inputs = Value, successors = Block)]
struct Node(Vec<(Block, Value)>); // mistake

fn main() {
    Node(vec![]).for_each_input(|_, _| {});
}
