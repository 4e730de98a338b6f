//! Writing sheets, and loading them back.

use nodeinfo::prelude::*;
use nodeinfo::{CostModel, CostSheet, Dimension, NodeClass};
use nodeinfo_tests::seeded;
use proptest::prelude::*;

use crate::ir::{self, Base, GAS, Log, Op, SCORE, class};

fn through_each_format(sheet: &CostSheet) -> [CostSheet; 3] {
    [
        toml::from_str(&toml::to_string(sheet).unwrap()).unwrap(),
        serde_json::from_str(&serde_json::to_string(sheet).unwrap()).unwrap(),
        postcard::from_bytes(&postcard::to_allocvec(sheet).unwrap()).unwrap(),
    ]
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_model_survives_a_sheet(model in ir::model()) {
        let sheet = CostSheet::of(&model, [Op::TYPE]);
        prop_assert!(through_each_format(&sheet).iter().all(|read| *read == sheet));
        match sheet.to_model([Op::TYPE], [GAS, SCORE]) {
            Ok(loaded) => prop_assert_eq!(loaded, model),
            // A model may have an entry that does nothing, and a sheet may not.
            Err(errors) => prop_assert!(errors.iter().all(|error| error.to_string().contains("reaches no concrete"))),
        }
    }
}

fn rows(sheet: &CostSheet) -> Vec<String> {
    let text = toml::to_string(sheet).unwrap();
    text.lines().skip(3).filter(|line| !line.is_empty()).map(String::from).collect()
}

#[test]
fn a_sheet_is_sorted_and_spells_out_what_it_drops() {
    let model = crate::ir::flat(CostModel::new("v2"), GAS, class("Hash"), 1);
    let model = model.with(GAS, class("Hash"), 700).with(GAS, class("Add"), 1);
    let sheet =
        CostSheet::of(&crate::ir::flat(model, Dimension::SIZE, class("Call"), 4), [Op::TYPE]);
    assert_eq!(
        (sheet.name(), toml::to_string(&sheet).unwrap().as_str()),
        (
            "v2",
            r#"format = 3
name = "v2"

[costs.gas]
"Op::Add" = "1"
"Op::Hash" = "700 + 0 * words"

[costs.size]
"Op::Call" = "4 + 0 * declared"
"#
        )
    );
}

#[test]
fn a_later_sheet_is_a_diff() {
    let sheet = |text: &str| toml::from_str::<CostSheet>(text).unwrap();
    let v2 =
        sheet("name = 'v2'\ncosts.gas = { Log = 'bytes + ..', 'Op::Add' = 4, Base = 2, Host = 1 }");
    let v3 = sheet(
        "name = 'v3'\ncosts.gas = { Log = '9 + ..', 'Op::Add' = 'unset', Base = 8, Call = '..' }",
    );
    let v2 = v2.to_model([Op::TYPE], [GAS]).unwrap();
    let v3 = v3.apply(v2, [Op::TYPE], [GAS]).unwrap();
    let entries = v3.entries().map(|(_, class, formula)| format!("{class} = {formula}"));
    assert_eq!(
        (v3.name(), entries.collect::<Vec<_>>().join(", ").as_str()),
        ("v3", "Base = 8, Log = 9 + bytes + 375 * topics, Op::Call = 8, Op::Host = 1")
    );
}

mod r#type {
    #[nodeinfo::node_info(cycles = 1)]
    pub struct Log;
}

fn first_twin() -> &'static NodeClass {
    #[node_info(cycles = 1)]
    struct Twin;
    Twin::TYPE
}

pub fn namesakes() -> [&'static NodeClass; 2] {
    #[node_info(cycles = 1)]
    struct Twin;
    [first_twin(), Twin::TYPE]
}

