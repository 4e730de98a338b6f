//! Files of each format, which every later release must load to the same prices.
//!
//! Neither the files in `tests/sheets` nor anything that they price may change.

use nodeinfo::prelude::*;
use nodeinfo::{CostModel, CostSheet, Dimension, Prices};

const GAS: Dimension = Dimension::new("gas");
const SCORE: Dimension = Dimension::new("score").signed();

#[node_info(cycles = 1, size = 1, GAS = 3, SCORE = 0)]
enum Op {
    Add,
    #[node_info(GAS = 30 + 6 * words)]
    Hash {
        words: u32,
    },
    #[node_info(GAS = 3 + bytes / 8)]
    Fill {
        bytes: u32,
    },
    #[node_info(dynamic_size = 2 + args)]
    Call {
        #[node_info(quantity)]
        args: u32,
    },
    Host,
    Vector(#[node_info(transparent)] vector::Op),
}

mod vector {
    #[nodeinfo::node_info(cycles = 2, size = 2, super::GAS = 4, super::SCORE = 0)]
    pub enum Op {
        Add,
    }
}

fn model(sheet: &CostSheet) -> CostModel {
    sheet.to_model([Op::TYPE], [GAS, SCORE]).unwrap()
}

/// What one instruction of each class costs under the sheet.
fn costs_of(sheet: &CostSheet, dimension: Dimension) -> String {
    let ops = [
        Op::Add,
        Op::Hash { words: 10 },
        Op::Fill { bytes: 1000 },
        Op::Call { args: 4 },
        Op::Host,
        Op::Vector(vector::Op::Add),
    ];
    let prices = Prices::<Op>::new(dimension, &model(sheet)).unwrap();
    format!("{:?}", ops.each_ref().map(|op| prices.cost(op)))
}

const WRITTEN_TOML: &str = include_str!("../../sheets/format-1/written.toml");
const WRITTEN_JSON: &str = include_str!("../../sheets/format-1/written.json");
const WRITTEN_POSTCARD: &[u8] = include_bytes!("../../sheets/format-1/written.postcard");

fn typed() -> CostSheet {
    toml::from_str(include_str!("../../sheets/format-1/typed.toml")).unwrap()
}

#[test]
fn each_file_loads_to_the_same_prices() {
    for sheet in [
        typed(),
        toml::from_str(WRITTEN_TOML).unwrap(),
        serde_json::from_str(WRITTEN_JSON).unwrap(),
        postcard::from_bytes(WRITTEN_POSTCARD).unwrap(),
    ] {
        let costs = |dimension| costs_of(&sheet, dimension);
        assert_eq!(sheet.name(), "première");
        assert_eq!(costs(GAS), "[1000, 120, 700, 2, unknown, 9223372036854775807]");
        assert_eq!(costs(SCORE), "[-5, 0, 0, 19, 0, 0]");
        assert_eq!(costs(Dimension::CYCLES), "[8, 1, 1, 1, ignored, 2]");
        assert_eq!(costs(Dimension::SIZE), "[1, 1, 1, 11, 1, 2]");
    }
}

#[test]
fn format_1_is_still_what_is_written() {
    let sheet = CostSheet::of(&model(&typed()), [Op::TYPE]);
    assert_eq!(postcard::to_allocvec(&sheet).unwrap(), WRITTEN_POSTCARD);
    assert_eq!(toml::Table::try_from(&sheet).unwrap(), WRITTEN_TOML.parse().unwrap());
    let json: serde_json::Value = WRITTEN_JSON.parse().unwrap();
    assert_eq!(serde_json::to_value(&sheet).unwrap(), json);
}

const SECOND_TOML: &str = include_str!("../../sheets/format-2/written.toml");
const SECOND_JSON: &str = include_str!("../../sheets/format-2/written.json");
const SECOND_POSTCARD: &[u8] = include_bytes!("../../sheets/format-2/written.postcard");
const SECOND_CBOR: &[u8] = include_bytes!("../../sheets/format-2/written.cbor");

fn typed_in_format_2() -> CostSheet {
    toml::from_str(include_str!("../../sheets/format-2/typed.toml")).unwrap()
}

#[test]
fn each_file_of_format_2_loads_to_the_same_prices() {
    for sheet in [
        typed_in_format_2(),
        toml::from_str(SECOND_TOML).unwrap(),
        serde_json::from_str(SECOND_JSON).unwrap(),
        postcard::from_bytes(SECOND_POSTCARD).unwrap(),
        ciborium::from_reader(SECOND_CBOR).unwrap(),
    ] {
        let costs = |dimension| costs_of(&sheet, dimension);
        assert_eq!(sheet.name(), "deuxième");
        assert_eq!(costs(GAS), "[1000, 61, 700, unknown, ignored, 4]");
        assert_eq!(costs(SCORE), "[unknown, unknown, unknown, 19, unknown, unknown]");
        assert_eq!(costs(Dimension::CYCLES), "[8, 1, 1, 1, 1, 2]");
        assert_eq!(costs(Dimension::SIZE), "[1, 1, 1, 11, 1, 2]");
    }
}

#[test]
fn format_2_is_still_what_is_written() {
    let sheet = CostSheet::of(&model(&typed_in_format_2()), [Op::TYPE]);
    assert_eq!(postcard::to_allocvec(&sheet).unwrap(), SECOND_POSTCARD);
    assert_eq!(toml::to_string(&sheet).unwrap(), SECOND_TOML);
    assert_eq!(serde_json::to_string_pretty(&sheet).unwrap(), SECOND_JSON.trim_end());
}
