use nodeinfo::prelude::*;

#[node_info(inputs = u32)]
struct Node<'a>(&'a [u32]);

fn main() {
    Node(&[]).for_each_input_mut(|_: &mut u32, _| {}); // mistake
}
