use nodeinfo::prelude::*;

#[node_info(size = 30 + 6 * words)]
struct Digest {
    words: u64,
}

#[node_info(size = 2 + words, quantity(words = 1))]
enum Op {
    Held(#[node_info(transparent)] Box<Digest>), // mistake
    Child(#[node_info(parent)] Digest),          // mistake
}

fn main() {}
