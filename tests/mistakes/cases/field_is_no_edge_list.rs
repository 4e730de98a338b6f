use nodeinfo::prelude::*;

struct Value;

#[node_info(inputs = Value)]
struct Node {
    names: std::collections::HashMap<String, Value>, // mistake
}

fn main() {
    Node { names: Default::default() }.for_each_input(|_, _| {});
}
