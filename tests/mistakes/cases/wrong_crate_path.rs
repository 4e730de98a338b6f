use nodeinfo::prelude::*;

#[node_info(crate = elsewhere)] // mistake
struct Node; // rustc adds an error

fn main() {}
