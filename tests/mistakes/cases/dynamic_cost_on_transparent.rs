use nodeinfo::prelude::*;

#[node_info(cycles = 1, size = 1)]
struct Add;

#[node_info(dynamic_cycles = *_1)] // mistake
struct Vector(#[node_info(transparent)] Add, u32);

fn main() {
    Vector(Add, 4).estimated_size();
}
