use nodeinfo::prelude::*;

#[node_info(strict, abstract)]
struct Base;

#[node_info(extends = Base, size = SIZE_1)]
struct Node; // mistake

#[node_info(size = SIZE_UNSET)]
struct Generic<T>(#[node_info(parent)] Base, T); // mistake

fn main() {
    Node.estimated_size();
}
