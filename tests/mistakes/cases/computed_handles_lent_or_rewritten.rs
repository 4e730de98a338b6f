use nodeinfo::prelude::*;

use nodeinfo::Container;

#[node_info(container, inputs = char)]
struct Letters(String);

impl Container<'_, char> for Letters {
    type Item = char;

    fn visit_handles(&self, visit: impl FnMut(char)) {
        self.0.chars().for_each(visit);
    }
}

#[node_info(inputs = char)]
struct Node(Vec<Letters>);

fn lends<N: Handles<char>>() {}

fn main() {
    lends::<Node>(); // mistake
    Node(Vec::new()).for_each_input_mut(|_: &mut char, _| {}); // mistake
}
