use nodeinfo::prelude::*;

struct Plain;

fn price(_: &impl NodeInfo) {}

fn main() {
    price(&Plain); // mistake
}
