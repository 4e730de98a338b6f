use nodeinfo::prelude::*;

struct Value;

#[node_info(part, inputs = Value)]
struct Target<'a>(&'a [Value]);

#[node_info(inputs = Value)]
struct Node<'a>(Target<'a>);

fn main() {
    let _ = |mut node: Node| node.for_each_input_mut(|_, _| {}); // mistake
}
