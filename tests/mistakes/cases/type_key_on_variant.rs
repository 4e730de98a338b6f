use nodeinfo::prelude::*;

#[node_info]
enum Op {
    #[node_info(inputs = u32)] // mistake
    Add,
}

fn main() {
    Op::Add.estimated_size();
}
