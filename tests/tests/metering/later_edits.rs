//! A frozen file gives its old prices, or none, or fails to load, whatever is done to the enum later.

use nodeinfo::prelude::*;
use nodeinfo::{CostModel, CostSheet, Dimension, Prices, SheetErrors};
use nodeinfo_verify::{Rule, Sweep};

const GAS: Dimension = Dimension::new("gas");
const STORAGE: Dimension = Dimension::new("storage");

#[node_info(dimensions = [GAS], GAS = 2)]
struct Load;

#[node_info(dimensions = [GAS], GAS = 2, STORAGE = 7)]
enum Op {
    Sload,
    #[node_info(GAS = 300 + 60 * words)]
    Hash {
        words: u64,
    },
}

fn v1() -> CostSheet {
    CostSheet::freeze(&CostModel::new("v1"), [Op::TYPE, Load::TYPE], [GAS]).unwrap()
}

fn load(sheet: &CostSheet) -> Result<CostModel, SheetErrors> {
    sheet.to_model([Op::TYPE, Load::TYPE], [GAS])
}

#[test]
fn a_frozen_row_does_not_pass_to_a_class_that_looks_like_it() {
    #[node_info(dimensions = [GAS], GAS = 900)]
    enum Disk {
        Load,
    }
    #[node_info(dimensions = [GAS], GAS = 900)]
    enum Op {
        SLoad,
        Hash { words: u64 },
    }
    let errors = v1().without("Op::Hash").to_model([Disk::TYPE, Op::TYPE], [GAS]).unwrap_err();
    assert_eq!(
        errors.iter().filter_map(nodeinfo::SheetError::key).collect::<Vec<_>>(),
        ["Load", "Op::Sload"]
    );
}

#[test]
fn a_diff_loads_only_over_its_base() {
    let diff = |base: &str| {
        let text = format!("format = 3\n{base}\nname = 'v2'\ncosts.gas.'Op::Hash' = '5 + ..'");
        toml::from_str::<CostSheet>(&text).unwrap()
    };
    let apply = |base| diff(base).apply(load(&v1()).unwrap(), [Op::TYPE], [GAS]);
    let v2 = apply("base = 'v1'").unwrap();
    assert_eq!(v2.cost_in(GAS, &Op::Hash { words: 1 }).charge(), Ok(65));
    assert!(apply("base = 'v0'").is_err() && apply("").is_err());
    assert!(load(&diff("base = 'v1'")).is_err());
}

#[test]
fn a_dimension_that_came_later_has_no_prices() {
    assert!(Prices::<Op>::new(STORAGE, &load(&v1()).unwrap()).is_err());
    let model = CostModel::new("v2").with(STORAGE, Op::TYPE.variant("Sload"), 1);
    assert!(CostSheet::freeze(&model, [Op::TYPE], [GAS]).is_err());
}

#[test]
fn a_later_variant_that_wraps_old_instructions_fails_the_sweep() {
    #[node_info(transparent, dimensions = [GAS])]
    enum Later {
        Plain(Op),
        Twice(Op),
    }
    let model = load(&v1()).unwrap();
    let report = Sweep::of([Later::TYPE]).model(&model).run();
    assert!(
        report.findings().iter().any(|finding| finding.rule() == Rule::SharedClass),
        "{report}"
    );
}

#[test]
fn a_file_that_is_cut_short_gives_no_other_price() {
    type Read = fn(&str) -> Option<CostSheet>;
    let files: [(String, Read); 3] = [
        (toml::to_string(&v1()).unwrap(), |text| toml::from_str(text).ok()),
        (serde_json::to_string(&v1()).unwrap(), |text| serde_json::from_str(text).ok()),
        (serde_norway::to_string(&v1()).unwrap(), |text| serde_norway::from_str(text).ok()),
    ];
    for (text, read) in files {
        let models = (0..=text.len()).filter_map(|end| load(&read(&text[..end])?).ok());
        let costs: Vec<_> =
            models.map(|model| model.cost_in(GAS, &Op::Hash { words: 1 }).known()).collect();
        assert_eq!(costs.last(), Some(&Some(360)));
        assert!(costs.iter().all(|cost| matches!(cost, None | Some(360))), "{text}");
    }
}

#[test]
fn a_dimension_that_a_diff_adds_takes_nothing_from_the_attributes() {
    let diff = "format = 3\nbase = 'v1'\nname = 'v2'\n[costs.storage]\n'Op::Sload' = 5";
    let diff: CostSheet = toml::from_str(diff).unwrap();
    let v2 = diff.apply(load(&v1()).unwrap(), [Op::TYPE], [GAS, STORAGE]).unwrap();
    let ops = [Op::Sload, Op::Hash { words: 1 }];
    assert_eq!(ops.map(|op| v2.cost_in(STORAGE, &op).known()), [Some(5), None]);
}

#[test]
fn a_sheet_with_no_base_may_close_a_new_dimension_but_not_change_a_closed_one() {
    let apply = |rows: &str| {
        let text = format!("format = 3\nclosed = ['storage']\nname = 'v2'\n{rows}");
        let sheet: CostSheet = toml::from_str(&text).unwrap();
        sheet.apply(load(&v1()).unwrap(), [Op::TYPE], [GAS, STORAGE])
    };
    assert!(apply("costs.storage.'Op::Sload' = 5").is_ok());
    let errors = apply("costs.gas.'Op::Sload' = 5").unwrap_err();
    assert!(errors.to_string().contains("must name it"), "{errors}");
}

#[test]
fn a_row_that_reaches_no_concrete_class_is_an_error_from_format_3_on() {
    #[node_info(abstract, size = 1, cycles = 1)]
    struct Root;
    #[node_info(abstract, extends = Root)]
    struct Middle;
    #[node_info(extends = Middle, cycles = 2)]
    struct Leaf;

    let loads = |format: u32, rows: &str| {
        let sheet: CostSheet =
            toml::from_str(&format!("format = {format}\nname = 'v'\n{rows}")).unwrap();
        sheet.to_model([Leaf::TYPE], []).is_ok()
    };
    assert!(loads(3, "costs.size.Root = 5") && loads(3, "costs.size.Leaf = 5"));
    for idle in ["costs.cycles.Root = 5", "costs.size = { Root = 5, Middle = 6 }"] {
        assert_eq!([loads(2, idle), loads(3, idle)], [true, false], "{idle}");
    }
}

#[test]
fn a_sheet_with_no_format_is_refused_where_the_old_formats_give_two_prices() {
    let off = CostModel::new("").with(GAS, Op::TYPE.variant("Hash"), nodeinfo::Cost::UNKNOWN);
    let sheet: CostSheet = toml::from_str("name = 'v'\ncosts.gas.Hash = '60 + ..'").unwrap();
    let errors = sheet.apply(off, [Op::TYPE], [GAS]).unwrap_err();
    assert!(errors.to_string().contains("add `format = 1`"), "{errors}");
}
