//! A small IR, for tests that cross crates.

use nodeinfo::prelude::*;

/// The macros, for a crate that reaches them only through this one.
pub use nodeinfo as reexported;

/// An operation on two values.
#[node_info(abstract, size = SIZE_1)]
#[derive(Debug)]
pub struct BinaryNode {
    /// The operands.
    #[node_info(input)]
    pub operands: [u32; 2],
}

/// An addition.
#[node_info(cycles = CYCLES_1)]
#[derive(Debug)]
pub struct AddNode(#[node_info(parent)] pub BinaryNode);

#[expect(dead_code, reason = "the registry must hold classes that nothing uses")]
mod unused {
    #[nodeinfo::node_info(cycles = 2, size = 2)]
    enum Forgotten {
        One,
        Other(u8),
    }
}
