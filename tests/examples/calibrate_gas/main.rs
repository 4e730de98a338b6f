//! Times the `gas` example's machine, and fits a gas schedule to the times from a flat start.
//!
//! Run it with `--release`, or the schedule is that of a debug build.

mod benchmarks;
#[path = "../gas/machine.rs"]
mod machine;

use std::error::Error;

use fastrand::Rng;
use nodeinfo::prelude::*;
use nodeinfo::{CostModel, CostSheet, Prices};
use nodeinfo_verify::{Calibration, Calibrator};

use benchmarks::Benchmark;
use machine::{GAS, Op};

/// What one unit of gas is to pay for.
const NANOSECONDS_PER_GAS: f64 = 0.01;

/// The share of programs that are to take no longer than they pay for.
const COVER: f64 = 0.99;

const UNSEEN: usize = 200;

/// Every base and every rate is the same. A rate must be named, or it is not fitted.
fn flat_start() -> Result<CostModel, Box<dyn Error>> {
    let mut model = CostModel::new("flat");
    for class in Op::TYPE.variants() {
        let terms: Vec<_> = class.quantities().flat_map(|name| [" + 100 * ", name]).collect();
        model = model.with_formula(GAS, class, &format!("100{}", terms.concat()))?;
    }
    Ok(model)
}

struct Outcome {
    calibration: Calibration,
    schedule: CostModel,
    covered: usize,
}

/// Times them in a random order, so that a machine whose speed drifts slows all kinds alike.
fn times(all: &[Benchmark], nanoseconds: impl Fn(&Benchmark) -> f64, rng: &mut Rng) -> Vec<f64> {
    let (mut order, mut times) = ((0..all.len()).collect::<Vec<_>>(), vec![0.0; all.len()]);
    rng.shuffle(&mut order);
    for index in order {
        times[index] = nanoseconds(&all[index]);
    }
    times
}

fn fit(nanoseconds: impl Fn(&Benchmark) -> f64) -> Result<Outcome, Box<dyn Error>> {
    let (flat, mut rng) = (flat_start()?, Rng::with_seed(1));
    let mut all = benchmarks::single(&mut rng);
    all.extend(benchmarks::mixed(200 + UNSEEN, &mut rng));
    let samples: Vec<_> = all
        .iter()
        .map(|benchmark| &benchmark.usage)
        .zip(times(&all, nanoseconds, &mut rng))
        .collect();
    let (seen, unseen) = samples.split_at(all.len() - UNSEEN);
    let calibration = Calibrator::new(GAS)
        .usages(&flat, seen.iter().copied())
        .unit(NANOSECONDS_PER_GAS)
        .cover(COVER)
        .run()?;
    let schedule = calibration.model("fitted");
    let mut covered = 0;
    for (usage, time) in unseen {
        let paid = NANOSECONDS_PER_GAS * usage.cost(GAS, &schedule).charge()? as f64;
        covered += usize::from(*time <= paid);
    }
    Ok(Outcome { calibration, schedule, covered })
}

fn main() -> Result<(), Box<dyn Error>> {
    let prices = Prices::declared(GAS)?;
    let Outcome { calibration, schedule, covered } =
        fit(|benchmark| benchmark.nanoseconds(&prices))?;
    println!("{calibration}");
    println!("{}", toml::to_string(&CostSheet::freeze(&schedule, [Op::TYPE], [GAS])?)?);
    println!("It covers {covered} of {UNSEEN} unseen programs.");
    Ok(())
}

/// Real times are noisy, so this uses a clock whose costs are known.
#[test]
fn the_schedule_covers_unseen_programs_without_overcharging() {
    // In thousandths of a nanosecond.
    let truth = [("Div", "9000"), ("Hash", "4000 + 20000 * words"), ("Fill", "6000 + 20 * bytes")];
    let closed = CostModel::closed("truth", [GAS]);
    let flat = Op::TYPE.variants().fold(closed, |model, class| model.with(GAS, class, 2000));
    let truth = truth.iter().fold(flat, |model, (name, text)| {
        model.with_formula(GAS, Op::TYPE.variant(name), text).unwrap()
    });
    let exact = |benchmark: &Benchmark| benchmark.usage.cost(GAS, &truth).charge().unwrap();
    let clock = |run: &Benchmark| {
        (1.0 + 0.1 * Rng::with_seed(exact(run)).f64()) * exact(run) as f64 / 1000.0
    };
    let Outcome { calibration, schedule, covered } = fit(clock).unwrap();
    assert!(covered >= UNSEEN * 97 / 100, "{covered}\n{calibration}");
    for benchmark in benchmarks::single(&mut Rng::with_seed(2)) {
        let paid =
            NANOSECONDS_PER_GAS * benchmark.usage.cost(GAS, &schedule).charge().unwrap() as f64;
        assert!((1.0..1.25).contains(&(1000.0 * paid / exact(&benchmark) as f64)), "{calibration}");
    }
}
