//! The public API, against the snapshots in `tests/api`. rustdoc's JSON is unstable, so this is for
//! Rust 1.95; `UPDATE_SNAPSHOTS=1` rewrites them. Those in `tests/api/released` never change.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;
use std::sync::LazyLock;

use nodeinfo_tests::repository;
use regex_lite::{Captures, Regex};

const CRATES: [&str; 3] = ["nodeinfo", "nodeinfo-derive", "nodeinfo-verify"];
const PUBLIC_MODULES: [&str; 2] = ["nodeinfo::prelude::", "nodeinfo::registry::"];

#[test]
#[ignore = "runs rustdoc"]
fn the_public_api_is_as_recorded() {
    let build = repository().join("target/api");
    for name in CRATES {
        let status = Command::new(env!("CARGO"))
            .args(["rustdoc", "-q", "--lib", "--all-features", "-p", name])
            .args(["-Zunstable-options", "--output-format", "json"])
            .env("RUSTC_BOOTSTRAP", "1")
            .env("CARGO_TARGET_DIR", &build)
            .status()
            .unwrap();
        assert!(status.success());
        let json = build.join(format!("doc/{}.json", name.replace('-', "_")));
        let api =
            public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build().unwrap();
        api.assert_eq_or_update(repository().join(format!("tests/api/{name}.txt")));
    }
}

#[test]
fn no_released_item_is_gone() {
    for name in CRATES {
        let (released, today) = (items(&format!("released/{name}")), items(name));
        assert!(!released.is_empty());
        let gone: Vec<_> = released.difference(&today).collect();
        assert_eq!(gone, [""; 0], "gone from {name}");
    }
}

#[test]
fn an_item_may_move_but_not_change() {
    let moved =
        without_modules("pub fn a::b_2::Total<u64>::value(&self) -> core::option::Option<T>");
    assert_eq!(moved, "pub fn Total<u64>::value(&self) -> Option<T>");
}

#[test]
fn an_item_may_not_leave_the_prelude() {
    let today = items("nodeinfo");
    for line in ["pub trait nodeinfo::prelude::NodeExt: NodeInfo", "pub trait NodeExt: NodeInfo"] {
        assert!(today.contains(line), "{line}");
    }
}

#[test]
fn the_prelude_gains_nothing() {
    let prelude = |snapshot| {
        let mut items = items(snapshot);
        items.retain(|line| line.contains(PUBLIC_MODULES[0]));
        items
    };
    assert_eq!(prelude("nodeinfo"), prelude("released/nodeinfo"));
}

fn items(snapshot: &str) -> BTreeSet<String> {
    let text = fs::read_to_string(repository().join(format!("tests/api/{snapshot}.txt"))).unwrap();
    text.lines().map(without_modules).collect()
}

/// The private module of an item may change; its name and signature may not, nor may it leave a
/// public module.
fn without_modules(line: &str) -> String {
    static MODULES: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\b([a-z_][a-z0-9_]*::)+").unwrap());

    let public_part = |path: &Captures| {
        let is_public = |module: &&str| path[0].starts_with(*module);
        PUBLIC_MODULES.into_iter().find(is_public).unwrap_or_default()
    };
    MODULES.replace_all(line, public_part).into()
}
