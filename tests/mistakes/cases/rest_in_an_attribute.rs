use nodeinfo::Dimension;
use nodeinfo::prelude::*;

const GAS: Dimension = Dimension::new("gas");

#[node_info(GAS = 4 + words, cycles = 1 + words, quantity(words = 2))]
enum Op {
    #[node_info(GAS = 6 + .., size = 1)] // mistake
    Store,
    #[node_info(cycles = .. + 2)] // mistake
    Load,
}

fn main() {
    Op::Store.estimated_in(GAS);
}
