//! Traps unless queries, charges and the registry give what they give on the host, where this runs too.

use nodeinfo::prelude::*;
use nodeinfo::{CostSheet, Dimension, Prices};
use nodeinfo_verify::{Finding, Rule, sweep};

const GAS: Dimension = Dimension::new("gas");

#[node_info(cycles = 3, dynamic_size = _0)]
struct Node(u32);

#[node_info(dimensions = [GAS], GAS = 3 + 7 * bytes / 128)]
struct Fill {
    bytes: u64,
}

fn main() {
    assert_eq!((Node(5).estimated_cycles().value(), Node(5).estimated_size().value()), (3, 5));
    assert!(sweep!(crate).run().classes() == [Fill::TYPE, Node::TYPE]);
    let report = sweep!(test_ir).run();
    let warns = report.findings().iter().map(Finding::rule).any(|rule| rule == Rule::UnsweptClass);
    assert_eq!(warns, cfg!(target_family = "wasm"));

    // These counts are beyond a 32-bit `usize`, and their products beyond 64 bits.
    let fills = [100, 1 << 40, u64::MAX].map(|bytes| Fill { bytes });
    let charges = fills.each_ref().map(|fill| fill.estimated_in(GAS).charge());
    assert_eq!(charges, [8, 3 + (7 << 33), 2 + (7 << 57)].map(Ok));

    let sheet = r#"{ "name": "v2", "costs": { "gas": { "Fill": "2 * bytes / 3 + .." } } }"#;
    let model = serde_json::from_str::<CostSheet>(sheet).unwrap().to_model([Fill::TYPE], [GAS]);
    let prices = Prices::new(GAS, &model.unwrap()).unwrap();
    assert_eq!(
        fills.map(|fill| prices.cost(&fill).charge()),
        [Ok(69), Ok(733_007_751_853), Err(nodeinfo::ChargeError::Overflow)]
    );
}

#[test]
fn the_host_gives_the_same() {
    main();
}
