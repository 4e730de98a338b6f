use nodeinfo::prelude::*;

#[node_info]
struct Base;

#[node_info(transparent, allowed_usage_types = [Guard])] // mistake
enum Op {
    One(Base),
    Other(Base),
}

fn main() {
    Op::One(Base).estimated_size();
}
