use nodeinfo::prelude::*;

struct Value;

#[node_info(inputs = Value)]
struct Node(#[node_info(each)] std::cell::Cell<Value>); // mistake

fn main() {
    let _ = |node: Node| node.for_each_input(|_, _| {});
}
