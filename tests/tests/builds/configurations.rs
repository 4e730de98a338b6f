//! Builds that differ from this package's own: editions, features, sizes and targets.

use std::fmt::Write;

use nodeinfo_tests::Scratch;

#[test]
#[ignore = "builds many times"]
fn ordinary_code_is_clean_in_every_edition_with_and_without_the_registry() {
    for edition in ["2018", "2021", "2024"] {
        let tables = "nodeinfo.path = '$ROOT/nodeinfo'
            [[test]]
            name = 'ordinary'
            path = '$ROOT/tests/tests/ordinary/main.rs'";
        let scratch = Scratch::in_edition("ordinary", edition, tables);
        for features in ["", "-F nodeinfo/registry"] {
            scratch.cargo(
                &format!("clippy --tests {features} -- -D warnings -D clippy::pedantic"),
                &[],
            );
            let output = scratch.cargo(&format!("test {features}"), &[]);
            assert!(
                output.contains("test result: ok.") && !output.contains(" 0 passed"),
                "{output}"
            );
        }
    }
}

#[test]
#[ignore = "a large build"]
fn two_thousand_variants_and_a_chain_of_two_hundred_build() {
    let mut source =
        "use nodeinfo::prelude::*;\n#[node_info(strict, inputs = u32, size = 1)] pub enum Op {\n"
            .to_string();
    (0..2000).for_each(|index| {
        writeln!(source, "#[node_info(cycles = {index})] V{index}(u32),").unwrap();
    });
    source += "}\n#[node_info(strict, cycles = 5, size = 6)] pub struct C0;\n";
    (1..=200).for_each(|index| {
        writeln!(source, "#[node_info(extends = C{})] pub struct C{index};", index - 1).unwrap();
    });
    source += "fn main() {
        let model = Op::TYPE.variants().fold(nodeinfo::CostModel::new(\"\"), |model, class| model.with_size(class, NodeSize::exact(class.cycles().value())));
        print!(\"{} {} {} {}\", Op::V1999(0).estimated_cycles(), model.size(&Op::V1234(0)), C200.estimated_size(), C200.is_a::<C100>());
    }";
    assert_eq!(
        Scratch::user("large", "").write("src/main.rs", &source).cargo("run", &[]),
        "1999 1234 6 true"
    );
}

#[test]
#[ignore = "runs cargo"]
fn a_user_compiles_only_our_two_crates_and_what_macros_need() {
    let scratch = Scratch::user("lean", "");
    let tree = scratch.write("src/lib.rs", "").cargo("tree --prefix none", &[]);
    let crates: std::collections::BTreeSet<_> =
        tree.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(
        Vec::from_iter(crates),
        [
            "lean",
            "nodeinfo",
            "nodeinfo-derive",
            "proc-macro2",
            "quote",
            "strsim",
            "syn",
            "unicode-ident"
        ]
    );
}

#[test]
#[ignore = "runs cargo build"]
#[should_panic = "`as_node` and `of_type` can never find this `Const`"]
fn asking_for_a_type_that_could_never_be_found_fails_the_build() {
    let source = "use nodeinfo::prelude::*;
        #[node_info] struct Const<T>(T);
        fn main() { Const(1u8).as_node::<Const<u8>>(); }";
    Scratch::user("unfindable", "").write("src/main.rs", source).cargo("build", &[]);
}

#[test]
#[ignore = "runs cargo"]
fn a_keyword_of_a_later_edition_is_a_name() {
    let source = "use nodeinfo::prelude::*;
        #[node_info(inputs = u8, dynamic_cycles = gen + 1, size = 2 * gen, name_template = \"{i#gen}\")]
        struct Node { gen: u8 }
        fn main() { let node = Node { gen: 3 }; print!(\"{} {}\", node.estimated_cycles().value(), node.estimated_size().value()) }";
    let scratch = Scratch::in_edition("keyword", "2021", "nodeinfo.path = '$ROOT/nodeinfo'");
    assert_eq!(scratch.write("src/main.rs", source).cargo("run", &[]), "4 6");
}

#[test]
#[ignore = "runs cargo"]
fn deep_nesting_gets_an_error_and_never_a_crash() {
    let nested = |depth: usize| {
        let pairs = [("(", ")"), ("-", ""), ("|x| ", ""), ("{", "}"), ("f(", ")"), ("& ", "")];
        let values = pairs.map(|(open, close)| open.repeat(depth) + "1" + &close.repeat(depth));
        let items =
            values.map(|value| format!("#[node_info(dynamic_size = {value})] struct Node;"));
        let ty = "Option<".repeat(depth) + "u8" + &">".repeat(depth);
        let chain = "1".to_string() + &" + 1".repeat(10 * depth);
        let others = [
            format!("#[node_info(inputs = {ty})] struct Node;"),
            format!("#[node_info(size = {chain})] struct Node;"),
        ];
        let blocks =
            items.iter().chain(&others).map(|item| format!("const _: () = {{ {item} }};\n"));
        blocks.fold("use nodeinfo::node_info;\n".to_string(), |all, block| all + &block)
    };
    let scratch = Scratch::user("nested", "");
    let errors = scratch.write("src/lib.rs", &nested(1000)).errors();
    assert_eq!(errors.len(), 8, "{errors:#?}");
    assert!(errors.iter().all(|error| error.contains("move")), "{errors:#?}");

    let usual = "(1 + ".repeat(100) + "1" + &")".repeat(100);
    scratch.write(
        "src/lib.rs",
        &format!("#[nodeinfo::node_info(dynamic_size = {usual})] pub struct Node;"),
    );
    assert_eq!(scratch.errors(), [""; 0]);
}
