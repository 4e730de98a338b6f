use nodeinfo::prelude::*;

#[node_info]
struct Base;

#[node_info(transparent, cycles = CYCLES_1)] // mistake
#[node_info(short_name = "N")] // mistake
struct Node(Base);

fn main() {
    Node(Base).estimated_size();
}
