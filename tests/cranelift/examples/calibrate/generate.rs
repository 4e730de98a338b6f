//! Varied functions from a seed, as a stand-in for a compiler's test suite.

use cranelift_codegen::ir::Function;
use fastrand::Rng;

/// Instructions, where `$a` and `$b` are earlier values, `$t` is a fresh one, and `$r` the result.
const SNIPPETS: [&str; 13] = [
    "$r = iadd $a, $b",
    "$r = bxor $a, $b",
    "$r = ishl $a, $b",
    "$r = rotl $a, $b",
    "$r = imul $a, $b",
    "$r = udiv $a, $b",
    "$r = sdiv $a, $b",
    "$r = popcnt $a",
    "$t = iconst.i64 $n \n $r = isub $t, $a",
    "$t = icmp slt $a, $b \n $r = select $t, $a, $b",
    "$t = load.i64 $b+8 \n $r = bor $a, $t",
    "store $a, $b+16 \n $r = iadd $a, $b",
    "$r = call fn0($a, $b)",
];

pub fn function(rng: &mut Rng) -> Function {
    // Each function has its own taste in instructions, or they could not be told apart.
    let taste: Vec<&str> =
        (0..rng.usize(2..8)).map(|_| SNIPPETS[rng.usize(..SNIPPETS.len())]).collect();
    let mut lines = vec![
        "function %f(i64, i64) -> i64 { \n fn0 = %g(i64, i64) -> i64 \n block0(v0: i64, v2: i64):"
            .to_string(),
    ];
    let last = rng.usize(4..60);
    // Results are the even values. Each instruction uses the one before it, so that none is dead.
    for step in 2..=last {
        let value = |step: usize| format!("v{}", 2 * step);
        let (a, b) = (value(step - 1), value(step.saturating_sub(rng.usize(2..5))));
        let snippet = taste[rng.usize(..taste.len())]
            .replace("$a", &a)
            .replace("$b", &b)
            .replace("$r", &value(step));
        lines.push(
            snippet
                .replace("$t", &format!("v{}", 2 * step + 1))
                .replace("$n", &rng.u32(..).to_string()),
        );
        if rng.usize(..12) == 0 {
            lines.push(format!("brif {b}, block{step}, block1({a}) \n block{step}:"));
        }
    }
    lines.push(format!("jump block1(v{}) \n block1(v1: i64): \n return v1 \n }}", 2 * last));
    cranelift_reader::parse_functions(&lines.join("\n")).expect("it is well formed").remove(0)
}
