use super::machine::Trap;
use super::*;

#[test]
fn each_version_charges_its_own_prices() {
    // Two pushes, then ten rounds of: flat opcodes, a fill of 1,000 bytes, a hash of four words.
    let v2 = 4 + 10 * (32 + (3 + 31) + (15 + 24));
    let v3 = 4 + 10 * (33 + (3 + 125) + (30 + 24));
    let output = compare_versions().unwrap();
    let lines: Vec<&str> = output.lines().collect();
    assert_eq!(lines[0], "v1: stopped with NotInThisVersion");
    assert_eq!(lines[1], format!("v2: used {v2} of 5000 gas"));
    assert_eq!(lines[2], format!("v3: used {v3} of 5000 gas"));
    assert!(output.contains("added") && output.contains("3 + bytes / 32"), "{output}");
    assert!(output.contains(&format!("gas goes from {v3} to {}", v3 + 10 * (125 - 4))), "{output}");

    let (prices, mut machine) =
        (Prices::new(GAS, &load(RELEASED[2]).unwrap()).unwrap(), Machine::new(Vec::new()));
    assert_eq!(machine.clone().run(&PROGRAM, &prices, v3 - 1), Err(Trap::OutOfGas));
    assert_eq!(machine.run(&PROGRAM, &prices, v3), Ok(v3));
    let hash = (0..100).fold(0_u64, |hash, _| hash.wrapping_mul(31) ^ 1);
    assert_eq!(machine.stack, [(hash / 7).wrapping_mul(10), 0]);
}

#[test]
fn the_first_version_keeps_its_flat_fill() {
    let prices = Prices::new(GAS, &load(RELEASED[0]).unwrap()).unwrap();
    assert_eq!(Machine::new(vec![60_000]).run(&[Op::Fill(1)], &prices, 100), Ok(20));
}

#[test]
fn a_fill_that_cannot_be_priced_or_paid_for_never_runs() {
    let prices = Prices::declared(GAS).unwrap();
    let fill = |stack, prices, limit| Machine::new(stack).run(&[Op::Fill(1)], prices, limit);
    assert_eq!(fill(vec![], &prices, u64::MAX), Err(Trap::EmptyStack));
    assert_eq!(fill(vec![u64::MAX], &prices, 1 << 40), Err(Trap::OutOfGas));

    let dear = CostModel::new("dear").with_formula(GAS, Op::TYPE.variant("Fill"), "9 * bytes");
    let dear = Prices::new(GAS, &dear.unwrap()).unwrap();
    assert_eq!(fill(vec![u64::MAX], &dear, u64::MAX), Err(Trap::OutOfGas));
}

#[test]
fn a_given_sheet_shows_its_changes_or_every_error() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/gas");
    assert!(changes_in(&folder.join("next.toml")).unwrap().contains("3 + bytes / 4"));
    let errors = changes_in(&folder.join("invalid.json")).unwrap_err().to_string();
    for part in ["Op::Ad", "`Op::Add`", "0 * words", "bytes / 2"] {
        assert!(errors.contains(part), "{errors}");
    }
}

#[test]
fn the_newest_version_is_the_attributes_frozen() {
    let frozen = CostSheet::freeze(&CostModel::new("v3"), [Op::TYPE], [GAS]).unwrap();
    assert_eq!(toml::to_string(&frozen).unwrap(), RELEASED[2].0);
}

#[test]
fn every_opcode_has_gas_in_the_newest_version() {
    nodeinfo_verify::sweep!(crate).model(&load(RELEASED[2]).unwrap()).run().assert_ok();
}
