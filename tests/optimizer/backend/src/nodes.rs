//! The target's own nodes, and what everything costs on it.

use nodeinfo::CostModel;
use nodeinfo::prelude::*;
use sea::nodes::{BinaryNode, CallNode, MulNode, UnaryNode};

/// `x + 8 * y`, in one instruction.
#[node_info]
#[derive(Clone, Debug)]
pub struct LeaNode(#[node_info(parent)] pub BinaryNode);

#[node_info(cycles = CYCLES_4)]
#[derive(Clone, Debug)]
pub struct PopcountNode(#[node_info(parent)] pub UnaryNode);

sea::implement_nodes! {
    LeaNode { has_side_effect: false, compute: |_, inputs, _| inputs[0].wrapping_add(inputs[1].wrapping_mul(8)) }
    PopcountNode { has_side_effect: false, compute: |_, inputs, _| inputs[0].count_ones().into() }
}

pub fn target() -> CostModel {
    CostModel::new("x86_64").with_size(CallNode::TYPE, SIZE_4).with_cycles(MulNode::TYPE, CYCLES_4)
}
