use nodeinfo::prelude::*;

struct Value;

#[node_info(part, inputs = Value)]
struct Shared(std::rc::Rc<[Value]>, Vec<Inst>);

#[node_info(part, inputs = Value)]
struct Body(Vec<Shared>);

#[node_info(inputs = Value)]
struct Inst(Box<Body>);

#[node_info(inputs = u8)]
struct Set(#[node_info(each)] std::collections::BTreeSet<u8>);

#[node_info(inputs = u8)]
struct Heap(#[node_info(each)] std::collections::BinaryHeap<u8>);

fn rewrites<H, N: HandlesMut<H>>() {}

fn main() {
    let _ = |mut node: Inst| node.for_each_input_mut(|_: &mut Value, _| {}); // mistake
    rewrites::<Value, Inst>(); // mistake
    rewrites::<u8, Set>(); // mistake
    rewrites::<u8, Heap>(); // mistake
}
