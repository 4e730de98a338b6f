//! What nodeinfo adds to a build: time beside the standard derives and thiserror, and bytes.

use std::fs;
use std::time::Instant;

use nodeinfo_tests::Scratch;

const STANDARD: &str = "#[derive(Debug, Clone, PartialEq)]";

/// Writes source of that size, with our attributes or else with the standard derives.
type Shape = fn(usize, bool) -> String;

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect::<Vec<_>>().join("\n")
}

fn attribute(keys: &str, is_ours: bool) -> String {
    if is_ours { format!("#[nodeinfo::node_info({keys})]") } else { STANDARD.into() }
}

fn variants(count: usize, is_ours: bool) -> String {
    let variant = |n| {
        format!(
            "{} V{n}(u32),",
            if is_ours { format!("#[node_info(cycles = {n})]") } else { String::new() }
        )
    };
    format!(
        "{} pub enum Op {{ {} }}",
        attribute("inputs = u32, size = 1", is_ours),
        lines(count, variant)
    )
}

fn structs(count: usize, is_ours: bool) -> String {
    lines(count, |n| {
        format!(
            "{} pub struct S{n}(pub u32);",
            attribute("inputs = u32, cycles = 1, size = 1", is_ours)
        )
    })
}

fn chain(count: usize, is_ours: bool) -> String {
    let keys = |n: usize| {
        n.checked_sub(1)
            .map_or("cycles = 1, size = 1".into(), |parent| format!("extends = C{parent}"))
    };
    lines(count, |n| format!("{} pub struct C{n};", attribute(&keys(n), is_ours)))
}

/// An enum that mirrors another, in a dimension of the user's. One variant in ten has a formula.
fn mirror(count: usize, is_ours: bool) -> String {
    let variant = |n: usize, is_priced: bool| {
        let (cost, fields) =
            if n.is_multiple_of(10) { (" + 3 * words", "{ words: u32 }") } else { ("", "") };
        let keys = if is_priced { format!("#[node_info(GAS = {n}{cost})]") } else { String::new() };
        format!("{keys} V{n} {fields},")
    };
    format!(
        "pub const GAS: nodeinfo::Dimension = nodeinfo::Dimension::new(\"gas\");
        pub enum Foreign {{ {} }} {} pub enum Op {{ {} }}",
        lines(count, |n| variant(n, false)),
        attribute("from = Foreign, dimensions = [GAS]", is_ours),
        lines(count, |n| variant(n, is_ours)),
    )
}

/// Half of the types are parts, and the rest are nodes that hold one.
fn parts(count: usize, is_ours: bool) -> String {
    let pair = |n| {
        format!(
            "{} pub struct P{n} {{ pub block: u16, pub args: Vec<u32> }}
            {} pub struct N{n} {{ pub x: u32, pub ty: Type, pub then: P{n}, pub otherwise: Option<P{n}> }}",
            attribute("part, inputs = u32, successors = u16", is_ours),
            attribute("inputs = u32, successors = u16, data = [Type], cycles = 1, size = 1", is_ours),
        )
    };
    format!("{STANDARD} pub struct Type; {}", lines(count / 2, pair))
}

/// An IR with seven types of handle, five of which are in the list under that key.
fn handles(count: usize) -> String {
    let variant = |n: usize| match n % 4 {
        0 => format!("V{n}(H0, H0),"),
        1 => format!("V{n} {{ x: H0, ty: H{}, is_signed: bool }},", 2 + n % 5),
        2 => format!("V{n}(H{}, Vec<H0>, Option<H0>),", 2 + n % 5),
        _ => format!("V{n}(H0, H1, u32),"),
    };
    format!(
        "{} {} pub enum Inst {{ {} }}",
        lines(7, |n| format!("pub struct H{n}(pub u32);")),
        attribute("inputs = H0, successors = H1, handles = [H2, H3, H4, H5, H6]", true),
        lines(count, variant),
    )
}

/// An instruction set with formulas, a context, `strict` and `data`.
fn machine(count: usize) -> String {
    let variant = |n: usize| match n % 10 {
        0 => format!("#[node_info(GAS = {n} + 3 * words)] V{n} {{ x: Value, words: u32 }},"),
        1 => format!(
            "#[node_info(GAS = {n} + len, quantity(len = |machine| machine.0))] V{n}(Value),"
        ),
        _ => format!("#[node_info(GAS = {n})] V{n}(Value, Vec<Value>),"),
    };
    format!(
        "pub const GAS: nodeinfo::Dimension = nodeinfo::Dimension::new(\"gas\");
        pub struct Value; pub struct Machine(pub u64); {} pub enum Op {{ {} }}",
        attribute("context = Machine, dimensions = [GAS], strict, inputs = Value", true),
        lines(count, variant),
    )
}

