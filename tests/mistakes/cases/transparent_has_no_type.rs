use nodeinfo::prelude::*;

#[node_info]
struct Base;

#[node_info(transparent)]
struct Node(Base);

fn main() {
    Base.is_a::<Node>(); // mistake
}
