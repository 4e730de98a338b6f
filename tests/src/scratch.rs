//! Cargo projects written on the spot, for what can only be seen by building one.

#![expect(clippy::missing_panics_doc, reason = "a failure here is a failed test")]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The root of this checkout.
pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("this package is in the workspace")
}

/// The dependency line of the crate that sweeps.
pub const VERIFY: &str = "nodeinfo-verify.path = '$ROOT/nodeinfo-verify'\n";

/// A package under `target/scratch`. All share one build folder, so dependencies are built once.
pub struct Scratch {
    name: String,
    folder: PathBuf,
}

impl Scratch {
    /// A package that depends on `nodeinfo`. `more` goes on from within its `[dependencies]`.
    pub fn user(name: &str, more: &str) -> Self {
        Self::in_edition(name, "2024", &format!("nodeinfo.path = '$ROOT/nodeinfo'\n{more}"))
    }

    /// A package with those `[dependencies]`, after which more tables may follow.
    pub fn in_edition(name: &str, edition: &str, dependencies: &str) -> Self {
        Self::new(name, &format!("edition = '{edition}'\n[dependencies]\n{dependencies}"))
    }

    /// `manifest` follows the package's name; `$ROOT` in it is this checkout.
    pub fn new(name: &str, manifest: &str) -> Self {
        let scratch =
            Self { name: name.into(), folder: repository().join("target/scratch").join(name) };
        let root = repository().display().to_string().replace('\\', "/");
        let manifest = manifest.replace("$ROOT", &root);
        scratch
            .write("Cargo.toml", &format!("[workspace]\n[package]\nname = '{name}'\n{manifest}"));
        // The same versions as the workspace, so nothing more is downloaded.
        fs::copy(repository().join("Cargo.lock"), scratch.path("Cargo.lock"))
            .expect("the lock file is there");
        scratch
    }

    /// Where that file of the package is.
    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.join(file)
    }

    /// Where a build under that profile leaves the program.
    pub fn program(&self, profile: &str) -> PathBuf {
        self.path("../build").join(profile).join(format!(
            "{}{}",
            self.name,
            std::env::consts::EXE_SUFFIX
        ))
    }

    /// Writes a file of the package.
    pub fn write(&self, file: &str, text: &str) -> &Self {
        let path = self.path(file);
        fs::create_dir_all(path.parent().expect("a file has a folder"))
            .expect("`target` is writable");
        fs::write(path, text).expect("`target` is writable");
        self
    }

    /// Runs cargo with those words, and gives its standard output. Panics if it fails.
    pub fn cargo(&self, words: &str, environment: &[(&str, &str)]) -> String {
        let output =
            self.command(words).envs(environment.iter().copied()).output().expect("cargo starts");
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|text| String::from_utf8_lossy(&text).into_owned());
        assert!(
            output.status.success(),
            "`cargo {words}` failed in {}\n{stdout}{stderr}",
            self.folder.display()
        );
        stdout
    }

    /// The first line of each error that `cargo check` finds in the package's source.
    pub fn errors(&self) -> Vec<String> {
        let output = self.command("check --message-format short").output().expect("cargo starts");
        let text = String::from_utf8_lossy(&output.stderr);
        let is_error = |line: &&str| line.starts_with("src") && line.contains(": error");
        let errors: Vec<String> = text.lines().filter(is_error).map(String::from).collect();
        assert_eq!(errors.is_empty(), output.status.success(), "{text}");
        errors
    }

    fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO"));
        command.args(words.split_whitespace()).current_dir(&self.folder);
        command.env("CARGO_TARGET_DIR", self.path("../build"));
        command
    }
}
