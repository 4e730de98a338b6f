use nodeinfo::prelude::*;

struct Value;
struct EntityList<T>(u32, std::marker::PhantomData<T>);

#[node_info(inputs = Value)]
struct Call(EntityList<Value>); // mistake

#[node_info(inputs = Value, data = [EntityList<Value>])] // mistake
struct Quieted(EntityList<Value>);

fn main() {
    let _ = |mut node: Call| node.for_each_input_mut(|_, _| {});
}
