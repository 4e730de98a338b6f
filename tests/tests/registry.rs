//! What the registry holds, however the binary was linked.

#![allow(dead_code)]

use std::fs;

use nodeinfo::prelude::*;
use nodeinfo_tests::{Scratch, VERIFY, repository};
use nodeinfo_verify::{Report, Rule, sweep};

#[node_info(cycles = 1, size = 1)]
enum Listed {
    Plain,
    #[node_info(unregistered)]
    Hidden,
    #[node_info(cycles = 2)]
    Another,
}

#[node_info(unregistered)]
enum Fixture {
    Broken,
}

#[node_info(transparent)]
enum OnlyWraps {
    Listed(Listed),
}

#[node_info]
struct View(#[node_info(transparent)] Listed, #[node_info(input)] u32);

fn paths(report: &Report) -> String {
    report.classes().iter().map(|class| class.path()).collect::<Vec<_>>().join(" ")
}

const IR: &str = "test_ir::AddNode test_ir::BinaryNode test_ir::unused::Forgotten \
                  test_ir::unused::Forgotten::One test_ir::unused::Forgotten::Other";
const BACKEND: &str = "test_backend::JumpNode test_backend::MulNode";

#[test]
fn fixtures_and_wrappers_stay_out() {
    assert_eq!(
        paths(&sweep!(crate).run()),
        "registry::Listed registry::Listed::Another registry::Listed::Plain"
    );
    let all: Vec<_> = nodeinfo::registry::classes().collect();
    assert!(all.len() == 10 && all.is_sorted_by_key(|class| class.path()), "{all:?}");
}

#[test]
fn a_sweep_links_the_crates_that_it_names() {
    let report = sweep!(test_ir, lowering = "test-backend", test_ir,).run();
    assert_eq!(paths(&report), format!("{BACKEND} {IR}"));
    assert_eq!(
        report.to_string(),
        "\
test_backend: 2 classes (0 abstract), 0 errors, 0 warnings
test_ir: 5 classes (2 abstract), 0 errors, 0 warnings
"
    );
}

#[test]
fn a_named_crate_with_no_classes_fails_though_others_have_some() {
    let report = sweep!(test_ir, lowering).run();
    assert_eq!(
        report.findings().iter().map(nodeinfo_verify::Finding::rule).collect::<Vec<_>>(),
        [Rule::NoClasses]
    );
    let text = report.to_string();
    assert!(
        text.contains("no concrete class in `lowering`") && text.contains("real_name"),
        "{text}"
    );
    assert!(text.contains("lowering: 0 classes (0 abstract), 1 error"), "{text}");
}

#[test]
#[ignore = "builds many times"]
fn every_profile_and_link_order_gives_the_same_classes() {
    let crates = "test-ir.path = '$ROOT/tests/crates/ir'\nlowering = { package = 'test-backend', path = '$ROOT/tests/crates/backend' }";
    // It has no classes, and optimizing it would take most of the time.
    let quick = "[profile.release.package.nodeinfo-verify]\nopt-level = 0";
    let scratch = Scratch::in_edition("linking", "2024", &format!("{VERIFY}{crates}\n{quick}"));
    let profiles = [("dev", "off"), ("release", "off"), ("release", "thin"), ("release", "fat")];
    let orders = [
        ("1", "test_ir, lowering = \"test_backend\""),
        ("256", "lowering = \"test_backend\", test_ir"),
    ];
    for ((profile, lto), (units, crates)) in
        profiles.into_iter().flat_map(|profile| orders.map(|order| (profile, order)))
    {
        let print = "for class in report.classes() { print!(\"{} \", class.path()) }";
        scratch.write(
            "src/main.rs",
            &format!(
                "fn main() {{ let report = nodeinfo_verify::sweep!({crates}).run(); {print} }}"
            ),
        );
        let settings = format!(
            "--config profile.{profile}.codegen-units={units} --config profile.{profile}.lto='{lto}'"
        );
        let output = scratch.cargo(&format!("run --profile {profile} {settings}"), &[]);
        assert_eq!(output.trim(), format!("{BACKEND} {IR}"), "{settings}");
    }
}

#[test]
#[ignore = "builds a second nodeinfo"]
fn a_second_version_of_nodeinfo_fails_the_sweep_by_name() {
    let manifest = fs::read_to_string(repository().join("nodeinfo/Cargo.toml")).unwrap();
    let (_, tail) = manifest.split_once("[features]").unwrap();
    let (tables, _) = tail.split_once("[package.metadata").unwrap();
    let tables = tables.replace(
        "nodeinfo-derive.workspace = true",
        "nodeinfo-derive.path = '$ROOT/nodeinfo-derive'",
    );
    let package = "version = '0.0.1'\nedition = '2024'\n[lib]\npath = '$ROOT/nodeinfo/src/lib.rs'";
    let older = Scratch::new("nodeinfo", &format!("{package}\n[features]{tables}"));
    let nodeinfo =
        format!("nodeinfo = {{ path = '{}', features = ['registry'] }}", older.path("").display());
    let scratch = Scratch::in_edition("versions", "2024", &format!("{VERIFY}{nodeinfo}"));
    let main = "#[nodeinfo::node_info(cycles = 1, size = 1)] struct Add;
                fn main() { assert_eq!(nodeinfo::registry::classes().len(), 1); print!(\"{}\", nodeinfo_verify::sweep!(crate).run()) }";
    let report = scratch.write("src/main.rs", main).cargo("run", &[]);
    assert!(
        report.starts_with("error[NoClasses]") && report.contains("two versions of `nodeinfo`"),
        "{report}"
    );
}

#[test]
#[ignore = "builds in release"]
fn without_the_registry_a_binary_holds_only_the_classes_that_it_uses() {
    let scratch = Scratch::user("stripped", "");
    scratch.write(
        "src/main.rs",
        "use nodeinfo::prelude::*;
        #[node_info] pub struct MentionedNode;
        #[node_info] pub struct NeglectedNode;
        fn main() { println!(\"{}\", std::hint::black_box(MentionedNode::TYPE)) }",
    );
    let holds = |features: &str| {
        scratch.cargo(&format!("build --release {features}"), &[]);
        let binary =
            String::from_utf8_lossy(&fs::read(scratch.program("release")).unwrap()).into_owned();
        ["MentionedNode", "NeglectedNode", "__ctor"].map(|text| binary.contains(text))
    };
    assert_eq!(holds(""), [true, false, false]);
    assert_eq!(holds("-F nodeinfo/registry"), [true, true, true]);
}

#[test]
fn the_crates_pin_each_other_exactly() {
    let manifest = fs::read_to_string(repository().join("Cargo.toml")).unwrap();
    let version = manifest.lines().find_map(|line| line.strip_prefix("version = \"")).unwrap();
    for name in ["nodeinfo", "nodeinfo-derive"] {
        assert!(
            manifest.contains(&format!("{name} = {{ path = \"{name}\", version = \"={version} }}")),
            "{name}"
        );
    }
}