/// The least of some timings of that cargo command, with `prepare` before each.
fn seconds(scratch: &Scratch, command: &str, runs: usize, prepare: impl Fn()) -> f64 {
    let time = |_| {
        prepare();
        let start = Instant::now();
        scratch.cargo(command, &[("CARGO_INCREMENTAL", "0")]);
        start.elapsed().as_secs_f64()
    };
    (0..runs).map(time).fold(f64::INFINITY, f64::min)
}

fn growth() {
    let scratch = Scratch::user("growth", "");
    let shapes = [
        ("variants", variants as Shape, 200),
        ("structs", structs, 200),
        ("chain", chain, 20),
        ("mirrored variants", mirror, 600),
        ("nodes and parts", parts, 100),
    ];
    for (name, shape, small) in shapes {
        for (whose, is_ours) in [("nodeinfo", true), ("standard derives", false)] {
            let [few, many] = [small, 10 * small].map(|count| {
                seconds(&scratch, "build", 3, || {
                    _ = scratch.write("src/lib.rs", &shape(count, is_ours));
                })
            });
            println!(
                "{name} from {small} to {}, {whose}: {few:.2} s to {many:.2} s, {:.1} times",
                10 * small,
                many / few
            );
        }
    }
}

fn checks() {
    let scratch = Scratch::user("checks", "");
    let check =
        |source: String| seconds(&scratch, "check", 3, || _ = scratch.write("src/lib.rs", &source));
    let [few, many] = [200, 2000].map(|count| check(handles(count)));
    println!("check with `handles`, from 200 to 2000 variants: {:.1} times", many / few);
    let [few, many] = [1000, 5000].map(|count| check(machine(count)));
    println!(
        "check of a machine from 1000 to 5000 variants: {few:.2} s to {many:.2} s, {:.1} times",
        many / few
    );
}

fn clean_build() {
    let ours = ("nodeinfo.path = '$ROOT/nodeinfo'", structs(1, true));
    let theirs = (
        "thiserror = '2'",
        "#[derive(Debug, thiserror::Error)] #[error(\"e\")] pub struct E;".into(),
    );
    let [ours, theirs] = [ours, theirs].map(|(dependency, source)| {
        let scratch = Scratch::in_edition("clean", "2024", dependency);
        seconds(scratch.write("src/lib.rs", &source), "build", 3, || {
            _ = scratch.cargo("clean --profile dev", &[]);
        })
    });
    println!(
        "clean build of one struct: nodeinfo {ours:.1} s, thiserror {theirs:.1} s, {:.2} times",
        ours / theirs
    );
}

fn bytes_per_class() {
    const CLASSES: usize = 500;

    let scratch = Scratch::user("bytes", "[profile.release]\nstrip = true");
    let bytes = |count, used, features: &str| {
        let uses =
            lines(used, |n| format!("std::hint::black_box(<S{n} as nodeinfo::NodeType>::TYPE);"));
        scratch.write("src/main.rs", &format!("{} fn main() {{ {uses} }}", structs(count, true)));
        scratch.cargo(&format!("build --release {features}"), &[]);
        fs::metadata(scratch.program("release")).expect("it was built").len() as f64
    };
    for (name, used, features) in
        [("unused", 1, ""), ("used", 1 + CLASSES, ""), ("with registry", 1, "-F nodeinfo/registry")]
    {
        let added = bytes(1 + CLASSES, used, features) - bytes(1, 1, features);
        println!("bytes for a class, {name}: {:.0}", added / CLASSES as f64);
    }
}

fn main() {
    // `cargo test --all-targets` runs this program too, but without the flag.
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let parts = [
        ("growth", growth as fn()),
        ("checks", checks),
        ("bytes", bytes_per_class),
        ("clean", clean_build),
    ];
    for (name, run) in
        parts.into_iter().filter(|_| arguments.iter().any(|argument| argument == "--bench"))
    {
        if arguments.len() == 1 || arguments.iter().any(|argument| argument == name) {
            run();
        }
    }
}
