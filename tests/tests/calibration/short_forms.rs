//! `calibrate_size` and `calibrate_cycles`, on fixed samples.

use std::iter;

use fastrand::Rng;
use nodeinfo::NodeCostProviderExt;
use nodeinfo::prelude::*;
use nodeinfo::{CostModel, DefaultNodeCostProvider as Declared, graph_size};
use nodeinfo_verify::{Calibration, CalibrationError, calibrate_cycles, calibrate_size};

#[node_info(cycles = 1)]
#[derive(Clone, Copy)]
enum Op {
    #[node_info(size = 1)]
    Add,
    #[node_info(size = 2)]
    Load,
    #[node_info(size = 2)]
    Store,
    #[node_info(size = 4)]
    Mul,
    #[node_info(size = 2)]
    Div,
    #[node_info(size = SIZE_UNKNOWN)]
    Call,
    #[node_info(size = 0)]
    Move,
    #[node_info(size = 4)]
    Folded,
    #[node_info(dynamic_size = _0)]
    Switch(u32),
    #[node_info(size = SIZE_IGNORED)]
    Probe,
}

type Samples<N> = Vec<(Vec<N>, f64)>;

/// Graphs of those nodes, measured at three bytes a unit and twenty more, give or take `noise`.
fn measure<N: Clone>(count: usize, noise: f64, planted: &[(N, u32)]) -> Samples<N> {
    let mut rng = Rng::with_seed(7);
    let sample = |_| {
        let mut chosen = Vec::new();
        for pair in planted {
            chosen.extend(iter::repeat_n(pair, if rng.bool() { rng.usize(..15) } else { 0 }));
        }
        let bytes = 20.0 + 3.0 * f64::from(chosen.iter().map(|(_, size)| size).sum::<u32>());
        (
            chosen.into_iter().map(|(node, _)| node.clone()).collect(),
            bytes * (1.0 + noise * (2.0 * rng.f64() - 1.0)),
        )
    };
    (0..count).map(sample).collect()
}

fn calibrate<N: NodeInfo>(samples: &Samples<N>) -> Result<Calibration, CalibrationError> {
    calibrate_size(&Declared, samples.iter().map(|(nodes, bytes)| (nodes, *bytes)))
}

fn sizes<N: NodeInfo>(calibration: &Calibration, planted: &[(N, u32)]) -> Vec<u32> {
    let model = calibration.model("fitted");
    planted.iter().map(|(node, _)| model.estimated_code_size(node)).collect()
}

const PLANTED: [(Op, u32); 7] = [
    (Op::Add, 1),
    (Op::Load, 2),
    (Op::Store, 2),
    (Op::Mul, 4),
    (Op::Div, 12),
    (Op::Call, 7),
    (Op::Move, 1),
];
const RIGHT: [u32; 7] = [1, 2, 2, 4, 12, 7, 1];

#[test]
fn planted_costs_come_back_through_noise_and_wild_samples() {
    for (noise, wild_every) in [(0.0, usize::MAX), (0.05, usize::MAX), (0.05, 12)] {
        let mut samples = measure(300, noise, &PLANTED);
        for (index, sample) in samples.iter_mut().enumerate().step_by(wild_every).skip(1) {
            sample.1 *= if index % 24 == 0 { 50.0 } else { 0.02 };
        }
        let calibration = calibrate(&samples).unwrap();
        assert_eq!(sizes(&calibration, &PLANTED), RIGHT, "{calibration}");
        assert!((calibration.predict(100.0) - 320.0).abs() < 3.0, "{calibration}");
        // The median of uniform noise is half its width.
        assert!((calibration.fitted_error() - noise / 2.0).abs() < 0.006, "{calibration}");
        assert!(calibration.declared_error() > 0.15, "{calibration}");
        assert_eq!(calibration, calibrate(&samples).unwrap());
    }
}

