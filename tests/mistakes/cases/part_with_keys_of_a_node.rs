use nodeinfo::prelude::*;

struct Value;

#[node_info(part, inputs = Value)]
enum Node {
    #[node_info(cycles = 1)] // mistake
    #[node_info(size = 1)] // mistake
    Priced(Value),
    Shown {
        #[node_info(property)] // mistake
        bits: u8,
    },
    #[node_info(size = 1 + bits)] // mistake
    Rated { bits: u8 },
    #[node_info(GAS = 1 + bits)] // mistake
    Metered { bits: u8 },
}

fn main() {
    let _ = |mut node: Node| node.for_each_input_mut(|_: &mut Value, _| {});
}
