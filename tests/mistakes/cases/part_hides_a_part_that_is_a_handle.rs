use nodeinfo::prelude::*;

#[node_info(part, inputs = u8)]
struct Target(char, u8);

#[node_info(part, inputs = u8)]
struct Case(Target);

#[node_info(inputs = u8, successors = Target)]
struct Switch(Vec<Case>); // mistake

fn main() {
    Switch(Vec::new()).successor_count();
}
