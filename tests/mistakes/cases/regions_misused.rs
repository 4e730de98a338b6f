use nodeinfo::prelude::*;

#[node_info(cycles = 1, size = 1)]
enum Unmarked {
    Loop(Vec<Unmarked>), // mistake
}

#[node_info(cycles = 1, size = 1, inputs = u32)]
struct Empty(#[node_info(region)] Vec<u32>); // mistake

#[node_info(part)]
struct Case(#[node_info(region)] Vec<Empty>); // mistake

#[node_info(cycles = 1, size = 1)]
struct Open<T: 'static>(#[node_info(region)] Vec<T>); // mistake

#[node_info(cycles = 1, size = 1, inputs = u32)]
struct Loop(#[node_info(region)] Block); // mistake

#[node_info(container, inputs = u32)]
struct Block(u32, Vec<Loop>);

impl nodeinfo::Container<'_, u32> for Block {
    type Item = u32;

    fn visit_handles(&self, mut visit: impl FnMut(u32)) {
        visit(self.0);
    }
}

fn main() {}
