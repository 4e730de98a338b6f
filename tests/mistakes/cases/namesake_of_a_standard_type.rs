use nodeinfo::prelude::*;

struct Value;

mod own {
    pub struct String(pub super::Value);
    pub struct Vec<T>(pub T, pub super::Value);
}

#[node_info(inputs = Value)]
struct Print(own::String); // mistake

#[node_info(inputs = Value)]
struct Lanes(own::Vec<u8>); // mistake

fn main() {
    let _ = |mut node: Print| node.for_each_input_mut(|_, _| {});
}
