//! With a unit, each price in the model was measured, or was an entry before.

use nodeinfo::prelude::*;
use nodeinfo::{CostModel, Dimension, Prices, Usage};
use nodeinfo_verify::{Calibration, Calibrator};

const GAS: Dimension = Dimension::new("gas");

#[node_info(dimensions = [GAS], GAS = 1)]
enum Op {
    Add,
    Verify,
    #[node_info(GAS = IGNORED)]
    Label,
    #[node_info(GAS = 1 + bytes)]
    Copy {
        bytes: u32,
    },
}

/// Each run is some number of one instruction, and the time that one takes.
fn calibrator(model: &CostModel, runs: impl IntoIterator<Item = (Op, f64)>) -> Calibrator {
    let timed = runs.into_iter().flat_map(|(op, time)| {
        (1..=10).map(move |count| {
            let mut usage = Usage::<Op>::new();
            (0..count).for_each(|_| usage.record(&op));
            (usage, f64::from(count) * time)
        })
    });
    Calibrator::new(GAS).usages(model, timed).unit(1.0)
}

fn copies(time: fn(f64) -> f64) -> impl Iterator<Item = (Op, f64)> {
    (2..40).map(move |bytes| (Op::Copy { bytes }, time(bytes.into())))
}

fn gas(fit: &Calibration, op: &Op) -> Option<i64> {
    fit.model("").cost_in(GAS, op).known()
}

#[test]
fn a_class_that_is_not_sampled_keeps_its_entry_or_has_no_price() {
    let (open, verify) = (CostModel::new(""), Op::TYPE.variant("Verify"));
    for (model, expected) in [
        (open.clone().with(GAS, verify, 50_000), Some(50_000)),
        (open.clone().with(GAS, verify, nodeinfo::Cost::UNKNOWN), None),
        (open, None),
    ] {
        let fit = calibrator(&model, [(Op::Add, 20.0)]).run().unwrap();
        assert_eq!([gas(&fit, &Op::Add), gas(&fit, &Op::Verify)], [Some(20), expected]);
        assert_eq!(fit.model("").cost_in(GAS, &Op::Label).charge(), Ok(0));
    }
}

#[test]
fn a_placeholder_that_the_samples_bear_out_is_a_price() {
    let fit = calibrator(&CostModel::new(""), [(Op::Add, 1.0), (Op::Verify, 9.0)]).run().unwrap();
    assert_eq!(gas(&fit, &Op::Add), Some(1));
    assert!(fit.unfitted().iter().all(|unfitted| unfitted.class().name() != "Op::Add"));
}

#[test]
fn a_quantity_that_never_varies_leaves_its_class_with_no_price() {
    let runs = [(Op::Add, 20.0), (Op::Copy { bytes: 4 }, 50.0)];
    let fit = calibrator(&CostModel::new(""), runs).run().unwrap();
    assert_eq!(gas(&fit, &Op::Copy { bytes: 4 }), None);
    assert!(fit.to_string().contains("`bytes` never varies"), "{fit}");
}

#[test]
fn a_class_that_is_lost_in_the_noise_of_another_has_no_price() {
    let mut rng = fastrand::Rng::with_seed(1);
    let timed = (0..60).map(|index| {
        let (mut usage, adds) = (Usage::<Op>::new(), 1 + index % 3);
        usage.record(&Op::Verify);
        (0..adds).for_each(|_| usage.record(&Op::Add));
        (usage, (50_000.0 + 20.0 * f64::from(adds)) * (0.95 + 0.1 * rng.f64()))
    });
    let fit = Calibrator::new(GAS).usages(&CostModel::new(""), timed).unit(1.0).run().unwrap();
    assert_eq!(gas(&fit, &Op::Add), None, "{fit}");
    assert!(gas(&fit, &Op::Verify).is_some(), "{fit}");
}

#[test]
fn a_quantity_that_changes_nothing_is_free() {
    let idle = calibrator(&CostModel::new(""), copies(|_| 70.0));
    for calibrator in [idle.clone(), idle.cover(0.99)] {
        assert_eq!(gas(&calibrator.run().unwrap(), &Op::Copy { bytes: u32::MAX }), Some(70));
    }
}

#[test]
fn cover_holds_for_charges_that_are_each_rounded_down() {
    let runs = || copies(|bytes| 10.0 + bytes / 8.0);
    let fit = calibrator(&CostModel::new(""), runs()).cover(0.99).run().unwrap();
    let prices = Prices::<Op>::new(GAS, &fit.model("")).unwrap();
    for (op, time) in runs() {
        assert!((time..1.3 * time).contains(&(prices.cost(&op).charge().unwrap() as f64)), "{fit}");
    }
}
