use super::*;

#[test]
fn each_reason_decides_a_call_and_the_targets_differ() {
    main();
    let program = program();
    let [server, small] = targets(&program);
    let (after, decisions) = inline_calls(&server, &program[0]);
    assert_eq!(
        decisions,
        [
            "add (x1, score -5): inlined",
            "mix (x1, score 50): kept, since it is too large for how often it runs",
            "mix (x1, score 10): inlined",
            "mix (x100, score 50): inlined",
            "unrolled (x100, score 290): kept, since it would break the size contract",
            "ratio (x5, score 0): inlined",
            "timestamp (x100, score unknown): kept, since its size is unknown",
        ]
    );
    let saved = server.cycles(&program[0]).known_part() - server.cycles(&after).known_part();
    assert!((saved - 107.0 * 6.0).abs() < 1e-6, "{saved}");
    assert_eq!(server.cycles(&after).unestimated(), 1);
    assert!(inline_calls(&small, &program[0]).1[5].contains("too large"));
    nodeinfo_verify::sweep!(crate).model(&small.model).run().assert_ok();
}

/// The cycles of functions that each make those calls and one addition.
fn cycles(calls: impl IntoIterator<Item = Vec<usize>>) -> Vec<Option<u64>> {
    let function = |callees: Vec<usize>| {
        let calls =
            callees.into_iter().map(|index| Op::Call { callee: Callee(index), args: Vec::new() });
        let nodes = calls.chain([Op::Add(Value(0), Value(0))]).map(|op| (1.0, op));
        Function { name: "", nodes: nodes.collect() }
    };
    let program: Vec<Function> = calls.into_iter().map(function).collect();
    let target = Target::new(&program, CostModel::new(""));
    (0..program.len()).map(|index| target.price_of(Callee(index)).unwrap().cycles).collect()
}

#[test]
fn a_function_that_calls_itself_is_unknown_and_so_are_its_callers() {
    assert_eq!(cycles([vec![1], vec![1, 2], vec![], vec![2]]), [None, None, Some(1), Some(8)]);
}

#[test]
fn so_are_functions_that_call_each_other() {
    let calls = [vec![4], vec![2], vec![3, 4], vec![1], vec![], vec![0, 3]];
    assert_eq!(cycles(calls), [Some(8), None, None, None, Some(1), None]);
}

#[test]
fn a_chain_of_a_hundred_thousand_calls_is_priced() {
    let chain = (1..=100_000).map(|next| vec![next]).chain([Vec::new()]);
    assert_eq!(cycles(chain)[0], Some(700_001));
}

#[test]
fn sixty_levels_that_each_call_the_next_twice_saturate_and_never_wrap() {
    let levels = cycles((1..=60).map(|next| vec![next; 2]).chain([Vec::new()]));
    assert_eq!(levels[40], Some(14 * (1 << 20) - 13));
    assert_eq!(levels[0], Some(2 * u64::from(NodeCycles::MAX.value()) + 1));
}
