//! A new user's first ten minutes, from a git URL and from the packages: the README's first example,
//! and the metering guide's program.

use std::fs;
use std::path::Path;
use std::process::Command;

use nodeinfo_tests::{Scratch, repository};

const CRATES: [&str; 3] = ["nodeinfo", "nodeinfo-derive", "nodeinfo-verify"];

/// The page's first block in that language that has that text.
fn block(page: &str, language: &str, text: &str) -> String {
    let (page, fence) =
        (fs::read_to_string(repository().join(page)).unwrap(), format!("```{language}\n"));
    let mut blocks = page.split(&fence).skip(1).map(|rest| rest.split_once("```").unwrap().0);
    blocks.find(|block| block.contains(text)).unwrap().into()
}

fn run(folder: &Path, program: &str, words: &str) {
    let output = Command::new(program).args(words.split(' ')).current_dir(folder).output().unwrap();
    assert!(
        output.status.success(),
        "{program} {words}\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
}

fn fresh_folder(name: &str) -> std::path::PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// Runs each page's program and its sweep, with `source(crate)` in place of each path.
fn try_docs(source: impl Fn(&str) -> String, more: &str) {
    let in_place = |lines: String, name: &&str| {
        lines.replace(&format!("path = \"../nodeinfo/{name}\""), &source(name))
    };
    for (page, test) in
        [("README.md", "every_node_has_costs"), ("docs/metering.md", "every_instruction_has_gas")]
    {
        let dependencies = CRATES.iter().fold(block(page, "toml", "[dependencies]"), in_place);
        let user = Scratch::new("newcomer", &format!("edition = '2024'\n{dependencies}{more}"));
        user.write("src/main.rs", &block(page, "rust", test)).cargo("run", &[]);
        assert!(user.cargo("test", &[]).contains(&format!("test {test} ... ok")));
    }
}

#[test]
#[ignore = "runs cargo and git"]
fn the_docs_work_from_a_git_url() {
    // A repository of the files as they are now, committed or not.
    let git = fresh_folder("git");
    run(&git, "git", "init -q");
    let mut add = Command::new("git");
    add.arg("--git-dir").arg(git.join(".git")).args(["add", "."]).current_dir(repository());
    assert!(add.status().unwrap().success());
    run(&git, "git", "-c user.name=test -c user.email=test@example.invalid commit -qm test");
    try_docs(|_| format!("git = 'file://{}'", git.display()), "");
}

#[test]
#[ignore = "runs cargo and tar"]
fn the_docs_work_from_the_packages() {
    let folder = fresh_folder("packages");
    let mut package = Command::new(env!("CARGO"));
    package
        .args(["package", "--allow-dirty", "--no-verify"])
        .args(CRATES.map(|name| format!("-p{name}")));
    assert!(
        package
            .env("CARGO_TARGET_DIR", &folder)
            .current_dir(repository())
            .status()
            .unwrap()
            .success()
    );
    for archive in fs::read_dir(folder.join("package")).unwrap() {
        let name = archive.unwrap().file_name().into_string().unwrap();
        if let Some((name_alone, _)) =
            name.strip_suffix(".crate").and_then(|stem| stem.rsplit_once('-'))
        {
            fs::create_dir(folder.join(name_alone)).unwrap();
            run(
                &folder,
                "tar",
                &format!("-xzf package/{name} --strip-components 1 -C {name_alone}"),
            );
        }
    }
    for name in CRATES {
        assert!(
            ["LICENSE-MIT", "LICENSE-APACHE", "README.md"]
                .iter()
                .all(|file| folder.join(name).join(file).is_file())
        );
    }
    // A package names its siblings by version, which must not lead to the unrelated published crate.
    let source = |name: &str| format!("path = '{}'", folder.join(name).display());
    let patches =
        CRATES[..2].iter().map(|name| format!("{name}.{}", source(name))).collect::<Vec<_>>();
    try_docs(source, &format!("[patch.crates-io]\n{}", patches.join("\n")));
}
