use nodeinfo::Container;
use nodeinfo::prelude::*;

struct Value(u32);
struct Block(u32);

#[node_info(container, inputs = Value)]
struct Target(u32);

impl Container<'_, Value> for Target {
    type Item = Value;

    fn visit_handles(&self, mut visit: impl FnMut(Value)) {
        visit(Value(self.0 >> 16));
    }
}

impl Container<'_, Block> for Target {
    type Item = Block;

    fn visit_handles(&self, mut visit: impl FnMut(Block)) {
        visit(Block(self.0 & 0xFFFF));
    }
}

#[node_info(inputs = Value, successors = Block)]
struct Jump(Target); // mistake

fn main() {
    Jump(Target(0)).for_each_successor(|_, _| {});
}
