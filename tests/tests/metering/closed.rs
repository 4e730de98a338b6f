//! Closed models, and the sheets that keep them.

use std::hash::{BuildHasher, RandomState};

use nodeinfo::__shared::formula_for;
use nodeinfo::prelude::*;
use nodeinfo::{Cost, CostModel, CostSheet, Dimension, Formula, Prices};
use nodeinfo_tests::seeded;
use nodeinfo_verify::{Comparison, Rule, Sweep};
use proptest::prelude::*;

use crate::ir::{self, Base, DIMENSIONS, GAS, Log, Machine, Op, SCORE, class};

fn sheet(top: &str, rows: &str) -> CostSheet {
    toml::from_str(&format!("format = 2\n{top}\nname = 'v'\n[costs.gas]\n{rows}")).unwrap()
}

fn closed(rows: &str) -> CostSheet {
    sheet("closed = ['gas']", rows)
}

fn over(model: &CostModel, sheet: &CostSheet) -> Result<CostModel, String> {
    sheet.apply(model.clone(), [Op::TYPE], [GAS, SCORE]).map_err(|errors| errors.to_string())
}

fn load(sheet: &CostSheet) -> Result<CostModel, String> {
    over(&CostModel::new(""), sheet)
}

#[test]
fn a_class_with_no_entry_is_unknown_however_it_is_asked_for() {
    for dimension in DIMENSIONS {
        let model = CostModel::closed("", [dimension]).with(dimension, class("Add"), 7);
        let (prices, machine) = (Prices::new(dimension, &model).unwrap(), Machine { top: Some(8) });
        for op in &ir::ops(64) {
            let expected = if matches!(op, Op::Add) { Cost::new(7) } else { Cost::UNKNOWN };
            let answers = [
                model.cost_in(dimension, op),
                model.over(&machine).cost_in(dimension, op),
                model
                    .over(CostModel::new("").with(dimension, Base::TYPE, 1))
                    .cost_in(dimension, op),
                prices.cost_with(&machine, op),
                prices.over(&machine).cost_in(dimension, op),
                prices.formula(op).base(),
                formula_for(&model, dimension, op).base(),
                model.formula_in(dimension, op.node_class()).base(),
            ];
            assert_eq!(answers, [expected; 8], "{dimension} {op:?}");
            assert_eq!(prices.has_price(op), matches!(op, Op::Add));
            assert_eq!(
                model.entry_for(dimension, op.node_class()).is_some(),
                matches!(op, Op::Add)
            );
        }
        assert_eq!(model.entries().len(), 1);
    }
    assert_eq!(CostModel::closed("", [GAS]).cost_in(SCORE, &Op::Add), Cost::UNKNOWN);
}

#[test]
fn an_entry_reaches_no_subclass() {
    #[node_info(extends = Log)]
    struct LongLog {
        #[node_info(parent)]
        log: Log,
    }
    let model = CostModel::closed("", [GAS]).with(GAS, Log::TYPE, 1);
    assert_eq!(model.cost_in(GAS, &LongLog { log: Log { bytes: 1, topics: 1 } }), Cost::UNKNOWN);
}

#[test]
fn being_closed_counts_in_equality() {
    let (open, closed, hasher) =
        (CostModel::new(""), CostModel::closed("", [GAS]), RandomState::new());
    assert!(open != closed && hasher.hash_one(&open) != hasher.hash_one(&closed));
    assert_eq!(CostModel::closed("", [GAS, SCORE]), CostModel::closed("", [SCORE, GAS, GAS]));
    assert!(
        format!("{closed:?}").contains("closed: [\"gas\"]")
            && !format!("{open:?}").contains("closed")
    );
}

#[test]
fn code_cannot_bring_the_attributes_back_in() {
    let model = CostModel::closed("", [GAS]).with(GAS, class("Add"), Cost::IGNORED);
    for (class, text, expected) in [
        (class("Hash"), "2 * declared", "no `declared`"),
        (class("Hash"), "5 + ..", "nothing to keep"),
        (class("Add"), "5 + ..", "nothing to keep"),
        (Op::TYPE, "5", "is abstract"),
    ] {
        let error = model.clone().with_formula(GAS, class, text).unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
    }
    let mut same = model.clone();
    assert!(same.set(GAS, Op::TYPE, Formula::new(1)).is_err() && same == model);
    assert!(std::panic::catch_unwind(|| model.clone().with(GAS, Op::TYPE, 1)).is_err());
    assert!(model.with_formula(GAS, class("Hash"), "5 + 0 * declared").is_ok());
}

