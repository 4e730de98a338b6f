use nodeinfo::prelude::*;

#[node_info]
enum Op {
    Mul,
}

const DIV: &nodeinfo::NodeClass = Op::TYPE.variant("Div"); // mistake

fn main() {
    println!("{DIV}");
}
