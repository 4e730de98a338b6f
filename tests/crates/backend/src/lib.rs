//! Machine nodes, in a crate that knows `nodeinfo` under other names.

/// A multiplication, through a dependency that `Cargo.toml` renames.
#[costs::node_info(crate = costs, cycles = CYCLES_4)]
#[derive(Debug)]
pub struct MulNode(#[node_info(parent)] pub test_ir::BinaryNode);

/// A jump, through a re-export, in the derive spelling.
#[derive(Debug, test_ir::reexported::NodeInfo)]
#[node_info(cycles = CYCLES_1, size = SIZE_2)]
#[node_info(crate = test_ir::reexported)]
pub struct JumpNode;
