//! With a `unit`: random true schedules over many orders of magnitude, from random first guesses.

use fastrand::Rng;
use nodeinfo::prelude::*;
use nodeinfo::{CostModel, Dimension, Formula};
use nodeinfo_tests::batches;
use nodeinfo_verify::{Calibration, Calibrator};

const GAS: Dimension = Dimension::new("gas");
const LARGEST: u64 = 512;

seq_macro::seq!(N in 100..220 {
    #[node_info(dimensions = [GAS], GAS = 1)]
    #[derive(Clone, Copy)]
    enum Op {
        #(V~N(#[node_info(quantity)] u64),)*
    }

    const ALL: [fn(u64) -> Op; 120] = [#(Op::V~N,)*];
});

#[derive(Clone, Copy, Debug)]
enum Design {
    OneTiming,
    SeveralSizes,
    WholePrograms,
}

type Sample = (Vec<(f64, Op)>, f64);

/// For each class a base, and a rate or 0.
fn truth(rng: &mut Rng, classes: usize) -> Vec<(f64, f64)> {
    let one = |_| {
        let base = (30.0 * 1e6_f64.powf(rng.f64())).round();
        (base, if rng.bool() { base / 200_f64.powf(rng.f64()) } else { 0.0 })
    };
    (0..classes).map(one).collect()
}

fn guess(rng: &mut Rng, truth: &[(f64, f64)]) -> CostModel {
    let mut model = CostModel::new("guess");
    for (class, (_, rate)) in Op::TYPE.variants().zip(truth) {
        let [base, per_unit] = [(); 2].map(|()| 10_i64.pow(rng.u32(..8)));
        let formula = Formula::new(base).with_term("_0", if *rate > 0.0 { per_unit } else { 0 }, 1);
        model.set(GAS, class, formula.unwrap()).unwrap();
    }
    model
}

fn samples(rng: &mut Rng, truth: &[(f64, f64)], design: Design, noise: f64) -> Vec<Sample> {
    let count = truth.len() * if let Design::OneTiming = design { 1 } else { 10 };
    let sample = |index: usize| {
        let parts = match design {
            Design::OneTiming => vec![(1, index, 64)],
            Design::SeveralSizes => vec![(100, index / 10, 1 << (index % 10))],
            Design::WholePrograms => (0..4)
                .map(|_| (rng.u32(1..50), rng.usize(..truth.len()), 1 << rng.u32(..10)))
                .collect(),
        };
        let time = |&(times, class, size): &(u32, usize, u32)| {
            f64::from(times) * (truth[class].0 + truth[class].1 * f64::from(size))
        };
        let measured =
            parts.iter().map(time).sum::<f64>() * (1.0 + noise * (2.0 * rng.f64() - 1.0));
        let op =
            |(times, class, size): (u32, usize, u32)| (f64::from(times), ALL[class](size.into()));
        (parts.into_iter().map(op).collect(), measured)
    };
    (0..count).map(sample).collect()
}

fn fit(guess: &CostModel, samples: &[Sample]) -> Calibration {
    let borrowed =
        samples.iter().map(|(ops, time)| (ops.iter().map(|(times, op)| (*times, op)), *time));
    Calibrator::new(GAS).samples(guess, borrowed).unit(1.0).run().unwrap()
}

#[test]
fn no_class_is_missed_unless_the_report_names_it() {
    let designs = [Design::OneTiming, Design::SeveralSizes, Design::WholePrograms];
    let worlds = designs.into_iter().flat_map(|design| [0.0, 0.03].map(|noise| (design, noise)));
    for (seed, (design, noise)) in (0..12 * batches()).zip(worlds.cycle()) {
        let rng = &mut Rng::with_seed(seed);
        // So many make a matrix of blocks.
        let is_large = seed % 12 < 6 && !matches!(design, Design::WholePrograms);
        let truth = truth(rng, if is_large { ALL.len() } else { 12 });
        let (samples, guesses) =
            (samples(rng, &truth, design, noise), [(); 2].map(|()| guess(rng, &truth)));
        let [calibration, other] = guesses.each_ref().map(|guess| fit(guess, &samples));
        let (model, other_model, report) =
            (calibration.model(""), other.model(""), format!("{calibration:#}"));
        let doubts: String = report
            .lines()
            .filter(|line| line.starts_with("note") && !line.contains("was sampled"))
            .collect();
        for (index, (base, rate)) in truth.iter().enumerate() {
            let class = ALL[index](0).node_class();
            let is_named = doubts.contains(&format!("`{class}`"));
            assert!(
                !(is_named && matches!(design, Design::SeveralSizes) && noise == 0.0),
                "seed {seed}\n{report}"
            );
            for size in [1, LARGEST].into_iter().filter(|_| !is_named) {
                let cost = |model: &CostModel, guess| {
                    model.over(guess).cost_in(GAS, &ALL[index](size)).known().unwrap()
                };
                let ratio = cost(&model, &guesses[0]) as f64 / (base + rate * size as f64);
                assert!(
                    (ratio - 1.0).abs() < 0.05 + 3.0 * noise,
                    "seed {seed}: {class} by {ratio}\n{report}"
                );
                assert_eq!(
                    cost(&model, &guesses[0]),
                    cost(&other_model, &guesses[1]),
                    "seed {seed}: {class}"
                );
            }
        }
    }
}

#[test]
fn a_class_whose_samples_all_measure_nothing_is_free() {
    let rng = &mut Rng::with_seed(1);
    let guess = guess(rng, &[(1.0, 1.0); 3]);
    let mut samples =
        samples(rng, &[(0.0, 0.0), (40.0, 2.0), (0.0, 3.0)], Design::SeveralSizes, 0.0);
    samples.push((vec![(100.0, ALL[2](0))], 0.0));
    let calibration = fit(&guess, &samples);
    let formulas = [0, 1, 2]
        .map(|index| calibration.model("").formula_in(GAS, ALL[index](0).node_class()).to_string());
    assert_eq!(formulas, ["0 + 0 * _0", "40 + 2 * _0", "3 * _0"], "{calibration}");
    assert!(
        calibration.outliers().is_empty() && calibration.fitted_error() < 1e-6,
        "{calibration}"
    );
}

#[test]
fn too_many_numbers_that_share_samples_are_refused() {
    let mut wide = CostModel::new("");
    for class in Op::TYPE.variants() {
        let formula = (0..13).try_fold(Formula::new(1), |formula, _| formula.with_term("_0", 1, 1));
        wide.set(GAS, class, formula.unwrap()).unwrap();
    }
    let all = ALL.map(|op| op(1));
    let samples = (0..10).map(|_| (all.iter().map(|op| (1.0, op)), 1.0));
    let error = Calibrator::new(GAS).samples(&wide, samples).run().unwrap_err();
    assert!(error.to_string().contains("1680 bases and rates"), "{error}");
}
