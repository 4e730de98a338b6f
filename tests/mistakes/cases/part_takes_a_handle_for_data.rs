use nodeinfo::prelude::*;

struct Value;
struct Type;

#[node_info(part, data = [Value])]
struct Arguments(Vec<Value>);

#[node_info(part)]
struct Callee(Box<Arguments>);

#[node_info(part, data = [T])]
struct Spanned<T>(T);

#[node_info(part, data = [Type])]
struct Signature(std::rc::Rc<[Type]>);

#[node_info(inputs = Value, handles = [Type])]
enum Node {
    Call(Callee), // mistake
    Generic(Spanned<Value>), // mistake
    Shared(Signature), // mistake
}

#[node_info(part)]
struct Address(u32);

#[node_info(inputs = u32)]
struct Load(Address); // mistake

fn main() {
    let _ = |mut node: Node| node.for_each_input_mut(|_, _| {});
}
