//! Draws a sea-of-nodes graph: `cargo run --example dot | dot -Tsvg > graph.svg`.
//!
//! The function hashes an array in a loop, then logs the hash if it is small and returns its mean.

use nodeinfo::prelude::*;
use nodeinfo::{DefaultNodeCostProvider, to_dot};

/// One node; the fields that are not edges say what it holds.
#[node_info(inputs = u32, size = SIZE_1)]
enum Node {
    #[node_info(cycles = 0, size = 0)]
    Start(#[node_info(successor)] u32),
    #[node_info(cycles = 0, size = 0, name_template = "{p#0}")]
    Parameter(&'static str),
    #[node_info(cycles = 0, name_template = "{p#0}")]
    Const(i64),
    #[node_info(cycles = 1, name_template = "{p#0}")]
    Alu(&'static str, u32, u32),
    #[node_info(cycles = 3)]
    Mul(u32, u32),
    #[node_info(cycles = 32, size = 4)]
    Div(u32, u32, #[node_info(input = Guard)] u32),
    #[node_info(cycles = 1, name_template = "{p#0}", allowed_usage_types = [Condition])]
    Compare(&'static str, u32, u32),
    #[node_info(cycles = 0, size = 0, allowed_usage_types = [Association])]
    Merge(#[node_info(successor)] u32),
    #[node_info(cycles = 0)]
    Phi(#[node_info(input = Association)] u32, [u32; 2]),
    #[node_info(cycles = 2, size = 2)]
    If {
        #[node_info(input = Condition)]
        test: u32,
        #[node_info(successor)]
        then: u32,
        #[node_info(successor)]
        otherwise: u32,
    },
    #[node_info(cycles = 2, size = 2, allowed_usage_types = [Guard])]
    Check(#[node_info(input = Condition)] u32, #[node_info(successor)] u32),
    #[node_info(cycles = 4)]
    Load(u32, #[node_info(successor)] u32),
    #[node_info(cycles = 1, allowed_usage_types = [Memory])]
    Store([u32; 2], #[node_info(successor)] u32),
    #[node_info(cycles = CYCLES_UNKNOWN, cycles_rationale = "depends on the callee", size = 4)]
    #[node_info(name_template = "Call {p#0}")]
    Call(&'static str, u32, #[node_info(input = Memory)] u32, #[node_info(successor)] u32),
    #[node_info(cycles = 1)]
    Jump(#[node_info(successor)] u32),
    #[node_info(cycles = 2)]
    Return(u32),
}

fn graph() -> [Node; 40] {
    use Node::{
        Alu, Call, Check, Compare, Const, Div, If, Jump, Load, Merge, Mul, Parameter, Phi, Return,
        Start, Store,
    };
    [
        Start(7),
        Parameter("array"),
        Parameter("length"),
        Parameter("out"),
        Const(0),
        Const(0),
        Compare("!=", 1, 5),
        Check(6, 8),
        Merge(13),
        Phi(8, [4, 25]),
        Const(17),
        Phi(8, [10, 23]),
        Compare("<", 9, 2),
        If { test: 12, then: 17, otherwise: 27 },
        Const(3),
        Alu("<<", 9, 14),
        Alu("+", 1, 15),
        Load(16, 26),
        Const(31),
        Mul(11, 18),
        Alu("+", 19, 17),
        Const(7),
        Alu(">>", 20, 21),
        Alu("^", 20, 22),
        Const(1),
        Alu("+", 9, 24),
        Jump(8),
        Store([3, 11], 30),
        Const(100),
        Compare("<", 11, 28),
        If { test: 29, then: 31, otherwise: 32 },
        Call("log", 11, 27, 32),
        Merge(35),
        Const(0),
        Compare("!=", 2, 33),
        Check(34, 39),
        Div(11, 2, 35),
        Const(255),
        Alu("&", 36, 37),
        Return(38),
    ]
}

fn main() {
    print!("{}", to_dot(&DefaultNodeCostProvider, (0..).zip(&graph())));
}

#[test]
fn the_graph_is_sound() {
    main();
    nodeinfo::verify_edges((0..).zip(graph())).unwrap();
}
