use nodeinfo::prelude::*;

#[node_info]
enum Op {
    #[node_info(name_template = "{i#x")] // mistake
    Unclosed,
    #[node_info(name_template = "x}")] // mistake
    Unopened,
    #[node_info(name_template = "{x}")] // mistake
    NoKind,
    #[node_info(name_template = "{p#x/xl}")] // mistake
    Suffix,
    #[node_info(name_template = "{p#}")] // mistake
    NoName,
    #[node_info(name_template = "{p#a.b}")] // mistake
    Path,
}

fn main() {
    Op::Suffix.estimated_size();
}
