use nodeinfo::prelude::*;

struct Value;
struct Type;

#[node_info(inputs = Value, data = [Type])]
struct Node(Value, Type);

fn walks<H, N: Handles<H>>() {}

fn main() {
    walks::<Value, Node>();
    walks::<Type, Node>(); // mistake
}
