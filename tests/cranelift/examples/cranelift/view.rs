//! Cranelift's instructions as nodes.
//!
//! Cranelift keeps an opcode beside operands that live in a pool, and none of its types are ours to
//! annotate. So the node is a view, made on demand: our own class of the opcode, and borrowed operands.

use cranelift_codegen::ir::{
    Block, BlockCall, DataFlowGraph, ExceptionTableData, ExceptionTableItem, Function, Inst,
    Opcode, Value, ValueListPool,
};
use nodeinfo::Container;
use nodeinfo::prelude::*;

/// Opcodes that cost alike.
#[node_info(from = Opcode, size = SIZE_1)]
#[derive(Clone, Copy)]
pub enum Op {
    #[node_info(from = Iconst, cycles = CYCLES_0)]
    Const,
    #[node_info(from = Iadd | Isub | Band | Bor | Bxor, cycles = CYCLES_1)]
    Alu,
    #[node_info(from = Ishl | Ushr | Sshr | Rotl | Rotr, cycles = CYCLES_1)]
    Shift,
    #[node_info(from = Icmp, cycles = CYCLES_1)]
    Compare,
    #[node_info(cycles = CYCLES_1)]
    Select,
    #[node_info(from = Popcnt, cycles = 3)]
    Popcount,
    #[node_info(from = Imul, cycles = 3)]
    Mul,
    #[node_info(from = Udiv | Sdiv | Urem | Srem, size = SIZE_2)]
    #[node_info(cycles = 20 + 20 * is_wide, quantity(is_wide))]
    Div,
    #[node_info(cycles = CYCLES_4)]
    Load,
    #[node_info(cycles = CYCLES_1)]
    Store,
    #[node_info(from = opcode @ _ if opcode.is_call(), size = SIZE_4)]
    #[node_info(cycles = CYCLES_UNKNOWN, cycles_rationale = "depends on the callee")]
    Call,
    #[node_info(from = opcode @ _ if opcode.is_return(), cycles = CYCLES_2)]
    Return,
    #[node_info(from = opcode @ _ if opcode.is_branch(), cycles = CYCLES_1)]
    Branch,
    /// Unknown rather than cheap, so that totals count an opcode that nobody has priced.
    #[node_info(from = _, cycles = CYCLES_UNKNOWN, cycles_rationale = "not priced yet")]
    #[node_info(size = SIZE_UNKNOWN, size_rationale = "not priced yet")]
    Other,
}

/// One instruction. It has its opcode's class, and tells that class what only the function knows.
#[node_info(context = DataFlowGraph, inputs = Value, successors = Block, data = [Inst])]
#[node_info(quantity(is_wide = |dfg| dfg.ctrl_typevar(*inst).bits() > 32))]
pub struct View<'a> {
    #[node_info(transparent)]
    op: Op,
    pub inst: Inst,
    args: &'a [Value],
    targets: Targets<'a>,
    handlers: Option<Handlers<'a>>,
}

/// A branch's blocks, and the values that it passes them, which `inst_args` leaves out.
#[node_info(container, inputs = Value, successors = Block)]
struct Targets<'a>(&'a [BlockCall], &'a ValueListPool);

impl Container<'_, Value> for Targets<'_> {
    type Item = Value;

    fn visit_handles(&self, visit: impl FnMut(Value)) {
        let arguments = self.0.iter().flat_map(|call| call.args(self.1));
        arguments.filter_map(|argument| argument.as_value()).for_each(visit);
    }
}

impl Container<'_, Block> for Targets<'_> {
    type Item = Block;

    fn visit_handles(&self, mut visit: impl FnMut(Block)) {
        self.0.iter().for_each(|call| visit(call.block(self.1)));
    }
}

/// The exception table of a `try_call`. Its blocks are among the targets, but its contexts are not.
#[node_info(container, inputs = Value)]
struct Handlers<'a>(&'a ExceptionTableData);

impl Container<'_, Value> for Handlers<'_> {
    type Item = Value;

    fn visit_handles(&self, mut visit: impl FnMut(Value)) {
        for item in self.0.items() {
            if let ExceptionTableItem::Context(value) = item {
                visit(value);
            }
        }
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
        let handlers = data.exception_table().map(|table| Handlers(&dfg.exception_tables[table]));
        View { op: Op::from(&data.opcode()), inst, args: dfg.inst_args(inst), targets, handlers }
    };
    layout.blocks().flat_map(|block| layout.block_insts(block)).map(view).collect()
}
