use nodeinfo::prelude::*;

struct Value;
struct Pool<A, K, T>(A, K, T);
struct Arena;
struct Key;

#[node_info(part, inputs = Value)]
struct Operand(Value);

#[node_info(inputs = Value)]
struct Node(Value, #[node_info(each)] Pool<Arena, Key, Operand>); // mistake

fn main() {
    let _ = |mut node: Node| node.for_each_input_mut(|_: &mut Value, _| {});
}
