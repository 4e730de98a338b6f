use nodeinfo::prelude::*;

struct Base;

#[node_info(strict, name_template = "{i#x}")]
struct Node(#[node_info(parent)] Base); // mistake

#[node_info]
struct Child(#[node_info(parent)] Node);

fn main() {
    Child(Node(Base)).estimated_size();
}
