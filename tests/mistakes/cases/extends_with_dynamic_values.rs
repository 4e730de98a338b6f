use nodeinfo::prelude::*;

#[node_info(dynamic_size = 1)]
struct Sized;

#[node_info(dynamic_usage_types = Guard)]
struct Used;

#[node_info]
enum Op {
    #[node_info(extends = Sized)] // mistake
    One,
    #[node_info(extends = Used)] // mistake
    Other,
}

fn main() {
    Op::One.estimated_size();
}
