//! Times the `gas` example's machine, and fits a gas schedule to the times from a flat start.
//!
//! Run it with `--release`, or the schedule is that of a debug build.

mod benchmarks;
#[path = "../gas/machine.rs"]
mod machine;

use std::error::Error;

use fastrand::Rng;
use nodeinfo::prelude::*;
use nodeinfo::{CostModel, CostSheet, DefaultNodeCostProvider, Prices, graph_cost};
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

fn fit(nanoseconds: impl Fn(&Benchmark) -> f64) -> Result<Outcome, Box<dyn Error>> {
    let (flat, mut rng) = (flat_start()?, Rng::with_seed(1));
    let mut seen = benchmarks::single(&mut rng);
    seen.extend(benchmarks::mixed(200, &mut rng));
    let calibration = Calibrator::new(GAS)
        .samples(&flat, seen.iter().map(|benchmark| (benchmark.weighted(), nanoseconds(benchmark))))
        .unit(NANOSECONDS_PER_GAS)
        .cover(COVER)
        .run()?;

    // The fitted model holds what changed, so it is laid over the start.
    let changes = CostSheet::of(&calibration.model("fitted"), [Op::TYPE]);
    let schedule = changes.apply(flat, [Op::TYPE], [GAS])?;
    let is_covered = |benchmark: &&Benchmark| {
        let gas = graph_cost(&schedule.over(DefaultNodeCostProvider), GAS, &benchmark.steps);
        nanoseconds(benchmark) <= NANOSECONDS_PER_GAS * gas.charge() as f64
    };
    let covered = benchmarks::mixed(UNSEEN, &mut rng).iter().filter(is_covered).count();
    Ok(Outcome { calibration, schedule, covered })
}

fn main() -> Result<(), Box<dyn Error>> {
    let prices = Prices::declared(GAS)?;
    let Outcome { calibration, schedule, covered } = fit(|it| it.nanoseconds(&prices))?;
    println!("{calibration}");
    println!("{}", toml::to_string(&CostSheet::complete(&schedule, [Op::TYPE]))?);
    println!("It covers {covered} of {UNSEEN} unseen programs.");
    Ok(())
}

/// Real times are noisy, so this uses a clock whose costs are known.
#[test]
fn the_schedule_covers_unseen_programs_without_overcharging() {
    let of_step = |step: &benchmarks::Step| match step.op {
        Op::Div => 9.0,
        Op::Hash { bytes } => 4.0 + 20.0 * f64::from(bytes.div_ceil(32)),
        Op::Fill(_) => 6.0 + step.bytes as f64 / 50.0,
        _ => 2.0,
    };
    let clock = |benchmark: &Benchmark| {
        let noise = Rng::with_seed(benchmark.steps.len() as u64).f64();
        (1.0 + 0.1 * noise) * benchmark.steps.iter().map(of_step).sum::<f64>()
    };
    let Outcome { calibration, schedule, covered } = fit(clock).unwrap();
    assert!(covered >= UNSEEN * 97 / 100, "{covered}\n{calibration}");
    for step in benchmarks::mixed(5, &mut Rng::with_seed(2)).iter().flat_map(|it| &it.steps) {
        let paid = NANOSECONDS_PER_GAS * schedule.cost_in(GAS, step).charge() as f64;
        assert!((1.0..1.25).contains(&(paid / of_step(step))), "{:?}\n{calibration}", step.op);
    }
}
