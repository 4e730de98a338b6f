use nodeinfo::prelude::*;

#[node_info(cycles = 1, size = 1)]
enum Unmarked {
    Loop(Vec<Unmarked>), // mistake
}

#[node_info(cycles = 1, size = 1, inputs = u32)]
struct Empty(#[node_info(region)] Vec<u32>); // mistake

#[node_info(part)]
struct Case(#[node_info(region)] Vec<Empty>); // mistake

#[node_info(cycles = 1, size = 1)]
struct Open<T: 'static>(#[node_info(region)] Vec<T>); // mistake

fn main() {}
