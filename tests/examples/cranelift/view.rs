//! Cranelift's instructions as nodes.
//!
//! Cranelift keeps an opcode beside operands that live in a pool, and none of its types are ours to
//! annotate. So the node is a view, made on demand: our own class of the opcode, and borrowed operands.

use cranelift_codegen::ir::{
    Block, BlockCall, DataFlowGraph, Function, Inst, Opcode, Value, ValueListPool,
};
use nodeinfo::Edges;
use nodeinfo::prelude::*;

/// Opcodes that cost alike.
#[node_info(size = SIZE_1)]
#[derive(Clone, Copy)]
pub enum Op {
    #[node_info(cycles = CYCLES_0)]
    Const,
    #[node_info(cycles = CYCLES_1)]
    Alu,
    #[node_info(cycles = CYCLES_1)]
    Shift,
    #[node_info(cycles = CYCLES_1)]
    Compare,
    #[node_info(cycles = CYCLES_1)]
    Select,
    #[node_info(cycles = 3)]
    Popcount,
    #[node_info(cycles = 3)]
    Mul,
    #[node_info(cycles = 20, size = SIZE_2, cycles_rationale = "32 bits; the view prices wider ones")]
    Div,
    #[node_info(cycles = CYCLES_4)]
    Load,
    #[node_info(cycles = CYCLES_1)]
    Store,
    #[node_info(cycles = CYCLES_1)]
    Branch,
    #[node_info(cycles = CYCLES_2)]
    Return,
    #[node_info(cycles = CYCLES_UNKNOWN, size = SIZE_4, cycles_rationale = "depends on the callee")]
    Call,
    /// Unknown rather than cheap, so that totals count an opcode that nobody has priced.
    #[node_info(cycles = CYCLES_UNKNOWN, cycles_rationale = "not priced yet")]
    #[node_info(size = SIZE_UNKNOWN, size_rationale = "not priced yet")]
    Other,
}

impl From<Opcode> for Op {
    fn from(opcode: Opcode) -> Self {
        match opcode {
            Opcode::Iconst => Self::Const,
            Opcode::Iadd | Opcode::Isub | Opcode::Band | Opcode::Bor | Opcode::Bxor => Self::Alu,
            Opcode::Ishl | Opcode::Ushr | Opcode::Sshr | Opcode::Rotl | Opcode::Rotr => Self::Shift,
            Opcode::Icmp => Self::Compare,
            Opcode::Select => Self::Select,
            Opcode::Popcnt => Self::Popcount,
            Opcode::Imul => Self::Mul,
            Opcode::Udiv | Opcode::Sdiv | Opcode::Urem | Opcode::Srem => Self::Div,
            Opcode::Load => Self::Load,
            Opcode::Store => Self::Store,
            _ if opcode.is_call() => Self::Call,
            _ if opcode.is_return() => Self::Return,
            _ if opcode.is_branch() => Self::Branch,
            _ => Self::Other,
        }
    }
}

/// One instruction. `UNSET` leaves the cost to the opcode's class.
#[node_info(context = DataFlowGraph, inputs = Value, successors = Block)]
#[node_info(dynamic_cycles = |dfg| match op {
    Op::Div if dfg.ctrl_typevar(*inst).bits() > 32 => NodeCycles::exact(40),
    _ => CYCLES_UNSET,
})]
pub struct View<'a> {
    #[node_info(transparent)]
    op: Op,
    pub inst: Inst,
    args: &'a [Value],
    #[node_info(input, successor)]
    targets: Targets<'a>,
}

/// A branch's blocks, and the values that it passes them, which `inst_args` leaves out.
struct Targets<'a>(&'a [BlockCall], &'a ValueListPool);

impl Edges<Value> for Targets<'_> {
    fn for_each_edge(&self, mut visit: impl FnMut(&Value)) {
        let arguments = self.0.iter().flat_map(|call| call.args(self.1));
        arguments.filter_map(|argument| argument.as_value()).for_each(|value| visit(&value));
    }
}

impl Edges<Block> for Targets<'_> {
    fn for_each_edge(&self, mut visit: impl FnMut(&Block)) {
        self.0.iter().for_each(|call| visit(&call.block(self.1)));
    }
}

/// The function's instructions, in layout order.
pub fn views(function: &Function) -> Vec<View<'_>> {
    let (dfg, layout) = (&function.dfg, &function.layout);
    let view = |inst| {
        let data = &dfg.insts[inst];
        let targets = Targets(
            data.branch_destination(&dfg.jump_tables, &dfg.exception_tables),
            &dfg.value_lists,
        );
        View { op: data.opcode().into(), inst, args: dfg.inst_args(inst), targets }
    };
    layout.blocks().flat_map(|block| layout.block_insts(block)).map(view).collect()
}
