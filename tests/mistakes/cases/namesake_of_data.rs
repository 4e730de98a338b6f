use nodeinfo::prelude::*;

struct Value;

struct Type;

mod other {
    pub struct Type;
}

#[node_info(inputs = Value, data = [Type])]
struct Node(other::Type); // mistake

fn main() {
    let _ = |mut node: Node| node.for_each_input_mut(|_, _| {});
}