#[test]
fn cycles_are_weighted_by_frequency() {
    let mut rng = Rng::with_seed(1);
    let graphs: Vec<_> = (0..100)
        .map(|_| [Op::Add, Op::Load, Op::Store, Op::Div].map(|op| (100.0 * rng.f64(), op)))
        .collect();
    let seconds =
        |graph: &[(f64, Op); 4]| 1e-9 * (graph[0].0 + graph[1].0 + graph[2].0 + 25.0 * graph[3].0);
    let samples = graphs
        .iter()
        .map(|graph| (graph.iter().map(|(frequency, op)| (*frequency, op)), seconds(graph)));
    let calibration = calibrate_cycles(&Declared, samples).unwrap();
    assert_eq!(
        calibration.model("m"),
        CostModel::new("m").with_cycles(Op::Div.node_class(), NodeCycles::exact(25))
    );
    assert!(calibration.to_string().contains("measured = 1.00e-9 * total"), "{calibration}");
}

#[test]
fn ignored_and_rare_classes_keep_their_costs_and_none_becomes_free() {
    let mut planted = PLANTED.to_vec();
    planted.extend([(Op::Folded, 0), (Op::Probe, 1)]);
    let calibration = calibrate(&measure(300, 0.0, &planted)).unwrap();
    assert_eq!(sizes(&calibration, &planted), [1, 2, 2, 4, 12, 7, 1, 1, 0], "{calibration}");
    assert_eq!(calibration.model("").size(&Op::Probe), SIZE_IGNORED);

    let mut samples = measure(200, 0.02, &PLANTED);
    for (nodes, bytes) in &mut samples[..4] {
        nodes.push(Op::Folded);
        *bytes += 300.0;
    }
    let calibration = calibrate(&samples).unwrap();
    assert_eq!(calibration.model("").size(&Op::Folded), SIZE_4);
    assert_eq!(calibration.outliers(), [0, 1, 2, 3]);
    let note = "`Op::Folded` is not fitted: it is in only 4 samples, and needs 5";
    assert!(calibration.unfitted().iter().any(|class| class.to_string() == note));
    assert!(calibration.to_string().contains(note), "{calibration}");
}

#[test]
fn a_dynamic_cost_is_rescaled_and_not_erased() {
    let mut planted = PLANTED.to_vec();
    planted.extend([(Op::Switch(2), 8), (Op::Switch(4), 11), (Op::Switch(20), 35)]);
    let calibration = calibrate(&measure(300, 0.0, &planted)).unwrap();
    assert_eq!(calibration.model("").size(&Op::Switch(1000)).value(), 1505, "{calibration}");
    let advice =
        r#".with_formula(Dimension::SIZE, Op::TYPE.variant("Switch"), "5 + 3 * declared / 2")?"#;
    assert!(calibration.to_string().contains(advice), "{calibration}");
}

