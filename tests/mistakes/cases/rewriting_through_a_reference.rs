use nodeinfo::prelude::*;

struct Value;

#[node_info(inputs = Value)]
struct Node<'a>(Option<&'a [Value]>);

fn main() {
    let _ = |mut node: Node| node.for_each_input_mut(|_, _| {}); // mistake
}
