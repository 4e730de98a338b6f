//! The public API, against the snapshots in `tests/api`. rustdoc's JSON is unstable, so this is for
//! Rust 1.95; `UPDATE_SNAPSHOTS=1` rewrites them.

use std::process::Command;

use nodeinfo_tests::repository;

const CRATES: [&str; 3] = ["nodeinfo", "nodeinfo-derive", "nodeinfo-verify"];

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