#[test]
fn the_model_reproduces_the_fit_where_classes_have_children() {
    #[node_info(size = 2)]
    struct Parent;
    #[node_info(extends = Parent)]
    struct Heir;
    #[node_info(dynamic_size = _0)]
    struct Varying(u32);
    #[node_info]
    struct VaryingHeir(#[node_info(parent)] Varying);

    let planted: [(&dyn NodeInfo, u32); 8] = [
        (&Parent, 9),
        (&Heir, 2),
        (&Varying(5), 20),
        (&VaryingHeir(Varying(1)), 1),
        (&VaryingHeir(Varying(8)), 8),
        (&Op::Add, 1),
        (&Op::Mul, 4),
        (&Op::Switch(3), 6),
    ];
    let samples = measure(200, 0.0, &planted);
    let calibration = calibrate(&samples).unwrap();
    assert_eq!(sizes(&calibration, &planted), planted.map(|(_, size)| size), "{calibration}");
    let model = calibration.model("");
    for (nodes, bytes) in &samples {
        let predicted =
            calibration.predict(graph_size(&model.over(&Declared), nodes).known_part() as f64);
        assert!((predicted - bytes).abs() < 0.01, "{calibration}");
    }
    // Pasting the advice for a parent alone would move its heirs too.
    let text = calibration.to_string();
    assert!(
        text.contains("#[node_info(size = SIZE_2)]")
            && text.contains(r#"VaryingHeir::TYPE, "declared""#),
        "{text}"
    );
}

#[test]
fn the_model_is_empty_where_fitting_does_not_help() {
    for noise in [0.0, 0.03] {
        let calibration = calibrate(&measure(100, noise, &PLANTED[..4])).unwrap();
        assert_eq!(calibration.model("m"), CostModel::new("m"));
        // The median of uniform noise is half its width.
        assert!((calibration.fitted_error() - noise / 2.0).abs() < 0.005, "{calibration}");
        assert_eq!(calibration.unfitted().len(), 4);
        assert!(calibration.to_string().ends_with("no other costs predict these samples better\n"));
    }
}

#[test]
fn the_fitted_error_comes_from_unseen_samples() {
    // Eight classes could fit these twenty samples of sheer noise well, but cannot predict them.
    let ops = [Op::Add, Op::Load, Op::Store, Op::Mul, Op::Div, Op::Call, Op::Move, Op::Folded];
    let (mut stated, mut seen, mut unseen) = (0.0, 0.0, 0.0);
    for seed in 0..20 {
        let mut rng = Rng::with_seed(seed);
        let mut sample = |_| {
            (
                ops.iter().flat_map(|op| vec![*op; rng.usize(..9)]).collect(),
                100.0 * (1.0 + rng.f64()),
            )
        };
        let [samples, fresh]: [Samples<Op>; 2] =
            [20, 200].map(|count| (0..count).map(&mut sample).collect());
        let calibration = calibrate(&samples).unwrap();
        let model = calibration.model("");
        let error = |samples: &Samples<Op>| {
            let error = |(nodes, bytes): &(Vec<Op>, f64)| {
                (calibration.predict(graph_size(&model, nodes).known_part() as f64) / bytes - 1.0)
                    .abs()
            };
            let mut errors: Vec<f64> = samples.iter().map(error).collect();
            errors.sort_by(f64::total_cmp);
            f64::midpoint(errors[errors.len() / 2 - 1], errors[errors.len() / 2])
        };
        (stated, seen, unseen) =
            (stated + calibration.fitted_error(), seen + error(&samples), unseen + error(&fresh));
    }
    assert!(
        stated > 1.1 * seen && (0.85..1.15).contains(&(stated / unseen)),
        "{stated} {seen} {unseen}"
    );
}

#[test]
fn it_prints_both_errors_and_what_to_paste() {
    let text = calibrate(&measure(300, 0.0, &PLANTED)).unwrap().to_string();
    let words = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    let lines: Vec<String> = text.lines().map(words).collect();
    assert!(
        lines[0].starts_with("median error of size on 300 samples")
            && lines[1].starts_with("declared costs "),
        "{text}"
    );
    assert_eq!(
        lines[2..6],
        [
            "fitted costs 0.0%",
            "measured = 3.00 * total + 20.00",
            "",
            "most wrong declared fitted samples at write"
        ]
    );
    let holders = measure(300, 0.0, &PLANTED)
        .iter()
        .filter(|(nodes, _)| nodes.iter().any(|op| matches!(op, Op::Div)))
        .count();
    assert_eq!(
        lines[6],
        format!(
            "Op::Div 2 12 {holders} {} #[node_info(size = 12)]",
            Op::Div.node_class().location()
        )
    );
    assert!(
        lines[7].starts_with("Op::Call unknown 7 ")
            && lines[8].ends_with("#[node_info(size = SIZE_1)]"),
        "{text}"
    );
}

#[test]
fn unusable_samples_are_named() {
    let error = |samples: &Samples<Op>| calibrate(samples).unwrap_err();
    assert_eq!(
        error(&measure(9, 0.0, &PLANTED)).to_string(),
        "calibration needs at least 10 samples, and was given 9"
    );
    assert!(error(&vec![(vec![], 1.0); 10]).to_string().starts_with("every sample is empty"));
    for measured in [0.0, -1.0, f64::NAN, f64::INFINITY, 1e-300] {
        let mut samples = measure(20, 0.0, &PLANTED);
        samples[13].1 = measured;
        assert_eq!(error(&samples).sample(), Some(13));
        let cause = if measured > 0.0 && measured.is_finite() {
            "too large or small"
        } else {
            "positive and finite"
        };
        assert!(
            error(&samples).to_string().starts_with("sample 13 ")
                && error(&samples).to_string().contains(cause)
        );
    }
    for frequency in [-1.0, f64::NAN, f64::INFINITY, f64::MAX] {
        let samples =
            (0..20).map(|index| ([(if index == 4 { frequency } else { 1.0 }, &Op::Add)], 1.0));
        assert_eq!(calibrate_cycles(&Declared, samples).unwrap_err().sample(), Some(4));
    }
}

#[test]
fn degenerate_samples_give_finite_results() {
    let sized = |index: u32, op| vec![op; 1 + index as usize];
    let sets: [Samples<Op>; 5] = [
        vec![(vec![Op::Add, Op::Div], 30.0); 10],
        (0..20).map(|index| (sized(index, Op::Call), f64::from(8 + 8 * index))).collect(),
        (0..20).map(|index| (sized(index, Op::Add), f64::from(100 - index))).collect(),
        (0..20).map(|index| (if index == 3 { vec![Op::Add] } else { vec![] }, 5.0)).collect(),
        (0..20)
            .map(|index| {
                (sized(index, Op::Switch(u32::MAX)), if index % 2 == 0 { 1e-30 } else { 1e30 })
            })
            .collect(),
    ];
    for (index, samples) in sets.iter().enumerate() {
        let calibration = calibrate(samples).unwrap();
        let numbers = [
            calibration.declared_error(),
            calibration.fitted_error(),
            calibration.predict(0.0),
            calibration.predict(9.0),
        ];
        assert!(numbers.iter().all(|number| number.is_finite() && *number >= 0.0), "{calibration}");
        assert!(index > 1 || calibration.fitted_error() < 1e-6, "{calibration}");
    }
}

#[test]
fn no_samples_however_strange_give_a_nan() {
    let ops = [Op::Add, Op::Div, Op::Call, Op::Move, Op::Switch(u32::MAX), Op::Probe];
    for seed in 0..150 {
        let mut rng = Rng::with_seed(seed);
        let (span, first) = (rng.i32(0..29), rng.usize(..ops.len()));
        let mut number = || 10_f64.powi(rng.i32(-span..=span)) * f64::from(rng.u8(..3));
        let samples: Vec<(Vec<_>, f64)> = (0..12)
            .map(|_| (ops[first..].iter().map(|op| (number(), op)).collect(), number().max(1e-29)))
            .collect();
        let calibration = calibrate_cycles(&SizesAsCycles, samples).unwrap();
        let numbers =
            [calibration.declared_error(), calibration.fitted_error(), calibration.predict(7.0)];
        assert!(numbers.iter().all(|number| number.is_finite()), "seed {seed}: {calibration}");
    }
}

struct SizesAsCycles;

impl NodeCostProvider<Op> for SizesAsCycles {
    fn cycles(&self, op: &Op) -> NodeCycles {
        op.estimated_size().known().map_or(CYCLES_UNKNOWN, NodeCycles::exact)
    }
}

#[test]
fn a_class_that_really_is_free_stays_free() {
    let mut planted = PLANTED;
    planted[6] = (Op::Move, 0);
    assert_eq!(
        sizes(&calibrate(&measure(300, 0.02, &planted)).unwrap(), &planted)[4..],
        [12, 7, 0]
    );
}

#[test]
fn flat_guesses_are_given_a_unit_in_which_the_cheapest_class_fits() {
    seq_macro::seq!(N in 0..70 {
        #[node_info(cycles = 1, size = 1)]
        #[derive(Clone, Copy)]
        enum Flat {
            #(V~N,)*
        }

        let ops = [#(Flat::V~N,)*];
    });
    let mut rng = fastrand::Rng::with_seed(1);
    let sample = |_| {
        let nodes: Vec<Flat> = (0..100).map(|_| ops[rng.usize(..70)]).collect();
        let size: usize = nodes.iter().map(|op| 1 + *op as usize % 7).sum();
        (nodes, size as f64 * (1.0 + rng.f64() / 100.0))
    };
    let samples: Vec<_> = (0..400).map(sample).collect();
    let calibration = calibrate_size(&Declared, samples.iter().map(|(ops, size)| (ops, *size)));
    let model = calibration.unwrap().model("fitted");
    let sizes: Vec<u32> = ops.iter().map(|op| model.size(op).value()).collect();
    assert_eq!(sizes, (0..70).map(|class| 1 + class % 7).collect::<Vec<_>>());
}
