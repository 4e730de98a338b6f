//! Runs one program under a gas limit, in three released versions of a protocol, and compares them.
//!
//! Each version is a closed sheet, which is never edited. Since the first, `Div` has been added,
//! `Digest` has been renamed `Hash`, and `Fill` has gained a rate. It then profiles the run, and says
//! what `next.toml` would do to it. Give the path of a TOML or JSON sheet to try that instead.

mod machine;

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use nodeinfo::prelude::*;
use nodeinfo::{CostModel, CostSheet, Prices, Usage};
use nodeinfo_verify::Comparison;

use machine::{GAS, Machine, Op};

const GAS_LIMIT: u64 = 5_000;

/// Ten times over, fills 1,000 bytes and adds a seventh of a hash of them to a sum.
const PROGRAM: [Op; 14] = [
    Op::Push(0),
    Op::Push(10),
    Op::Push(1000),
    Op::Fill(1),
    Op::Swap,
    Op::Hash { bytes: 100 },
    Op::Push(7),
    Op::Div,
    Op::Add,
    Op::Swap,
    Op::Push(1),
    Op::Sub,
    Op::Dup,
    Op::JumpIf(2),
];

/// Each file, and whether it still has the old name of `Op::Hash`.
const RELEASED: [(&str, bool); 3] = [
    (include_str!("v1.toml"), true),
    (include_str!("v2.toml"), true),
    (include_str!("v3.toml"), false),
];

/// A released version, with its keys brought up to today's names.
fn load((text, has_digest): (&str, bool)) -> Result<CostModel, Box<dyn Error>> {
    let mut sheet = toml::from_str::<CostSheet>(text)?;
    if has_digest {
        sheet = sheet.renamed("Op::Digest", "Op::Hash");
    }
    Ok(sheet.to_model([Op::TYPE], [GAS])?)
}

fn compare_versions() -> Result<String, Box<dyn Error>> {
    let versions = RELEASED.into_iter().map(load).collect::<Result<Vec<_>, _>>()?;
    let mut lines = Vec::new();
    for version in &versions {
        let (name, prices) = (version.name(), Prices::new(GAS, version)?);
        lines.push(match Machine::new(Vec::new()).run(&PROGRAM, &prices, GAS_LIMIT) {
            Ok(used) => format!("{name}: used {used} of {GAS_LIMIT} gas"),
            Err(trap) => format!("{name}: stopped with {trap:?}"),
        });
    }
    lines.push(String::new());
    for pair in versions.windows(2) {
        lines.push(Comparison::of([Op::TYPE], &pair[0], &pair[1]).to_string());
    }
    lines.push(profile()?.breakdown(GAS, &versions[2]).to_string());
    lines.push(proposal(&toml::from_str(include_str!("next.toml"))?)?);
    Ok(lines.join("\n"))
}

fn profile() -> Result<Usage<Op>, String> {
    Machine::new(Vec::new()).profile(&PROGRAM).map_err(|trap| format!("stopped with {trap:?}"))
}

/// What that sheet changes, if it is laid over the newest version.
fn proposal(sheet: &CostSheet) -> Result<String, Box<dyn Error>> {
    let newest = load(RELEASED[2])?;
    let next = sheet.apply(newest.clone(), [Op::TYPE], [GAS])?;
    Ok(Comparison::of([Op::TYPE], &newest, &next)
        .with_usage("of the program", &profile()?)
        .to_string())
}

fn changes_in(path: &Path) -> Result<String, Box<dyn Error>> {
    let text = fs::read_to_string(path)?;
    let is_json = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json"));
    let sheet: CostSheet =
        if is_json { serde_json::from_str(&text)? } else { toml::from_str(&text)? };
    proposal(&sheet)
}

fn main() -> ExitCode {
    let output = match env::args_os().nth(1) {
        Some(path) => {
            changes_in(path.as_ref()).map_err(|error| format!("{}: {error}", path.display()).into())
        }
        None => compare_versions(),
    };
    match output {
        Ok(text) => print!("{text}"),
        Err(error) => {
            eprintln!("{error}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

#[cfg(test)]
mod tests;
