use nodeinfo::prelude::*;

use nodeinfo::Container;

struct Value;

#[node_info(container)] // mistake
struct NoHandles;

#[node_info(container, inputs = Value)] // mistake
struct NoImpl;

#[node_info(container, inputs = Value)]
struct Lists(Vec<Value>);

impl<'a> Container<'a, Value> for Lists {
    type Item = &'a Vec<Value>; // mistake

    fn visit_handles(&'a self, mut visit: impl FnMut(&'a Vec<Value>)) {
        visit(&self.0);
    }
}

fn main() {
    NoImpl.input_count();
}