#[test]
fn each_error_of_a_closed_sheet_says_its_remedy() {
    for (row, remedies) in [
        ("Gone = 1", &["`renamed(\"Gone\", ..)`", "`without(\"Gone\")`"][..]),
        ("Add = 1", &["several", "`renamed(\"Add\", ..)`"]),
        ("Op = 1", &["abstract", "`without(\"Op\")`"]),
        ("Hash = '1 + ..'", &["`..`", "`freeze`"]),
        ("Hash = 'declared'", &["no `declared`", "`freeze`"]),
        ("Hash = 'unset'", &["`without(\"Hash\")`"]),
        ("Hash = '1 + len'", &["`quantity(len = new_name)`"]),
    ] {
        let error = load(&closed(row)).unwrap_err();
        assert!(
            remedies.iter().all(|remedy| error.contains(remedy)) && error.contains("1 error"),
            "{error}"
        );
    }
    assert!(!load(&sheet("", "Gone = 1")).unwrap_err().contains("renamed"));
}

#[test]
fn a_closed_sheet_is_whole_and_replaces_its_dimension() {
    let earlier = CostModel::new("").with(GAS, Base::TYPE, 9).with(SCORE, Base::TYPE, 9);
    let model = over(&earlier, &closed("Hash = '700 + 0 * gone + 0 * declared'")).unwrap();
    let expected = CostModel::closed("v", [GAS]).with(GAS, class("Hash"), 700);
    assert_eq!(model, expected.with(SCORE, Base::TYPE, 9));
}

#[test]
fn a_diff_over_a_closed_model_looks_at_no_attribute() {
    let base = load(&closed("Hash = '20 + words'\nFill = 4")).unwrap();
    let changed = |row: &str, name| {
        over(&base, &sheet("", row)).map(|model| model.formula_in(GAS, class(name)).to_string())
    };
    assert_eq!(changed("Hash = '9 + ..'", "Hash").unwrap(), "9 + words");
    assert_eq!(changed("Fill = 5", "Fill").unwrap(), "5");
    assert_eq!(changed("Fill = '5 + ..'", "Fill").unwrap(), "5");
    assert_eq!(changed("Fill = 'unset'", "Fill").unwrap(), "unknown");
    assert_eq!(changed("Fill = 5", "Add").unwrap(), "unknown");
    for row in [
        "Hash = 9",
        "Hash = '9 + 0 * declared'",
        "Call = '1 + ..'",
        "Fill = 'declared'",
        "Base = 1",
    ] {
        assert!(changed(row, "Add").is_err(), "{row}");
    }
}

#[test]
fn renames_chain_and_act_in_every_dimension() {
    let old = closed("'Op :: Sha' = 1\nProbe = 2\n[costs.score]\n'Op::Sha' = '3'\nProbe = 4");
    let new = old.renamed("Op::Sha", "Sha3").renamed("Sha3", "Op::Add");
    let expected =
        CostModel::closed("v", [GAS]).with(GAS, class("Add"), 1).with(SCORE, class("Add"), 3);
    assert_eq!(load(&new.clone().without(" Probe")), Ok(expected));
    assert!(load(&new.clone().without("Probe").renamed("No", "Fill")).is_err());
    assert!(load(&new.without("probe")).is_err());
}

#[test]
fn a_file_of_format_1_is_closed_without_an_edit() {
    let text = "format = 1\nname = 'v'\n[costs.gas]\n'Op::Add' = 3\nBase = 2";
    let upgraded = toml::from_str::<CostSheet>(text).unwrap().closed([GAS]);
    assert!(load(&upgraded).is_err(), "a closed sheet has no row for an abstract class");
    let expected = CostModel::closed("v", [GAS]).with(GAS, class("Add"), 3);
    assert_eq!(load(&upgraded.without("Base")), Ok(expected));
}

