//! `Calibrator`'s options, and what it says of samples that cannot tell it enough.

use nodeinfo::prelude::*;
use nodeinfo::{CostSheet, DefaultNodeCostProvider as Declared, Dimension};
use nodeinfo_verify::{Calibration, Calibrator};

const GAS: Dimension = Dimension::new("gas");

struct Stack(u32);

#[node_info(dimensions = [GAS], context = Stack, GAS = 1)]
#[derive(Clone, Copy)]
enum Op {
    Add,
    Compare,
    Select,
    Load,
    Rare,
    #[node_info(GAS = 1 + 1 * bytes)]
    Copy {
        bytes: u32,
        #[node_info(quantity)]
        unnamed: u32,
    },
    #[node_info(GAS = 1 + depth, quantity(depth = |stack| stack.0))]
    Dup,
}

type Sample = (Vec<(f64, Op)>, f64);

fn calibrator(provider: &impl NodeCostProvider<Op>, samples: &[Sample]) -> Calibrator {
    Calibrator::new(GAS).samples(provider, samples.iter().map(borrowed))
}

fn borrowed((ops, measured): &Sample) -> (impl Iterator<Item = (f64, &Op)>, f64) {
    (ops.iter().map(|(times, op)| (*times, op)), *measured)
}

/// That many benchmarks of one opcode, which takes `each(step)` a time.
fn benchmarks(count: u32, op: Op, each: impl Fn(u32) -> f64) -> Vec<Sample> {
    let times = |step: u32| f64::from(100 + 10 * step);
    (0..count).map(|step| (vec![(times(step), op)], times(step) * each(step))).collect()
}

fn copies(rate: f64) -> Vec<Sample> {
    let copy = |bytes: u32| {
        benchmarks(3, Op::Copy { bytes, unnamed: bytes % 7 }, move |_| {
            20.0 + rate * f64::from(bytes)
        })
    };
    [benchmarks(6, Op::Add, |_| 5.0), [0, 640, 6400, 64_000].into_iter().flat_map(copy).collect()]
        .concat()
}

fn formula(calibration: &Calibration, variant: &str) -> String {
    calibration.model("").formula_in(GAS, Op::TYPE.variant(variant)).to_string()
}

#[test]
fn rates_are_simple_fractions_or_have_the_denominator_that_is_asked() {
    let fit = |rate, options: fn(Calibrator) -> Calibrator| {
        formula(&options(calibrator(&Declared, &copies(rate)).unit(1.0)).run().unwrap(), "Copy")
    };
    assert_eq!(fit(0.05, |options| options), "20 + bytes / 20");
    assert_eq!(fit(0.125, |options| options.denominator(128)), "20 + 16 * bytes / 128");
    assert_eq!(fit(3.0, |options| options.denominator(1)), "20 + 3 * bytes");
    assert!(
        fit(0.05, |options| options.denominator(1)).ends_with("bytes"),
        "a quantity must not become free"
    );
}

#[test]
fn the_model_goes_into_a_sheet_and_the_advice_is_an_attribute() {
    let calibration = calibrator(&Declared, &copies(0.05)).unit(1.0).run().unwrap();
    let model = calibration.model("v3");
    assert_eq!(CostSheet::of(&model, [Op::TYPE]).to_model([Op::TYPE], [GAS]).unwrap(), model);
    assert!(
        calibration.to_string().contains("#[node_info(GAS = 20 + bytes / 20)]"),
        "{calibration}"
    );
    assert!((calibration.predict(2000.0) - calibration.predict(1000.0) - 1000.0).abs() < 1e-6);
}

#[test]
fn samples_may_come_with_several_contexts() {
    let with_depth = |calibrator: Calibrator, depth: u32| {
        calibrator.samples(
            &Stack(depth),
            benchmarks(4, Op::Dup, |_| f64::from(7 + 2 * depth)).iter().map(borrowed),
        )
    };
    let calibration =
        [1, 10, 100].into_iter().fold(Calibrator::new(GAS), with_depth).unit(1.0).run().unwrap();
    assert_eq!(formula(&calibration, "Dup"), "7 + 2 * depth");
}

#[test]
fn a_sample_that_lacks_a_quantity_is_an_error() {
    let samples = [benchmarks(10, Op::Add, |_| 5.0), benchmarks(5, Op::Dup, |_| 9.0)].concat();
    let error = calibrator(&Declared, &samples).unit(1.0).run().unwrap_err();
    assert_eq!(error.sample(), Some(10));
    assert!(error.to_string().contains("`Op::Dup` whose `depth`"), "{error}");
}

