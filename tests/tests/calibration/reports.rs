//! What a calibration says of itself, beside what it returns.

use fastrand::Rng;
use nodeinfo::prelude::*;
use nodeinfo::{CostModel, CostSheet, DefaultNodeCostProvider as Declared, Dimension, Usage};
use nodeinfo_verify::{Calibration, Calibrator, calibrate_size};

const GAS: Dimension = Dimension::new("gas");

#[node_info(dimensions = [GAS], GAS = 1)]
#[derive(Clone, Copy)]
enum Op {
    Add,
    Div,
    #[node_info(GAS = 0)]
    Nop,
    #[node_info(GAS = IGNORED)]
    Trace,
    #[node_info(GAS = 1 + words)]
    Hash {
        words: u32,
    },
}

/// Five benchmarks of each instruction, which takes that long.
fn timed(provider: &impl NodeCostProvider<Op>, times: &[(Op, f64)]) -> Calibrator {
    let samples = times
        .iter()
        .flat_map(|(op, time)| [1.0, 2.0, 4.0, 8.0, 16.0].map(|runs| ([(runs, op)], runs * time)));
    Calibrator::new(GAS).samples(provider, samples)
}

fn hashes(time: impl Fn(f64) -> f64) -> Vec<(Op, f64)> {
    [1, 10, 100].map(|words| (Op::Hash { words }, time(words.into()))).into()
}

#[test]
fn the_worst_class_is_named_with_its_miss_and_its_range() {
    let times =
        [vec![(Op::Add, 20.0), (Op::Div, 90.0)], hashes(|words| 100.0 + words * words)].concat();
    let calibration = timed(&Declared, &times).unit(1.0).run().unwrap();
    let ratio = |(op, time): &(Op, f64)| {
        calibration.predict(16.0 * calibration.model("").cost_in(GAS, op).known().unwrap() as f64)
            / 16.0
            / time
    };
    let over = 100.0 * (times.iter().map(ratio).fold(1.0, f64::max) - 1.0);
    let text = calibration.to_string();
    let worst = text.lines().nth(3).unwrap();
    assert!(
        over > 10.0
            && worst.contains("`Op::Hash` is from")
            && worst.contains(&format!("to {over:.1}% over")),
        "{text}"
    );
    assert!(worst.ends_with("on its 15 samples, with `words` from 1 to 100"), "{text}");
}

#[test]
fn with_a_unit_the_declared_error_is_in_that_unit() {
    let calibration =
        timed(&Declared, &hashes(|words| 1000.0 * (1.0 + words))).unit(1.0).run().unwrap();
    assert!(
        (calibration.declared_error() - 0.999).abs() < 1e-6 && calibration.fitted_error() < 1e-3,
        "{calibration}"
    );
}

#[test]
fn with_a_unit_each_unsampled_class_is_named() {
    #[node_info(dimensions = [GAS], GAS = 1)]
    struct Log;
    #[node_info(transparent)]
    enum Outer {
        Core(Op),
        Log(Log),
    }
    let ops = [Outer::Core(Op::Add), Outer::Core(Op::Div)];
    let calibrator = Calibrator::new(GAS)
        .samples(&Declared, (0..10).map(|index| ([(1.0, &ops[index % 2])], 7.0)));
    let calibration = calibrator.clone().unit(1.0).run().unwrap();
    let names: Vec<_> =
        calibration.unfitted().iter().map(|unfitted| unfitted.class().name()).collect();
    assert_eq!(
        names,
        ["Log", "Op::Hash", "Op::Nop", "Op::Trace"],
        "{}",
        Outer::Log(Log).node_class()
    );
    assert!(calibration.to_string().contains("`Log` is not fitted: it is in no sample"));
    assert_eq!(calibrator.run().unwrap().unfitted().len(), 2);
}

#[test]
fn samples_of_an_ignored_class_move_no_other_price() {
    let times = [(Op::Add, 2.0), (Op::Div, 9.0), (Op::Trace, 50.0)];
    for options in [
        |calibrator: Calibrator| calibrator,
        |calibrator: Calibrator| calibrator.unit(0.5),
        |calibrator: Calibrator| calibrator.unit(0.5).cover(0.9),
    ] {
        let [without, with] =
            [2, 3].map(|count| options(timed(&Declared, &times[..count])).run().unwrap());
        assert_eq!(with.model(""), without.model(""), "{with}");
    }
}

