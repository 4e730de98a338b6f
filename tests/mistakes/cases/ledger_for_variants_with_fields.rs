use nodeinfo::prelude::*;
use nodeinfo::{Dimension, Prices};

#[node_info]
enum Push {
    Byte(u8),
}

fn main() {
    let _ = Prices::<Push>::from_fn(Dimension::SIZE, |_| None); // mistake
}
