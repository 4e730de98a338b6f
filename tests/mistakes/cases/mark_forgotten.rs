use nodeinfo::prelude::*;

#[node_info]
struct Sub(#[node_info(input)] u32, u32); // mistake

fn main() {
    Sub(1, 2).for_each_input_mut(|_, _| {});
}