#[test]
fn with_a_unit_the_charges_themselves_cover_the_samples() {
    for overhead in [0.0, 30.0] {
        let (ops, mut rng) =
            ([(Op::Add, 100.0), (Op::Div, 110.0), (Op::Nop, 3.0)], Rng::with_seed(1));
        let sample = |index: usize| {
            let (runs, (op, time)) = (f64::from(rng.u8(1..4)), &ops[index % 3]);
            ([(runs, op)], (overhead + runs * time) * (1.0 + rng.f64() / 20.0))
        };
        let samples: Vec<_> = (0..300).map(sample).collect();
        let calibration = Calibrator::new(GAS)
            .samples(&Declared, samples.clone())
            .unit(1.0)
            .cover(0.99)
            .run()
            .unwrap();
        let model = calibration.model("");
        let covered = samples
            .iter()
            .filter(|([(runs, op)], time)| {
                runs * model.cost_in(GAS, *op).known().unwrap() as f64 >= *time
            })
            .count();
        assert!(
            covered >= 297 && calibration.to_string().contains(&format!("for {covered} of")),
            "{calibration}"
        );
    }
}

#[test]
fn cover_prices_a_class_that_is_declared_free_and_says_what_it_misses() {
    let times = [(Op::Add, 10.0), (Op::Div, 10.0), (Op::Nop, 3.0), (Op::Trace, 50.0)];
    let calibration = timed(&Declared, &times).cover(0.99).run().unwrap();
    assert!(calibration.model("").cost_in(GAS, &Op::Nop).known().unwrap() > 0, "{calibration}");
    assert!(calibration.to_string().contains("5 samples have only ignored"), "{calibration}");
}

/// Each has its instructions, with how often they ran, and its time.
type Samples = Vec<(Vec<(f64, Op)>, f64)>;

/// Single runs of `Hash` at those sizes, each after so many of `Add`, which take 100.
fn sized(sizes: &[u32], adds: f64, time: impl Fn(f64) -> f64) -> Samples {
    let sample = |&words: &u32| {
        (vec![(adds, Op::Add), (1.0, Op::Hash { words })], 100.0 * adds + time(words.into()))
    };
    sizes.iter().map(sample).collect()
}

fn repeated(op: Op, time: f64, count: u32) -> Samples {
    (1..=count).map(f64::from).map(|runs| (vec![(runs, op)], runs * time)).collect()
}

fn in_unit(samples: &[Samples]) -> Calibrator {
    let samples = samples.iter().flatten();
    let samples = samples.map(|(ops, time)| (ops.iter().map(|(runs, op)| (*runs, op)), *time));
    Calibrator::new(GAS).samples(&Declared, samples).unit(1.0)
}

fn price(calibration: &Calibration, variant: &str) -> String {
    calibration.model("").formula_in(GAS, Op::TYPE.variant(variant)).to_string()
}

#[test]
fn a_class_is_judged_where_it_takes_most_of_the_time_whatever_sets_it_up() {
    let sizes: Vec<u32> = (0..48).map(|index| 1 << (index / 3)).collect();
    for adds in [1.0, 4.0] {
        let hashes = sized(&sizes, adds, |words| 1000.0 + words + words * words / 1000.0);
        let text = in_unit(&[repeated(Op::Add, 100.0, 10), hashes]).run().unwrap().to_string();
        let worst = text.lines().nth(3).unwrap();
        assert!(worst.contains("`Op::Hash` is from 9") && worst.contains("% under to"), "{text}");
    }
}

#[test]
fn benchmarks_in_the_order_of_their_sizes_do_not_inflate_the_margin() {
    let ascending: Vec<u32> = (0..80).map(|index| 1 << (index / 5)).collect();
    for sizes in [ascending.clone(), ascending.into_iter().rev().collect()] {
        let hashes = sized(&sizes, 0.0, |words| 100.0 + words * words.log2());
        let calibration =
            in_unit(&[repeated(Op::Add, 100.0, 80), hashes]).cover(0.99).run().unwrap();
        assert_eq!(price(&calibration, "Add"), "101", "{calibration}");
    }
}

#[test]
fn a_margin_that_one_sample_asks_for_is_named_with_the_classes_that_pay_it() {
    let mut divisions = repeated(Op::Div, 500.0, 60);
    divisions[10].1 *= 10.0;
    let samples = [repeated(Op::Trace, 1.0, 3), repeated(Op::Add, 100.0, 60), divisions];
    let text = in_unit(&samples).cover(0.99).run().unwrap().to_string();
    assert!(text.contains("by 10.00, since sample 73 "), "{text}");
    assert!(text.contains("note: `Op::Add` is 90"), "{text}");
}

#[test]
fn an_empty_sample_is_an_outlier_and_raises_no_price() {
    let samples = [repeated(Op::Add, 100.0, 120), vec![(vec![], 25.0)]];
    let calibration = in_unit(&samples).cover(0.999).run().unwrap();
    assert_eq!((price(&calibration, "Add").as_str(), calibration.outliers()), ("101", &[120][..]));
    let few = in_unit(&[repeated(Op::Add, 100.0, 10), vec![(vec![], 25.0); 2]]).cover(0.99);
    assert!(few.run().unwrap().to_string().contains("only 10 of 12 samples are covered"));
}

