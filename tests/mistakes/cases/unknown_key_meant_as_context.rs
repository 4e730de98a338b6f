use nodeinfo::prelude::*;

struct Function;

#[node_info(contxt = Function, dynamic_size = |_| 1)] // mistake
struct Node;

fn main() {
    Function.size(&Node);
}