#[test]
fn one_measurement_for_each_opcode_is_enough_where_that_is_all_there_is() {
    seq_macro::seq!(N in 0..12 {
        #[node_info(cycles = 10)]
        enum Wide {
            #(V~N,)*
        }
        let ops = [#(Wide::V~N,)*];
    });
    let truth = [10, 10, 10, 10, 10, 10, 10, 20, 35, 70, 400, 3];
    let samples =
        ops.iter().zip(truth).map(|(op, cycles)| ([(1000.0, op)], 500.0 * f64::from(cycles)));
    let model = nodeinfo_verify::calibrate_cycles(&Declared, samples).unwrap().model("");
    assert_eq!(ops.each_ref().map(|op| model.cycles(op).value()), truth);
}

#[test]
fn classes_that_only_come_together_are_named() {
    let pairs = |step: u32| {
        let (pairs, adds) = (f64::from(1 + step % 7), f64::from(1 + step % 5));
        (vec![(pairs, Op::Compare), (pairs, Op::Select), (adds, Op::Add)], 10.0 * pairs + adds)
    };
    let calibration =
        calibrator(&Declared, &(0..40).map(pairs).collect::<Vec<_>>()).unit(1.0).run().unwrap();
    let model = calibration.model("");
    let costs = [Op::Compare, Op::Select, Op::Add].map(|op| model.cost_in(GAS, &op).known());
    assert_eq!(costs, [None, None, Some(1)]);
    assert!(
        calibration.to_string().contains("only their sum is known: `Op::Compare`, `Op::Select`\n"),
        "{calibration}"
    );
}

#[test]
fn cover_prices_a_class_by_its_own_slow_samples() {
    // One load in five misses the cache. That is under a fiftieth of all the samples.
    let loads = benchmarks(30, Op::Load, |step| if step % 5 == 0 { 400.0 } else { 40.0 });
    let samples = [
        benchmarks(300, Op::Add, |step| 20.0 + f64::from(step % 3)),
        loads,
        benchmarks(1, Op::Rare, |_| 9000.0),
    ]
    .concat();
    let calibration = calibrator(&Declared, &samples).unit(1.0).cover(0.95).run().unwrap();
    let model = calibration.model("");
    for (op, worst) in [(Op::Add, 22), (Op::Load, 400), (Op::Rare, 9000)] {
        assert!(
            (worst..worst * 6 / 5).contains(&model.cost_in(GAS, &op).known().unwrap()),
            "{calibration}"
        );
    }
}

#[test]
fn a_bonus_can_be_fitted() {
    const SCORE: Dimension = Dimension::new("score").signed();
    #[node_info(dimensions = [SCORE], SCORE = 5)]
    enum Statement {
        Assign,
        Call,
        #[node_info(SCORE = -1)]
        Folded,
    }

    let function = |n: u32| {
        [(20 + n % 7, &Statement::Assign), (n % 5, &Statement::Call), (n % 4, &Statement::Folded)]
    };
    let measure = |n: u32| f64::from(5 * (20 + n % 7) + 5 * (n % 5) - 12 * (n % 4));
    let samples =
        (0..60).map(|n| (function(n).map(|(times, op)| (f64::from(times), op)), measure(n)));
    let calibration = Calibrator::new(SCORE).samples(&Declared, samples).run().unwrap();
    assert_eq!(
        calibration.model("").cost_in(SCORE, &Statement::Folded).known().unwrap(),
        -12,
        "{calibration}"
    );
}

#[test]
fn impossible_options_are_refused() {
    let error = |options: &dyn Fn(Calibrator) -> Calibrator| {
        options(calibrator(&Declared, &benchmarks(12, Op::Add, |_| 5.0)))
            .run()
            .unwrap_err()
            .to_string()
    };
    for bad in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert!(
            error(&|options| options.unit(bad)).contains("`unit`")
                && error(&|options| options.cover(bad)).contains("`cover`")
        );
    }
    assert!(error(&|options| options.cover(95.0)).contains("at most 1"));
    assert!(error(&|options| options.denominator(0)).contains("`denominator`"));
    assert!(error(&|options| options.unit(1e-25)).contains("use a larger unit"));
    assert!(error(&|options| options.unit(1e6)).contains("use a smaller unit"));
    assert!(Calibrator::new(GAS).run().unwrap_err().to_string().contains("at least 10 samples"));
}
