use nodeinfo::prelude::*;

struct Id;

#[node_info(inputs = Id)]
struct Binary(Id, Id);

#[node_info]
struct Select(#[node_info(parent)] Binary, Id);

fn main() {
    Select(Binary(Id, Id), Id).for_each_input(|_: &Id, _| {}); // mistake
}
