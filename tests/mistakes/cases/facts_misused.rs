use nodeinfo::prelude::*;

#[node_info(facts(writes: bool, is_terminator: bool = false))]
enum Silent {
    #[node_info(writes)]
    Store,
    Call, // mistake
}

#[node_info(facts(is_terminator: bool = false))]
enum Misspelt {
    #[node_info(is_terminater)] // mistake
    Jump,
}

#[node_info(facts(size: u8))] // mistake
enum Key {}

#[node_info(facts(writes))] // mistake
enum Untyped {}

#[node_info(facts(writes: bool))]
enum Twice {
    #[node_info(writes, writes = false)] // mistake
    Store,
}

#[node_info(facts(#[cfg(all())] writes: bool))]
enum Conditional {
    Call, // mistake
}

fn main() {
    let _ = (Silent::Call.writes(), Misspelt::Jump.is_terminator(), Twice::Store.writes());
}
