use nodeinfo::prelude::*;

#[node_info(size = 2 + words, quantity(words = 1))]
enum Op {
    Add,
    Copy { words: u64 }, // mistake
}

fn main() {
    let _ = [Op::Add, Op::Copy { words: 9 }].map(|op| op.estimated_size());
}