#[test]
fn exact_whole_numbers_get_no_margin() {
    let sizes: Vec<u32> = (0..12).map(|power| 1 << power).collect();
    let calibrator = in_unit(&[sized(&sizes, 0.0, |words| 16.0 + words)]).cover(0.9).denominator(1);
    assert_eq!(price(&calibrator.run().unwrap(), "Hash"), "16 + words");
}

#[test]
fn benchmarks_of_an_ignored_class_change_nothing_but_positions() {
    let mut rng = Rng::with_seed(1);
    let mut noisy = [repeated(Op::Add, 1000.0, 30), repeated(Op::Div, 5000.0, 30)].concat();
    for (_, time) in &mut noisy {
        *time *= 0.9 + 0.2 * rng.f64();
    }
    noisy[7].1 /= 100.0;
    let [without, with] = [0, 30].map(|count| {
        in_unit(&[repeated(Op::Trace, 3.0, count), noisy.clone()]).cover(0.9).run().unwrap()
    });
    assert_eq!((without.model(""), without.fitted_error()), (with.model(""), with.fitted_error()));
    assert_eq!([without.outliers(), with.outliers()], [[7], [37]]);
}

#[test]
fn costs_that_are_all_declared_free_are_fitted_in_a_unit_of_their_own() {
    let free = ["Add", "Div"].map(|name| Op::TYPE.variant(name));
    let free = free.into_iter().fold(CostModel::new(""), |model, class| model.with(GAS, class, 0));
    let times = [(Op::Add, 10.0), (Op::Div, 50.0), (Op::Nop, 900.0)];
    let samples = times.iter().flat_map(|(op, time)| {
        (1..=6).map(|size| 100.0 * f64::from(size)).map(move |runs| ([(runs, op)], runs * time))
    });
    let calibration = Calibrator::new(GAS).samples(&free, samples).run().unwrap();
    assert!(calibration.fitted_error() < 0.1, "{calibration}");
}

#[test]
fn the_fit_of_a_model_gives_the_same_prices_however_it_is_laid_over_it() {
    let times = [vec![(Op::Add, 20.0)], hashes(|words| 30.0 + 30.0 * words)].concat();
    let open = |text| CostModel::new("").with_formula(GAS, Op::TYPE.variant("Hash"), text).unwrap();
    let closed = CostSheet::freeze(&open("7 * declared"), [Op::TYPE], [GAS]).unwrap();
    for model in [
        open("10 * declared"),
        open("5 + declared / 2"),
        closed.to_model([Op::TYPE], [GAS]).unwrap(),
    ] {
        let usages: Vec<_> = (0..20)
            .map(|index| {
                let ((op, time), mut usage) = (&times[index % 4], Usage::new());
                usage.record(op);
                (usage, *time)
            })
            .collect();
        let from_usages =
            Calibrator::new(GAS).usages(&model, usages.iter().map(|(usage, time)| (usage, *time)));
        for calibrator in [timed(&model, &times), from_usages] {
            let fit = calibrator.unit(1.0).run().unwrap().model("");
            let applied = CostSheet::of(&fit, [Op::TYPE])
                .based_on(model.name())
                .apply(model.clone(), [Op::TYPE], [GAS])
                .unwrap();
            let hash = Op::Hash { words: 1000 };
            assert_eq!(
                [fit.over(&model).cost_in(GAS, &hash), applied.cost_in(GAS, &hash)],
                [30_030.into(); 2]
            );
        }
    }
}

#[test]
fn a_source_with_an_instruction_of_its_own_stays_in_one_fold() {
    seq_macro::seq!(N in 0..10 {
        #[node_info(size = 4)]
        #[derive(Clone, Copy)]
        enum Inst { #(V~N,)* }
        let all = [#(Inst::V~N,)*];
    });
    let mut rng = Rng::with_seed(1);
    let function = |index: usize| {
        let mut ops: Vec<Inst> = (0..rng.usize(20..30)).map(|_| all[rng.usize(..5)]).collect();
        ops.extend([all[5 + index / 30]; 8]);
        let bytes = ops.len() as f64 * [0.7, 1.3, 1.0, 0.8, 1.5][index / 30];
        (ops, bytes)
    };
    let samples: Vec<_> = (0..150).map(function).collect();
    let calibration =
        calibrate_size(&Declared, samples.iter().map(|(ops, bytes)| (ops, *bytes))).unwrap();
    // Each source is biased by a fifth or more, which no fit that has not seen it can know.
    assert!(calibration.fitted_error() > 0.15, "{calibration}");
    assert!(calibration.fitted_error() <= calibration.declared_error() + 0.0005, "{calibration}");
}
