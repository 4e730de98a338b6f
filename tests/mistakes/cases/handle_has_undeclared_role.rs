use nodeinfo::prelude::*;

struct Value;
struct Block;

#[node_info(part, inputs = Value, successors = Block)]
struct Target(Block, Value);

#[node_info]
struct Base;

#[node_info(successors = Target)]
struct Node(#[node_info(parent)] Base, Target); // mistake

fn main() {
    let _ = |node: Node| node.for_each_successor(|_, _| {});
}
