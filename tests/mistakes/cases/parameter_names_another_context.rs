use nodeinfo::prelude::*;

struct Function;

#[node_info(context = u8)]
struct Base;

#[node_info(transparent, context = Function)]
struct Node<N>(N);

fn main() {
    let _ = nodeinfo::graph_size(&Function, [&Node(Base)]); // mistake
}