#[test]
fn what_cannot_be_frozen_exactly_is_listed() {
    #[node_info(dimensions = [GAS])]
    enum Open {
        Forgotten,
        Plugin(#[node_info(transparent)] Box<dyn NodeInfo>),
    }
    let errors = |model: &CostModel, root, dimension: Dimension| {
        CostSheet::freeze(model, [root], [dimension]).unwrap_err().to_string()
    };
    let with = |class, text| CostModel::new("").with_formula(GAS, class, text).unwrap();
    for (text, part) in [
        (errors(&with(class("Hash"), "declared / 2"), Op::TYPE, GAS), "rounded once"),
        (errors(&with(class("Fill"), "2 * declared"), Op::TYPE, GAS), "before it is multiplied"),
        (errors(&with(Log::TYPE, "0x7fffffffffffffff * declared"), Op::TYPE, GAS), "too large"),
        (errors(&CostModel::new(""), Op::TYPE, Dimension::SIZE), "`Op::Call` is dynamic"),
        (errors(&CostModel::new(""), Open::TYPE, GAS), "behind `dyn`"),
        (
            errors(&with(Open::TYPE, "2 * declared"), Open::TYPE, GAS),
            "`Open::Forgotten` has no gas",
        ),
        (
            errors(&CostModel::closed("", [GAS]).with(GAS, Log::TYPE, 1), Open::TYPE, GAS),
            "behind `dyn`",
        ),
    ] {
        assert!(text.contains(part), "{text}");
    }
    let plugin = CostModel::closed("", [GAS]).with(GAS, Log::TYPE, 1);
    let frozen = CostSheet::freeze(&plugin, [Open::TYPE, Log::TYPE], [GAS]).unwrap();
    assert_eq!(frozen.to_model([Open::TYPE, Log::TYPE], [GAS]), Ok(plugin));

    let twins = crate::sheets::namesakes();
    let errors = CostSheet::freeze(&CostModel::new(""), twins, [Dimension::CYCLES]).unwrap_err();
    assert!(errors.len() == 2 && errors.to_string().contains("rename one"), "{errors}");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_frozen_model_gives_the_same_costs(model in ir::model(), bytes in 0..1_u64 << 40) {
        let machine = Machine { top: Some(bytes) };
        for dimension in DIMENSIONS {
            let Ok(sheet) = CostSheet::freeze(&model, [Op::TYPE], [dimension]) else { continue };
            let frozen = load(&sheet).unwrap();
            for op in &ir::ops(bytes) {
                let [before, after] = [&model, &frozen].map(|model| model.over(&machine).cost_in(dimension, op));
                prop_assert_eq!(before, after, "{} {:?}", dimension, op);
            }
            let comparison = Comparison::of([Op::TYPE], &model, &frozen);
            prop_assert!(comparison.changes().iter().all(|change| change.dimension() != dimension), "{}", comparison);
            prop_assert_eq!(CostSheet::freeze(&frozen, [Op::TYPE], [dimension]), Ok(sheet));
        }
    }
}

#[test]
fn the_sweep_names_what_a_model_leaves_unpriced() {
    #[node_info(dimensions = [GAS])]
    enum Small {
        #[node_info(GAS = 1 + words)]
        Hash {
            words: u8,
        },
        Forgotten,
    }
    let found = |model: CostModel| {
        let report = Sweep::of([Small::TYPE]).model(&model).run();
        let findings = report
            .findings()
            .iter()
            .map(|finding| (finding.rule(), finding.class().unwrap().name()));
        (findings.collect::<Vec<_>>(), report.to_string())
    };
    let [hash, forgotten] = ["Hash", "Forgotten"].map(|name| Small::TYPE.variant(name));
    let switched_off = CostModel::closed("", [GAS]).with(GAS, hash, Cost::UNKNOWN);
    assert_eq!(found(switched_off.clone()).0, [(Rule::Unpriced, "Small::Forgotten")]);
    assert_eq!(found(switched_off.with(GAS, forgotten, Cost::UNKNOWN)).0, []);

    let doubled = CostModel::new("").with_formula(GAS, Small::TYPE, "2 * declared").unwrap();
    assert_eq!(found(doubled).0, [(Rule::Unpriced, "Small::Forgotten")]);
}
