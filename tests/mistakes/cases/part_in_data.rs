use nodeinfo::prelude::*;

struct Value;
struct Type;

#[node_info(part, inputs = Value)]
struct Index(Value);

#[node_info(part, handles = [Type])]
struct Signature(Vec<Type>);

#[node_info(part)]
struct Callee(Signature);

type Indices = Vec<Index>;

#[node_info(inputs = Value, handles = [Type])]
#[node_info(data = [std::rc::Rc<(u8, Index)>])] // mistake
#[node_info(data = [Callee])] // mistake
#[node_info(data = [Indices])] // mistake
struct Node(std::rc::Rc<(u8, Index)>, Callee, Indices);

fn main() {
    let _ = |mut node: Node| node.for_each_input_mut(|_, _| {});
}
