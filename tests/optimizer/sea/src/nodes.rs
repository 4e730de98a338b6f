//! The classes. One with a bare `#[node_info]` inherits both of its costs.

use nodeinfo::prelude::*;

use crate::graph::Id;

/// A value that may be worked out anywhere after its inputs.
#[node_info(abstract, cycles = CYCLES_1, size = SIZE_1)]
#[derive(Clone, Debug)]
pub struct FloatingNode;

#[node_info(extends = FloatingNode, cycles = CYCLES_0, data = [], name_template = "{p#0}")]
#[derive(Clone, Debug)]
pub struct ConstantNode(pub i64);

#[node_info(extends = FloatingNode, cycles = CYCLES_0, size = SIZE_0, data = [])]
#[derive(Clone, Debug)]
pub struct ParameterNode(#[node_info(property)] pub usize);

#[node_info(extends = FloatingNode, cycles = CYCLES_0, inputs = Id)]
#[derive(Clone, Debug)]
pub struct PhiNode {
    #[node_info(input = Association)]
    pub begin: Id,
    pub first: Id,
    pub next: Id,
}

#[node_info(abstract, extends = FloatingNode, inputs = Id)]
#[derive(Clone, Debug)]
pub struct UnaryNode(pub Id);

#[node_info]
#[derive(Clone, Debug)]
pub struct NegateNode(#[node_info(parent)] pub UnaryNode);

#[node_info(abstract, extends = FloatingNode, inputs = Id)]
#[derive(Clone, Debug)]
pub struct BinaryNode(pub Id, pub Id);

#[node_info]
#[derive(Clone, Debug)]
pub struct AddNode(#[node_info(parent)] pub BinaryNode);

#[node_info]
#[derive(Clone, Debug)]
pub struct XorNode(#[node_info(parent)] pub BinaryNode);

#[node_info(cycles = CYCLES_2)]
#[derive(Clone, Debug)]
pub struct MulNode(#[node_info(parent)] pub BinaryNode);

/// A node that has its place in the control flow.
#[node_info(abstract, cycles = CYCLES_2, size = SIZE_2)]
#[derive(Clone, Debug)]
pub struct FixedNode;

#[node_info(abstract, extends = FixedNode, successors = Id)]
#[derive(Clone, Debug)]
pub struct FixedWithNextNode {
    pub next: Id,
}

#[node_info(cycles = CYCLES_0, size = SIZE_0)]
#[derive(Clone, Debug)]
pub struct StartNode(#[node_info(parent)] pub FixedWithNextNode);

#[node_info(inputs = Id)]
#[derive(Clone, Debug)]
pub struct LoadNode {
    #[node_info(parent)]
    pub fixed: FixedWithNextNode,
    pub address: Id,
}

#[node_info(inputs = Id)]
#[derive(Clone, Debug)]
pub struct StoreNode {
    #[node_info(parent)]
    pub fixed: FixedWithNextNode,
    pub address: Id,
    pub value: Id,
}

#[node_info(inputs = Id, size = SIZE_UNKNOWN, size_rationale = "the target knows its convention")]
#[derive(Clone, Debug)]
pub struct CallNode {
    #[node_info(parent)]
    pub fixed: FixedWithNextNode,
    pub arguments: Vec<Id>,
}

/// Runs its body `trips` times. Only its phis carry values out of the body.
#[node_info(successors = Id, allowed_usage_types = [Association])]
#[derive(Clone, Debug)]
pub struct LoopBeginNode {
    #[node_info(parent)]
    pub fixed: FixedWithNextNode,
    pub body: Id,
    #[node_info(property)]
    pub trips: u32,
}

#[node_info(extends = FixedNode)]
#[derive(Clone, Debug)]
pub struct LoopEndNode;

#[node_info(extends = FixedNode, inputs = Id)]
#[derive(Clone, Debug)]
pub struct ReturnNode(pub Id);

/// Adds to a counter. Instrumentation should not sway the optimizer, so its costs are ignored.
#[node_info(abstract, cycles = CYCLES_IGNORED, size = SIZE_IGNORED, data = [])]
#[derive(Clone, Debug)]
pub struct ProfileNode {
    #[node_info(parent)]
    pub fixed: FixedWithNextNode,
    #[node_info(property)]
    pub method: &'static str,
    #[node_info(property)]
    pub step: i64,
}

/// Counts calls of the method.
#[node_info]
#[derive(Clone, Debug)]
pub struct ProfileInvokeNode(#[node_info(parent)] pub ProfileNode);

/// Counts trips round a loop in the method.
#[node_info]
#[derive(Clone, Debug)]
pub struct ProfileBranchNode(#[node_info(parent)] pub ProfileNode);

crate::implement_nodes! {
    ConstantNode { has_side_effect: false, compute: |node, _, _| node.0 }
    ParameterNode { has_side_effect: false, compute: |node, _, machine| machine.arguments[node.0] }
    PhiNode { has_side_effect: false, compute: |_, _, _| unreachable!("its loop sets it") }
    NegateNode { has_side_effect: false, compute: |_, inputs, _| inputs[0].wrapping_neg() }
    AddNode { has_side_effect: false, compute: |_, inputs, _| inputs[0].wrapping_add(inputs[1]) }
    XorNode { has_side_effect: false, compute: |_, inputs, _| inputs[0] ^ inputs[1] }
    MulNode { has_side_effect: false, compute: |_, inputs, _| inputs[0].wrapping_mul(inputs[1]) }
    StartNode { has_side_effect: true, compute: |_, _, _| 0 }
    LoadNode { has_side_effect: false, compute: |_, inputs, machine| *machine.cell(inputs[0]) }
    StoreNode { has_side_effect: true, compute: |_, inputs, machine| machine.store(inputs[0], inputs[1]) }
    CallNode { has_side_effect: true, compute: |_, inputs, machine| machine.call(inputs) }
    LoopBeginNode { has_side_effect: true, compute: |_, _, _| 0 }
    LoopEndNode { has_side_effect: true, compute: |_, _, _| 0 }
    ReturnNode { has_side_effect: true, compute: |_, inputs, _| inputs[0] }
    ProfileInvokeNode { has_side_effect: true, compute: |node, _, machine| machine.count("calls", &node.0) }
    ProfileBranchNode { has_side_effect: true, compute: |node, _, machine| machine.count("trips", &node.0) }
}
