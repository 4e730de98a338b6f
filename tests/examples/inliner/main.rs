//! An inliner that decides by size and frequency, and decides differently on two targets.

mod ir;

use nodeinfo::prelude::*;
use nodeinfo::{CostModel, SizeContract, verify_edges};

use ir::{CALL_CYCLES, Function, Op, Target, Value};

/// How many cycles one more instruction must save.
const CYCLES_PER_SIZE: f64 = 2.0;

/// The host with the callee's body in place of the call at that position.
fn splice(host: &Function, position: usize, callee: &Function, args: &[Value]) -> Function {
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
                Op::Parameter(number) => moved[args[*number].0],
                _ => push(&mut nodes, frequency * inner_frequency, op, &inlined),
            });
        }
        moved.extend(inlined.pop());
    }
    Function { name: host.name, nodes }
}

/// The function with the calls inlined that are worth it, and a line on each decision.
fn inline_calls(target: &Target, original: &Function) -> (Function, Vec<String>) {
    let contract = SizeContract::new("inlining", 1.5).minimum_size(10);
    let (mut function, mut decisions) = (original.clone(), Vec::new());
    // From the end, so that the positions still to come stay put.
    for (position, (frequency, op)) in original.nodes.iter().enumerate().rev() {
        let Op::Call { callee, args } = op else { continue };
        let body = target.function(callee);
        let candidate = splice(&function, position, body, args);
        let [first, before, after] =
            [original, &function, &candidate].map(|each| target.size(each).value());
        let decision = if target.size(body).known().is_none() {
            "kept, since its size is unknown"
        } else if (after as f64 - before as f64) * CYCLES_PER_SIZE > frequency * CALL_CYCLES {
            "kept, since it is too large for how often it runs"
        } else if contract.check(first, after).is_err() {
            "kept, since it would break the size contract"
        } else {
            function = candidate;
            "inlined"
        };
        decisions.insert(0, format!("{callee} (x{frequency}): {decision}"));
    }
    let graph = function.nodes.iter().enumerate().map(|(position, (_, op))| (Value(position), op));
    verify_edges(graph).expect("inlining leaves no edge dangling");
    (function, decisions)
}

/// `main` comes last.
fn program() -> Vec<Function> {
    let (x, y) = (Value(0), Value(1));
    let function = |name, body: Vec<(f64, Op)>| Function {
        name,
        nodes: [vec![(1.0, Op::Parameter(0)), (1.0, Op::Parameter(1))], body].concat(),
    };
    let sums = |count| (0..count).map(|step| (1.0, Op::Add(Value(step + 1), x))).collect();
    let call =
        |frequency, callee, last| (frequency, Op::Call { callee, args: vec![x, Value(last)] });
    vec![
        function("add", sums(1)),
        function("mix", sums(12)),
        function("unrolled", sums(60)),
        function("ratio", vec![(1.0, Op::Add(x, y)), (1.0, Op::Div(x, Value(2)))]),
        function("timestamp", vec![(1.0, Op::InlineAsm(x))]),
        function(
            "main",
            vec![
                call(1.0, "add", 1),
                call(0.1, "mix", 2),
                call(100.0, "mix", 3),
                call(100.0, "unrolled", 4),
                call(5.0, "ratio", 5),
                call(100.0, "timestamp", 6),
            ],
        ),
    ]
}

fn targets(program: &[Function]) -> [Target<'_>; 2] {
    let div = Op::TYPE.variant("Div");
    let no_divider =
        CostModel::new("no divider").with_size(div, SIZE_32).with_cycles(div, CYCLES_128);
    [CostModel::new("server"), no_divider].map(|model| Target { program, model })
}

fn main() {
    let program = program();
    for target in targets(&program) {
        let before = target.function("main");
        let (after, decisions) = inline_calls(&target, before);
        println!("{}\n  {}", target.model.name(), decisions.join("\n  "));
        for (when, function) in [("before", before), ("after", &after)] {
            println!(
                "  {when}: size {}, cycles {:.0}",
                target.size(function),
                target.cycles(function)
            );
        }
    }
}

#[test]
fn each_reason_decides_a_call_and_the_targets_differ() {
    main();
    let program = program();
    let [server, small] = targets(&program);
    let (after, decisions) = inline_calls(&server, server.function("main"));
    assert_eq!(
        decisions,
        [
            "add (x1): inlined",
            "mix (x0.1): kept, since it is too large for how often it runs",
            "mix (x100): inlined",
            "unrolled (x100): kept, since it would break the size contract",
            "ratio (x5): inlined",
            "timestamp (x100): kept, since its size is unknown",
        ]
    );
    let saved = server.cycles(server.function("main")).value() - server.cycles(&after).value();
    assert!((saved - 106.0 * CALL_CYCLES).abs() < 1e-6, "{saved}");
    assert_eq!(server.cycles(&after).unestimated(), 1);
    assert!(inline_calls(&small, small.function("main")).1[4].contains("too large"));
    nodeinfo_verify::sweep!(crate).model(&small.model).run().assert_ok();
}
