//! Files of each format, which every later release must load to the same prices.
//!
//! Neither the files in `tests/sheets` nor anything that they price may change. Beside each file
//! stand the prices that the release gave for it, for the nodes that its test lists.

use std::fs;

use nodeinfo::prelude::*;
use nodeinfo::{CostModel, CostSheet, Dimension, Prices};
use nodeinfo_tests::repository;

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

const OPS: [Op; 6] = [
    Op::Add,
    Op::Hash { words: 10 },
    Op::Fill { bytes: 1000 },
    Op::Call { args: 4 },
    Op::Host,
    Op::Vector(vector::Op::Add),
];

const FORMATS: [u32; 3] = [1, 2, 3];

fn stored(format: u32, file: &str) -> Vec<u8> {
    fs::read(repository().join(format!("tests/sheets/format-{format}/{file}"))).unwrap()
}

fn text(format: u32, file: &str) -> String {
    String::from_utf8(stored(format, file)).unwrap()
}

fn sheet(format: u32, file: &str) -> CostSheet {
    let bytes = stored(format, file);
    match file.rsplit_once('.').unwrap().1 {
        "toml" => toml::from_slice(&bytes).unwrap(),
        "json" => serde_json::from_slice(&bytes).unwrap(),
        "postcard" => postcard::from_bytes(&bytes).unwrap(),
        "cbor" => ciborium::from_reader(&bytes[..]).unwrap(),
        other => panic!("no reader for {other}"),
    }
}

/// The model of those files, each laid over the one before.
fn model(format: u32, files: &[&str]) -> CostModel {
    files.iter().fold(CostModel::new(""), |model, file| {
        sheet(format, file).apply(model, [Op::TYPE], [GAS, SCORE]).unwrap()
    })
}

/// What each of `OPS` costs, as a line of a file of prices.
fn prices(model: &CostModel, dimension: Dimension) -> String {
    let prices = Prices::<Op>::new(dimension, model).unwrap();
    format!("{dimension}: {:?}\n", OPS.each_ref().map(|op| prices.cost(op)))
}

fn gas_of(model: &CostModel, nodes: [&dyn NodeInfo; 2]) -> String {
    format!("gas: {:?}\n", nodes.map(|node| model.cost_in(GAS, node)))
}

#[test]
fn a_sheet_has_the_same_prices_in_every_encoding() {
    for (format, name) in FORMATS.into_iter().zip(["première", "deuxième", "troisième"]) {
        for file in
            ["typed.toml", "written.toml", "written.json", "written.postcard", "written.cbor"]
        {
            let model = model(format, &[file]);
            let lines = [Dimension::CYCLES, Dimension::SIZE, GAS, SCORE]
                .map(|dimension| prices(&model, dimension));
            assert_eq!(lines.concat(), text(format, "prices.txt"), "{format} {file}");
            assert_eq!(model.name(), name);
        }
    }
}

#[test]
fn loosely_spelt_keys_keep_their_classes() {
    for format in FORMATS {
        assert_eq!(prices(&model(format, &["loose.toml"]), GAS), text(format, "loose.prices.txt"));
    }
}

#[test]
fn a_diff_over_switched_off_classes_keeps_the_meaning_of_its_format() {
    for format in FORMATS {
        let base = model(format, &["switched-off.toml"]);
        assert_eq!(prices(&base, GAS), text(format, "switched-off.prices.txt"));
        let next = model(format, &["switched-off.toml", "diff.toml"]);
        assert_eq!(prices(&next, GAS), text(format, "diff.prices.txt"));
    }
}

#[test]
fn a_diff_over_a_closed_sheet_keeps_that_sheets_terms() {
    for format in [2, 3] {
        let next = model(format, &["written.toml", "closed-diff.toml"]);
        assert_eq!(prices(&next, GAS), text(format, "closed-diff.prices.txt"));
    }
}

#[test]
fn in_format_1_a_key_that_fits_several_classes_goes_to_the_whole_name() {
    #[node_info(GAS = 1)]
    struct Call;

    let model = sheet(1, "whole-name.toml").to_model([Op::TYPE, Call::TYPE], [GAS]).unwrap();
    assert_eq!(gas_of(&model, [&Call, &Op::Call { args: 0 }]), text(1, "whole-name.prices.txt"));
}

#[test]
fn classes_that_share_a_path_keep_their_numbers() {
    let first: &dyn NodeInfo = {
        #[node_info(GAS = 1)]
        struct Local;
        &Local
    };
    let second: &dyn NodeInfo = {
        #[node_info(GAS = 1)]
        struct Local;
        &Local
    };
    for format in FORMATS {
        let classes = [second.node_class(), first.node_class()];
        let model = sheet(format, "namesakes.toml").to_model(classes, [GAS]).unwrap();
        assert_eq!(gas_of(&model, [first, second]), text(format, "namesakes.prices.txt"));
    }
}

#[test]
fn a_sheet_of_an_older_format_is_written_in_that_format() {
    for format in [1, 2] {
        let sheet = sheet(format, "written.toml");
        assert_eq!(postcard::to_allocvec(&sheet).unwrap(), stored(format, "written.postcard"));
    }
}

#[test]
fn format_3_is_what_is_written() {
    let of = CostSheet::of(&model(2, &["typed.toml"]), [Op::TYPE]);
    assert_eq!(toml::to_string(&of).unwrap(), text(3, "written.toml").replace("trois", "deux"));

    let of = CostSheet::of(&model(3, &["typed.toml"]), [Op::TYPE]);
    let frozen = CostSheet::freeze(&CostModel::new("frozen"), [Op::TYPE], [GAS]).unwrap();
    let diff = sheet(3, "closed-diff.toml");
    for (name, sheet) in [("written", of), ("frozen", frozen), ("closed-diff", diff)] {
        let file = |extension| format!("{name}.{extension}");
        assert_eq!(postcard::to_allocvec(&sheet).unwrap(), stored(3, &file("postcard")));
        let json = serde_json::to_string_pretty(&sheet).unwrap();
        assert_eq!(json, text(3, &file("json")).trim_end());
        for extension in ["toml", "json", "postcard", "cbor"] {
            assert_eq!(self::sheet(3, &file(extension)), sheet, "{name}.{extension}");
        }
    }
}

#[test]
fn a_frozen_file_of_format_3_keeps_its_prices() {
    assert_eq!(prices(&model(3, &["frozen.toml"]), GAS), text(3, "frozen.prices.txt"));
}
