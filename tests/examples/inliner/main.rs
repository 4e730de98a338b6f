//! An inliner that decides by a score and a frequency, and decides differently on two targets.

mod ir;
mod target;

use nodeinfo::prelude::*;
use nodeinfo::{CostModel, SizeContract, verify_edges};

use ir::{Argument, Callee, Function, Op, SCORE, Value};
use target::Target;

/// The highest score at which a call that runs once is inlined.
const SCORE_PER_RUN: f64 = 15.0;

/// The host with the callee's body in place of the call at that position.
fn splice(host: &Function, position: usize, callee: &Function, args: &[Argument]) -> Function {
    fn push(nodes: &mut Vec<(f64, Op)>, frequency: f64, op: &Op, moved: &[Value]) -> Value {
        let mut op = op.clone();
        op.for_each_input_mut(|value, _| *value = moved[value.0]);
        nodes.push((frequency, op));
        Value(nodes.len() - 1)
    }

    let (mut nodes, mut moved) = (Vec::new(), Vec::new());
    for (index, (frequency, op)) in host.nodes.iter().enumerate() {
        if index != position {
            moved.push(push(&mut nodes, *frequency, op, &moved));
            continue;
        }
        let mut inlined = Vec::new();
        for (inner_frequency, op) in &callee.nodes {
            inlined.push(match op {
                Op::Parameter(number) => match args[*number] {
                    Argument::Value(value) => moved[value.0],
                    Argument::Const(value) => push(&mut nodes, *frequency, &Op::Const(value), &[]),
                },
                _ => push(&mut nodes, frequency * inner_frequency, op, &inlined),
            });
        }
        moved.extend(inlined.pop());
    }
    Function { name: host.name, nodes }
}

/// The function with the calls inlined that are worth it, and a line on each decision.
fn inline_calls(target: &Target, original: &Function) -> (Function, Vec<String>) {
    let contract = SizeContract::new("inlining", 2.0).minimum_size(10);
    let (mut function, mut decisions) = (original.clone(), Vec::new());
    // From the end, so that the positions still to come stay put.
    for (position, (frequency, op)) in original.nodes.iter().enumerate().rev() {
        let Op::Call { callee, args } = op else { continue };
        let body = &target.program[callee.0];
        let candidate = splice(&function, position, body, args);
        let [before, after] = [original, &candidate].map(|each| target.size(each).known_part());
        let score = target.model.over(target).cost_in(SCORE, op);
        let decision = match score.known() {
            None => "kept, since its size is unknown",
            Some(score) if score as f64 > frequency * SCORE_PER_RUN => {
                "kept, since it is too large for how often it runs"
            }
            _ if contract.check(before, after).is_err() => {
                "kept, since it would break the size contract"
            }
            _ => {
                function = candidate;
                "inlined"
            }
        };
        decisions.insert(0, format!("{} (x{frequency}, score {score}): {decision}", body.name));
    }
    let graph = function.nodes.iter().enumerate().map(|(position, (_, op))| (Value(position), op));
    verify_edges(graph).expect("inlining leaves no edge dangling");
    (function, decisions)
}

/// `main` comes first.
fn program() -> Vec<Function> {
    let (x, y) = (Value(0), Value(1));
    let function = |name, body: Vec<(f64, Op)>| Function {
        name,
        nodes: [vec![(1.0, Op::Parameter(0)), (1.0, Op::Parameter(1))], body].concat(),
    };
    let sums = |count| (0..count).map(|step| (1.0, Op::Add(Value(step + 1), x))).collect();
    let call = |frequency, callee, args: [Argument; 2]| {
        (frequency, Op::Call { callee, args: args.into() })
    };
    let on = |last| [x, Value(last)].map(Argument::Value);
    let [add, mix, unrolled, ratio, timestamp] = [1, 2, 3, 4, 5].map(Callee);
    vec![
        function(
            "main",
            vec![
                call(1.0, add, on(1)),
                call(1.0, mix, on(2)),
                call(1.0, mix, [3, 4].map(Argument::Const)),
                call(100.0, mix, on(4)),
                call(100.0, unrolled, on(5)),
                call(5.0, ratio, on(6)),
                call(100.0, timestamp, on(7)),
            ],
        ),
        function("add", sums(1)),
        function("mix", sums(12)),
        function("unrolled", sums(60)),
        function("ratio", vec![(1.0, Op::Add(x, y)), (1.0, Op::Div(x, Value(2)))]),
        function("timestamp", vec![(1.0, Op::InlineAsm(x))]),
    ]
}

fn targets(program: &[Function]) -> [Target<'_>; 2] {
    let div = Op::TYPE.variant("Div");
    let no_divider =
        CostModel::new("no divider").with_size(div, SIZE_32).with_cycles(div, CYCLES_128);
    [CostModel::new("server"), no_divider].map(|model| Target::new(program, model))
}

fn main() {
    let program = program();
    for target in targets(&program) {
        let (after, decisions) = inline_calls(&target, &program[0]);
        println!("{}\n  {}", target.model.name(), decisions.join("\n  "));
        for (when, function) in [("before", &program[0]), ("after", &after)] {
            let (size, cycles) = (target.size(function), target.cycles(function));
            println!("  {when}: size {size}, cycles {cycles:.0}");
        }
    }
}

#[cfg(test)]
mod tests;
