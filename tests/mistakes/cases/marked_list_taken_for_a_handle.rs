use nodeinfo::prelude::*;

type Arguments = Vec<u32>;

#[node_info]
struct Call(#[node_info(input)] Arguments); // mistake

#[node_info]
struct Phi(#[node_info(input)] std::collections::VecDeque<u32>); // mistake

#[node_info]
struct Switch(#[node_info(successor, each)] Arguments); // mistake

fn main() {
    Call(Vec::new()).input_count();
}
