//! Each file in `cases` holds a mistake, and uses the type afterwards to show that no error follows
//! from it. The `.stderr` files are for Rust 1.95.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const CASES: usize = 179;

fn cases() -> Vec<PathBuf> {
    let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("cases")).unwrap();
    files
        .map(|file| file.unwrap().path())
        .filter(|path| path.extension() == Some(OsStr::new("rs")))
        .collect()
}

#[test]
fn mistakes_fail_to_compile() {
    if rustversion::cfg!(stable(1.95)) {
        trybuild::TestCases::new().compile_fail("cases/*.rs");
    } else if let Some(copies) = env::var_os("NODEINFO_CASES") {
        trybuild::TestCases::new().compile_fail(Path::new(&copies).join("*.rs"));
    } else {
        // Another rustc words its errors otherwise. trybuild always compares, unless it is told to
        // overwrite, so this test runs again with that setting, on copies.
        let copies = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cases");
        _ = fs::remove_dir_all(&copies);
        fs::create_dir_all(&copies).unwrap();
        for case in cases() {
            fs::copy(&case, copies.join(case.file_name().unwrap())).unwrap();
        }
        let mut again = Command::new(env::current_exe().unwrap());
        again
            .arg("mistakes_fail_to_compile")
            .env("NODEINFO_CASES", copies)
            .env("TRYBUILD", "overwrite");
        let output = again.output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}

/// trybuild passes when its glob matches nothing.
#[test]
fn every_case_is_there() {
    assert_eq!(cases().len(), CASES);
}

#[test]
fn each_marked_mistake_gives_one_error_that_names_nothing_private() {
    for case in cases() {
        let source = fs::read_to_string(&case).unwrap();
        let marks =
            source.matches("// mistake").count() + source.matches("// rustc adds an error").count();
        let stderr = fs::read_to_string(case.with_extension("stderr")).unwrap();
        let count = |kind| stderr.lines().filter(|line| line.starts_with(kind)).count();
        assert_eq!((count("error"), count("warning")), (marks, 0), "{}", case.display());
        let hidden: Vec<&str> =
            hidden_names(&stderr).filter(|name| !is_documented(&case, name)).collect();
        assert_eq!(hidden, [""; 0], "{}", case.display());
    }
}

/// Every name of ours that a user never writes starts with two underscores.
fn hidden_names(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    words.filter(|word| word.starts_with("__") && word.contains(char::is_alphabetic))
}

/// The errors that rustc words, and which the attribute's docs explain.
fn is_documented(case: &Path, name: &str) -> bool {
    match case.file_stem().unwrap().to_str().unwrap() {
        "each_on_no_collection"
        | "handle_has_undeclared_role"
        | "namesake_of_a_standard_type"
        | "parameter_does_not_name_context"
        | "part_has_undeclared_role" => name == "__private",
        "wrong_crate_path" => name == "__node_info",
        _ => false,
    }
}
