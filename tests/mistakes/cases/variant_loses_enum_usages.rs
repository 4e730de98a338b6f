use nodeinfo::prelude::*;

#[node_info]
struct Base;

#[node_info(allowed_usage_types = [Guard])]
enum Op {
    Held(#[node_info(parent)] Base), // mistake
    #[node_info(extends = Base)] // mistake
    Marked,
    #[node_info(transparent)] // mistake
    Wrapped(Base),
}

fn main() {
    Op::Marked.estimated_size();
}
