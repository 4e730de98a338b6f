//! A small IR of straight-line functions, in which a call is priced by its callee.

use nodeinfo::prelude::*;
use nodeinfo::{CostModel, Total, graph_cycles, graph_size};

/// A position in a function's nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Value(pub usize);

pub const CALL_CYCLES: f64 = 6.0;

#[node_info(context = Target<'_>, inputs = Value, size = SIZE_1)]
#[derive(Clone)]
pub enum Op {
    #[node_info(cycles = CYCLES_0, size = SIZE_0)]
    Parameter(usize),
    #[node_info(cycles = CYCLES_1)]
    Add(Value, Value),
    #[node_info(cycles = CYCLES_16)]
    Div(Value, Value),
    #[node_info(cycles = CYCLES_UNKNOWN, cycles_rationale = "the compiler cannot read it")]
    #[node_info(size = SIZE_UNKNOWN, size_rationale = "the compiler cannot read it")]
    InlineAsm(Value),
    #[node_info(dynamic_size = 2 + args.len(), dynamic_cycles = |target| target.cycles_of_call(callee))]
    Call { callee: &'static str, args: Vec<Value> },
}

/// Its result is its last node.
#[derive(Clone)]
pub struct Function {
    pub name: &'static str,
    /// Each with how often it runs in one call.
    pub nodes: Vec<(f64, Op)>,
}

/// The context: a program with no recursion, and the costs of the machine that it is for.
pub struct Target<'a> {
    pub program: &'a [Function],
    pub model: CostModel,
}

impl Target<'_> {
    pub fn function(&self, name: &str) -> &Function {
        self.program.iter().find(|function| function.name == name).expect("every callee is defined")
    }

    pub fn size(&self, function: &Function) -> Total<u64> {
        graph_size(&self.model.over(self), function.nodes.iter().map(|(_, op)| op))
    }

    pub fn cycles(&self, function: &Function) -> Total<f64> {
        graph_cycles(
            &self.model.over(self),
            function.nodes.iter().map(|(frequency, op)| (*frequency, op)),
        )
    }

    #[expect(
        clippy::cast_possible_truncation,
        clippy::cast_sign_loss,
        reason = "the cast saturates"
    )]
    fn cycles_of_call(&self, callee: &str) -> NodeCycles {
        let body = self.cycles(self.function(callee)).known();
        body.map_or(CYCLES_UNKNOWN, |body| NodeCycles::exact((CALL_CYCLES + body) as u32))
    }
}
