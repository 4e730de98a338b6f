//! Uses all that is promised without `std` or `alloc`.

#![no_std]

use core::fmt::{self, Write};

use nodeinfo::prelude::*;
use nodeinfo::{ContractViolation, Dimension, SizeContract, Verbosity, graph_cost, graph_size};

const GAS: Dimension = Dimension::new("gas");

/// The context of the costs.
#[derive(Debug)]
pub struct Target {
    /// Whether there is a divide instruction.
    pub divides: bool,
}

/// An instruction.
#[node_info(context = Target, inputs = u8, cycles = CYCLES_1, size = SIZE_1, GAS = 2)]
#[derive(Debug)]
pub enum Op {
    /// A constant.
    #[node_info(name_template = "{p#0}")]
    Const(i32),
    /// A division.
    #[node_info(dynamic_size = |target| if target.divides { 1 } else { 30 })]
    Div([u8; 2]),
    /// A copy of so many bytes.
    #[node_info(GAS = 3 + bytes / 8, quantity(bytes = _0))]
    Copy(u32, [Address; 2]),
}

/// A base, and perhaps an index.
#[node_info(part, inputs = u8)]
#[derive(Debug)]
pub struct Address(pub u8, pub Option<u8>);

/// Moves an address up by so many registers.
pub fn shift(address: &mut Address, by: u8) {
    nodeinfo::HandlesMut::for_each_handle_mut(address, |register: &mut u8, _| *register += by);
}

/// The gas to take for those instructions.
///
/// # Errors
///
/// If one of them cannot be priced.
pub fn charge(target: &Target, ops: &[Op]) -> Result<u64, nodeinfo::ChargeError> {
    graph_cost(target, GAS, ops).charge()
}

/// Checks that a phase at most doubled the graph.
///
/// # Errors
///
/// If it did more.
pub fn check(target: &Target, before: &[Op], after: &[Op]) -> Result<(), ContractViolation> {
    let size = |ops| graph_size(target, ops);
    SizeContract::new("phase", 2.0).check(size(before), size(after))
}

/// Writes the node's label.
///
/// # Errors
///
/// If `out` fails.
pub fn describe(out: &mut dyn Write, id: u8, op: &Op) -> fmt::Result {
    write!(out, "{}", op.node_label(&id, Verbosity::All))
}
