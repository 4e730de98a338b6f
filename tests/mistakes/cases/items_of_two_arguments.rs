use nodeinfo::prelude::*;

struct Value;
struct Pool<A, T>(A, T);
struct Arena;

#[node_info(part, inputs = Value)]
struct Operand(Value);

#[node_info(inputs = Value)]
struct Node(Value, #[node_info(input, each)] Pool<Arena, Operand>); // mistake

fn main() {
    let _ = |mut node: Node| node.for_each_input_mut(|_: &mut Value, _| {});
}
