use nodeinfo::prelude::*;

struct Value;
struct Type;

#[node_info(part, inputs = Value, data = [Type])]
struct Address(Value, Type);

struct Opaque;

#[node_info(inputs = Value, handles = [Type])]
enum Inst {
    Load(Address), // mistake
    Other(Vec<Opaque>, Opaque), // mistake
    Each(#[node_info(each)] std::cell::Cell<Type>), // mistake
}

#[node_info(inputs = Value, data = [])]
struct Plain(Value);

#[node_info(handles = [Type])]
struct Wrapper(#[node_info(transparent)] Plain); // mistake

#[node_info(inputs = Value, handles = [])]
struct View<'a>(&'a [Value]);

fn walks<H, N: nodeinfo::Handles<H>>() {}

fn rewrites<H, N: nodeinfo::HandlesMut<H>>() {}

fn main() {
    walks::<Type, Inst>();
    walks::<Opaque, Inst>(); // mistake
    rewrites::<Value, View<'_>>(); // mistake
}
