use nodeinfo::prelude::*;

struct Value;

#[node_info]
struct Base;

#[node_info(inputs = u32)]
struct Constant(#[node_info(parent)] Base, i64);

#[node_info(inputs = u32)]
struct Neg(#[node_info(parent)] Base, u32);

#[node_info]
struct Not(#[node_info(parent)] Neg);

#[node_info(inputs = Value, data = [Constant])]
struct Harmless(Constant);

#[node_info(inputs = Value, data = [Neg])] // mistake
struct Own(Neg);

#[node_info(inputs = Value, data = [Not])] // mistake
struct Inherited(Not);

fn main() {
    Neg(Base, 1).for_each_handle(|_: &u8, _| {}); // mistake
}
