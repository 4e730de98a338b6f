//! Runs one program under a gas limit, in three versions of a protocol.
//!
//! The first version is the attributes in `machine.rs`. Each later one is a sheet that holds only
//! what changed. Given the path of a TOML or JSON sheet, this prints its prices or its faults instead.

mod machine;

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use nodeinfo::prelude::*;
use nodeinfo::{CostModel, CostSheet, Prices};
use nodeinfo_verify::CostTable;

use machine::{GAS, Machine, Op, Trap};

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

/// Each version of the protocol, oldest first.
fn versions() -> Result<Vec<CostModel>, Box<dyn Error>> {
    let mut versions = vec![CostModel::new("v1")];
    for text in [include_str!("v2.toml"), include_str!("v3.toml")] {
        let earlier = versions[versions.len() - 1].clone();
        versions.push(toml::from_str::<CostSheet>(text)?.apply(earlier, [Op::TYPE], [GAS])?);
    }
    Ok(versions)
}

fn compare_versions() -> Result<String, Box<dyn Error>> {
    let (versions, mut lines) = (versions()?, Vec::new());
    for version in &versions {
        let (name, prices) = (version.name(), Prices::new(GAS, version)?);
        lines.push(match Machine::new(Vec::new()).run(&PROGRAM, &prices, GAS_LIMIT) {
            Ok(used) => format!("{name}: used {used} of {GAS_LIMIT} gas"),
            Err(Trap::OutOfGas) => format!("{name}: ran out of gas"),
            Err(trap) => format!("{name}: stopped with {trap:?}"),
        });
    }
    let changed = versions.iter().flat_map(CostModel::entries).map(|(_, class, _)| class);
    let table = versions[1..].iter().fold(CostTable::of(changed), CostTable::model);
    Ok(format!("{}\n\n{table}", lines.join("\n")))
}

/// The prices under that sheet, laid over the first version.
fn prices_in(path: &Path) -> Result<String, Box<dyn Error>> {
    let text = fs::read_to_string(path)?;
    let is_json = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json"));
    let sheet: CostSheet =
        if is_json { serde_json::from_str(&text)? } else { toml::from_str(&text)? };
    Ok(CostTable::of([Op::TYPE]).model(&sheet.to_model([Op::TYPE], [GAS])?).to_string())
}

fn main() -> ExitCode {
    let output = match env::args_os().nth(1) {
        Some(path) => {
            prices_in(path.as_ref()).map_err(|error| format!("{}: {error}", path.display()).into())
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

#[test]
fn each_version_charges_its_own_prices() {
    // Two pushes, then ten rounds of: flat opcodes, a fill of 1,000 bytes, a hash of four words.
    let v1 = 4 + 10 * (33 + (3 + 125) + (30 + 24));
    let v2 = 4 + 10 * (29 + (3 + 125) + (60 + 24));
    let output = compare_versions().unwrap();
    let lines: Vec<&str> = output.lines().collect();
    assert_eq!(lines[0], format!("v1: used {v1} of 5000 gas"));
    assert_eq!(lines[1], format!("v2: used {v2} of 5000 gas"));
    assert_eq!(lines[2], "v3: ran out of gas");
    assert!(output.contains("3 + bytes / 2") && !output.contains("Op::Swap"), "{output}");

    let v3 = Prices::new(GAS, &versions().unwrap()[2]).unwrap();
    let (mut machine, needed) = (Machine::new(Vec::new()), 4 + 10 * (32 + (3 + 500) + (60 + 24)));
    assert_eq!(machine.clone().run(&PROGRAM, &v3, needed - 1), Err(Trap::OutOfGas));
    assert_eq!(machine.run(&PROGRAM, &v3, needed), Ok(needed));
    let hash = (0..100).fold(0_u64, |hash, _| hash.wrapping_mul(31) ^ 1);
    assert_eq!(machine.stack, [(hash / 7).wrapping_mul(10), 0]);
}

#[test]
fn a_fill_that_cannot_be_priced_or_paid_for_never_runs() {
    let prices = Prices::declared(GAS).unwrap();
    for stack in [vec![], vec![u64::MAX]] {
        assert_eq!(Machine::new(stack).run(&[Op::Fill(1)], &prices, 1 << 40), Err(Trap::OutOfGas));
    }
}

#[test]
fn a_given_sheet_shows_its_prices_or_every_fault() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/gas");
    assert!(prices_in(&folder.join("v2.toml")).unwrap().contains("60 + 6 * words"));
    let faults = prices_in(&folder.join("faulty.json")).unwrap_err().to_string();
    for part in ["Op::Ad", "`Op::Add`", "0 * words", "bytes / 2"] {
        assert!(faults.contains(part), "{faults}");
    }
}

#[test]
fn every_opcode_has_gas_in_every_version() {
    let versions = versions().unwrap();
    let sweep = versions.iter().fold(nodeinfo_verify::sweep!(crate), nodeinfo_verify::Sweep::model);
    let report = sweep.run();
    assert!(report.findings().is_empty(), "{report}");
}