#[test]
fn a_key_is_as_long_as_it_must_be() {
    let classes = [[Log::TYPE, r#type::Log::TYPE], namesakes()].concat();
    let model = (1..)
        .zip(&classes)
        .fold(CostModel::new(""), |model, (gas, class)| model.with(Dimension::CYCLES, class, gas));
    let sheet = CostSheet::of(&model, classes.clone());
    assert_eq!(
        rows(&sheet)[1..],
        [
            r#""ir::Log" = "1""#,
            r#""metering::sheets::Twin#1" = "3""#,
            r#""metering::sheets::Twin#2" = "4""#,
            r#""type::Log" = "2""#
        ]
    );
    assert_eq!(sheet.to_model(classes, []), Ok(model));
}

/// The path of this `Log` ends in the whole path of the other.
mod metering {
    pub mod ir {
        #[nodeinfo::node_info(cycles = 1)]
        pub struct Log;
    }
}

#[test]
fn a_whole_path_or_a_name_wins_over_any_other_ending() {
    #[node_info(cycles = 1)]
    struct Div;

    let classes = [Op::TYPE, Div::TYPE, metering::ir::Log::TYPE];
    for (key, class) in [("Div", Div::TYPE), ("metering::ir::Log", Log::TYPE)] {
        let text = format!("format = 1\nname = ''\ncosts.cycles.'{key}' = 4");
        let model = toml::from_str::<CostSheet>(&text).unwrap().to_model(classes, []);
        assert_eq!(model, Ok(CostModel::new("").with(Dimension::CYCLES, class, 4)));
    }
}

#[test]
fn an_entry_for_a_class_that_is_not_given_is_kept_and_then_refused() {
    let [given, twin] = namesakes();
    for stranger in [twin, r#type::Log::TYPE] {
        let sheet = CostSheet::of(&CostModel::new("").with(GAS, stranger, 1), [given, Log::TYPE]);
        assert_eq!(sheet.to_model([given, Log::TYPE], [GAS]).unwrap_err().len(), 1);
    }

    let model = CostModel::new("").with(GAS, r#type::Log::TYPE, 1);
    assert_eq!(CostSheet::of(&model, []).to_model([r#type::Log::TYPE], [GAS]), Ok(model));
}

#[test]
fn spacing_quotes_and_order_mean_nothing() {
    let text = r#"{ "costs": { " gas ": { " Op :: Add ": " 7 ", "metering::ir::Base": "2" }, "size": {} },
                    "name ": 2, "format": "1" }"#;
    let model = serde_json::from_str::<CostSheet>(text).unwrap().to_model([Op::TYPE], [GAS]);
    assert_eq!(model, Ok(CostModel::new("2").with(GAS, class("Add"), 7).with(GAS, Base::TYPE, 2)));
}

#[test]
fn a_name_stays_text() {
    let model = CostModel::new("\"\n[costs.gas]\nBase = 0 # \\");
    for sheet in through_each_format(&CostSheet::of(&model, [Op::TYPE])) {
        assert_eq!(sheet.to_model([Op::TYPE], [GAS]).as_ref(), Ok(&model));
    }
}

#[test]
fn a_key_that_matches_nothing_is_tried_without_case_or_punctuation() {
    #[node_info(cycles = 1)]
    enum Wasm {
        I32Add,
        Sload,
        SLoad,
    }
    for format in [1, 2] {
        let load = |key: &str| {
            let text = format!("format = {format}\nname = ''\ncosts.CYCLES.'{key}' = 4");
            let model = toml::from_str::<CostSheet>(&text).unwrap().to_model([Wasm::TYPE], []);
            model
                .map(|model| model.entries().next().unwrap().1.name())
                .map_err(|errors| errors.to_string())
        };
        for key in ["i32.add", "I32_ADD", "wasm::i32-add"] {
            assert_eq!(load(key), Ok("Wasm::I32Add"));
        }
        assert_eq!(load("SLoad"), Ok("Wasm::SLoad"));
        assert!(load("s_load").unwrap_err().contains("several"));
    }
    let stranger = CostModel::new("").with_cycles(Wasm::TYPE.variant("SLoad"), CYCLES_4);
    let given = [Wasm::TYPE.variant("Sload")];
    assert!(CostSheet::of(&stranger, given).to_model(given, []).is_err());
}

#[test]
fn format_2_takes_no_name_for_a_key_that_fits_several_classes() {
    #[node_info(cycles = 1)]
    struct Div;

    let classes = [Op::TYPE, Div::TYPE];
    let sheet: CostSheet = toml::from_str("format = 2\nname = ''\ncosts.cycles.Div = 4").unwrap();
    assert!(sheet.to_model(classes, []).unwrap_err().to_string().contains("`sheets::Div`"));
    let model = CostModel::closed("", [GAS]).with_cycles(Div::TYPE, CYCLES_4);
    assert_eq!(CostSheet::of(&model, classes).to_model(classes, [GAS]), Ok(model));
}

#[test]
fn format_2_switches_an_instruction_back_on_with_its_rates() {
    for word in ["unknown", "ignored"] {
        let off = CostModel::new("").with_formula(GAS, class("Hash"), word).unwrap();
        let over_it = |format: u8, value: &str| {
            let text = format!("format = {format}\nname = ''\ncosts.gas.Hash = '{value}'");
            let model =
                toml::from_str::<CostSheet>(&text).unwrap().apply(off.clone(), [Op::TYPE], [GAS]);
            model.ok().map(|model| model.formula_in(GAS, class("Hash")).to_string())
        };
        assert_eq!(over_it(2, "60 + ..").unwrap(), "60 + 6 * words");
        assert_eq!(over_it(2, "60"), None);
        assert_eq!([over_it(1, "60 + ..").unwrap(), over_it(1, "60").unwrap()], ["60"; 2]);
    }
}
