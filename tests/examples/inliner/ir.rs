//! A small IR of straight-line functions, in which a call is priced by its callee.

use nodeinfo::Dimension;
use nodeinfo::prelude::*;

use crate::target::Target;

/// How much is to be said against inlining a call. It is signed, so that a bonus can lower it.
pub const SCORE: Dimension = Dimension::new("score").signed();

/// A position in a function's nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Value(pub usize);

/// A position in a program's functions.
#[derive(Clone, Copy, Debug)]
pub struct Callee(pub usize);

#[node_info(part, inputs = Value)]
#[derive(Clone, Copy)]
pub enum Argument {
    Value(Value),
    Const(i64),
}

#[node_info(context = Target<'_>, inputs = Value, data = [Callee], size = SIZE_1)]
#[derive(Clone)]
pub enum Op {
    #[node_info(cycles = CYCLES_0, size = SIZE_0)]
    Parameter(usize),
    #[node_info(cycles = CYCLES_0, size = SIZE_0, name_template = "{p#0}")]
    Const(i64),
    #[node_info(cycles = CYCLES_1)]
    Add(Value, Value),
    #[node_info(cycles = CYCLES_16)]
    Div(Value, Value),
    #[node_info(cycles = CYCLES_UNKNOWN, cycles_rationale = "the compiler cannot read it")]
    #[node_info(size = SIZE_UNKNOWN, size_rationale = "the compiler cannot read it")]
    InlineAsm(Value),
    #[node_info(
        size = 2 + arguments,
        cycles = 6 + callee_cycles,
        // A constant argument lets some of the callee fold away.
        SCORE = 5 * callee_size - 10 - 20 * constant_arguments,
        quantity(arguments = args.len()),
        quantity(constant_arguments = args.iter().filter(|arg| matches!(arg, Argument::Const(_))).count()),
        quantity(callee_cycles = |target| target.price_of(*callee)?.cycles),
        quantity(callee_size = |target| target.price_of(*callee)?.size),
    )]
    Call { callee: Callee, args: Vec<Argument> },
}

/// Its result is its last node.
#[derive(Clone)]
pub struct Function {
    pub name: &'static str,
    /// Each with how often it runs in one call.
    pub nodes: Vec<(f64, Op)>,
}
