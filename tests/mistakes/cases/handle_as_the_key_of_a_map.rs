use nodeinfo::prelude::*;

use std::collections::{BTreeMap, HashMap};

struct Value;
type Register = Value;

#[node_info(inputs = Value)]
struct Counts(BTreeMap<Value, u32>); // mistake

#[node_info(inputs = Value)]
struct Copies(#[node_info(each)] HashMap<Register, Value>); // mistake

fn main() {
    let _ = |mut node: Copies| node.for_each_input_mut(|_, _| {});
}
