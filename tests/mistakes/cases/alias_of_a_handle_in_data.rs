use nodeinfo::prelude::*;

struct Value;
struct Block;
type Register = Value;
type Incoming = std::collections::HashMap<u8, Vec<(u8, Block)>>;

#[node_info(inputs = Value, successors = Block)]
#[node_info(data = [Register])] // mistake
#[node_info(data = [Option<Incoming>])] // mistake
struct Node(Register, Option<Incoming>);

fn main() {
    let _ = |mut node: Node| node.for_each_input_mut(|_, _| {});
}
