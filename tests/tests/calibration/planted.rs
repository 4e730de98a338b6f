//! Random truths, with noise, wild samples and orders of samples, which the fit must find.
//!
//! `NODEINFO_BATCHES=50 cargo test --release --test calibration` plants fifty times as many.

use fastrand::Rng;
use nodeinfo::prelude::*;
use nodeinfo::{CostModel, DefaultNodeCostProvider as Declared, Dimension, Total};
use nodeinfo_tests::batches;
use nodeinfo_verify::{Calibration, Calibrator};

const GAS: Dimension = Dimension::new("gas");
const FLAT: usize = 10;
const CLASSES: usize = FLAT + 2;

const fn declared(class: i64) -> i64 {
    100 + 50 * class
}

seq_macro::seq!(N in 0..10 {
    #[node_info(dimensions = [GAS])]
    #[derive(Clone, Copy, Debug)]
    enum Op {
        #(#[node_info(GAS = declared(N))] V~N,)*
        #[node_info(GAS = 200 + 4 * bytes)]
        Copy { bytes: u32 },
        #[node_info(GAS = 300 + words / 2)]
        Hash { words: u32 },
    }

    const FLAT_OPS: [Op; FLAT] = [#(Op::V~N,)*];
});

fn op(class: usize, count: u32) -> Op {
    match class.checked_sub(FLAT) {
        None => FLAT_OPS[class],
        Some(0) => Op::Copy { bytes: count },
        Some(_) => Op::Hash { words: count },
    }
}

type Sample = (Vec<(f64, Op)>, f64);

#[derive(Debug)]
struct World {
    /// By class, the base and the rate.
    truth: Vec<(f64, f64)>,
    is_right: Vec<bool>,
    /// The measurement for one unit of gas.
    unit: f64,
    noise: f64,
    /// One benchmark for each opcode, grouped by opcode, and not mixed programs.
    is_benchmarks: bool,
}

impl World {
    fn random(rng: &mut Rng, wrong_classes: usize) -> Self {
        let mut is_right: Vec<bool> = (0..CLASSES).map(|class| class >= wrong_classes).collect();
        rng.shuffle(&mut is_right);
        let is_benchmarks = rng.bool();
        let truth = |(class, is_right): (usize, &bool)| {
            let declared = op(class, 0).node_class().formula_in(GAS);
            let rate = declared
                .terms()
                .next()
                .map_or(0.0, |term| term.rate().0 as f64 / term.rate().1 as f64);
            // In a mixed program, a class that is far cheaper than the rest is lost in the noise.
            let factors = if is_benchmarks { [0.1, 0.5, 2.0, 300.0] } else { [0.5, 2.0, 4.0, 8.0] };
            let mut factor =
                || if *is_right { 1.0 } else { factors[rng.usize(..4)] * (1.0 + rng.f64() / 5.0) };
            let of_base = factor();
            (
                declared.base().known().unwrap() as f64 * of_base,
                rate * of_base * factor().clamp(0.5, 2.0),
            )
        };
        let truth = is_right.iter().enumerate().map(truth).collect();
        Self {
            truth,
            is_right,
            unit: 10_f64.powi(rng.i32(-9..4)),
            noise: [0.0, 0.01, 0.03][rng.usize(..3)],
            is_benchmarks,
        }
    }

    fn cost(&self, op: Op) -> f64 {
        let class = Op::TYPE.variants().position(|class| class == op.node_class()).unwrap();
        let (Op::Copy { bytes: count } | Op::Hash { words: count }) = op else {
            return self.truth[class].0;
        };
        self.truth[class].0 + self.truth[class].1 * f64::from(count)
    }

    fn samples(&self, rng: &mut Rng, count: usize) -> Vec<Sample> {
        let sample = |index: usize| {
            let classes = if self.is_benchmarks {
                vec![index * CLASSES / count]
            } else {
                (0..3).map(|_| rng.usize(..CLASSES)).collect()
            };
            let ops: Vec<_> = classes
                .into_iter()
                .map(|class| (f64::from(rng.u32(5..100)), op(class, 1 << rng.u32(..13))))
                .collect();
            let gas: f64 = ops.iter().map(|(times, op)| times * self.cost(*op)).sum();
            (ops, self.unit * (300.0 + gas) * (1.0 + self.noise * (2.0 * rng.f64() - 1.0)))
        };
        (0..count).map(sample).collect()
    }

    #[track_caller]
    fn assert_found(&self, seed: u64, calibration: &Calibration) {
        let model = calibration.model("fitted");
        for op in (0..CLASSES).flat_map(|class| [op(class, 16), op(class, 1 << 20)]) {
            let ratio = model.cost_in(GAS, &op).known().unwrap() as f64 / self.cost(op);
            assert!(
                (ratio - 1.0).abs() < 0.05 + 4.0 * self.noise,
                "seed {seed}: {op:?} is off by {ratio}\n{self:?}\n{calibration:#}"
            );
        }
    }
}

fn calibrator(samples: &[Sample]) -> Calibrator {
    let borrowed = samples
        .iter()
        .map(|(ops, measured)| (ops.iter().map(|(times, op)| (*times, op)), *measured));
    Calibrator::new(GAS).samples(&Declared, borrowed)
}

/// Makes one sample in twenty wild, and gives their positions.
fn spoil(rng: &mut Rng, samples: &mut [Sample]) -> Vec<usize> {
    let wild: Vec<usize> = (rng.usize(..20)..samples.len()).step_by(20).collect();
    for index in &wild {
        samples[*index].1 *= if rng.bool() { 30.0 } else { 0.05 };
    }
    wild
}

#[test]
fn wrong_classes_are_found_and_right_ones_keep_the_unit() {
    let (mut right, mut moved) = (0, 0);
    for seed in 0..12 * batches() {
        let mut rng = Rng::with_seed(seed);
        let wrong_classes = rng.usize(1..5);
        let world = World::random(&mut rng, wrong_classes);
        let mut samples = world.samples(&mut rng, 360);
        let wild = if rng.bool() { spoil(&mut rng, &mut samples) } else { Vec::new() };
        let calibration = calibrator(&samples).run().unwrap();
        world.assert_found(seed, &calibration);
        assert_eq!(calibration.outliers(), wild, "seed {seed}\n{world:?}\n{calibration:#}");
        assert!(
            calibration.fitted_error() < 0.003 + 0.8 * world.noise,
            "seed {seed}\n{world:?}\n{calibration:#}"
        );
        for class in (0..CLASSES).filter(|class| world.is_right[*class]) {
            let kept = calibration
                .unfitted()
                .iter()
                .any(|unfitted| unfitted.class() == op(class, 0).node_class());
            (right, moved) = (right + 1, moved + usize::from(!kept));
        }
    }
    assert!(moved * 20 < right, "{moved} of {right} right classes moved");
}

#[test]
fn with_a_unit_every_class_may_be_wrong_and_the_order_does_not_matter() {
    for seed in 0..8 * batches() {
        let mut rng = Rng::with_seed(seed);
        let world = World::random(&mut rng, CLASSES);
        let mut samples = world.samples(&mut rng, 480);
        spoil(&mut rng, &mut samples);
        if rng.bool() {
            rng.shuffle(&mut samples);
        }
        world.assert_found(seed, &calibrator(&samples).unit(world.unit).run().unwrap());
    }
}

fn predicted(calibration: &Calibration, model: &CostModel, ops: &[(f64, Op)]) -> f64 {
    let total: Total<f64> = ops.iter().map(|(times, op)| (*times, model.cost_in(GAS, op))).sum();
    calibration.predict(total.known_part())
}

#[test]
fn cover_holds_on_unseen_samples_at_a_fair_price() {
    let mut shares = Vec::new();
    for seed in 0..6 * batches() {
        let mut rng = Rng::with_seed(seed);
        let world = World::random(&mut rng, 3);
        let [seen, unseen] = [360, 1200].map(|count| {
            let mut samples = world.samples(&mut rng, count);
            for sample in &mut samples {
                sample.1 *= 1.0 + 0.3 * rng.f64().powi(6);
            }
            samples
        });
        let calibrator = calibrator(&seen).cover(0.95);
        let calibration =
            if rng.bool() { calibrator.unit(world.unit) } else { calibrator }.run().unwrap();
        let model = calibration.model("safe");
        let ratios: Vec<f64> = unseen
            .iter()
            .map(|(ops, measured)| predicted(&calibration, &model, ops) / measured)
            .collect();
        let (covered, mean) = (
            ratios.iter().filter(|ratio| **ratio >= 1.0).count() as f64 / 1200.0,
            ratios.iter().sum::<f64>() / 1200.0,
        );
        assert!(
            covered > 0.9 && mean < 1.4,
            "seed {seed}: {covered} covered, at {mean}\n{world:?}\n{calibration:#}"
        );
        shares.push(covered);
    }
    assert!(shares.iter().sum::<f64>() >= 0.945 * shares.len() as f64, "{shares:?}");
}
