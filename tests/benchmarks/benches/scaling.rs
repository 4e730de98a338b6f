//! What does more than a pass over its input, at sizes ten times apart.

use std::collections::BTreeMap;

use divan::Bencher;
use nodeinfo::prelude::*;
use nodeinfo::{CostModel, CostSheet, DefaultNodeCostProvider as Declared, Dimension, NodeClass};
use nodeinfo_verify::{Calibrator, Sweep};

seq_macro::seq!(N in 0..1000 {
    #[node_info(inputs = usize, cycles = 1, size = 1)]
    enum Op {
        #(V~N(usize, usize),)*
    }

    const VARIANTS: [fn(usize, usize) -> Op; 1000] = [#(Op::V~N,)*];
});

const CLASSES: [usize; 2] = [100, 1000];
const NODES: [usize; 3] = [1000, 10_000, 100_000];

fn classes(count: usize) -> Vec<&'static NodeClass> {
    Op::TYPE.variants().take(count).collect()
}

fn model(classes: &[&'static NodeClass]) -> CostModel {
    classes.iter().fold(CostModel::new("target"), |model, class| model.with_size(class, SIZE_2))
}

/// Nodes in a shuffled order, with a class for each hundred of them.
fn graph(count: usize) -> Vec<(usize, Op)> {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut node =
        |id| (id, VARIANTS[rng.usize(..count / 100)](rng.usize(..count), rng.usize(..count)));
    let mut graph: Vec<_> = (0..count).map(&mut node).collect();
    rng.shuffle(&mut graph);
    graph
}

#[divan::bench(args = CLASSES)]
fn build_model(bencher: Bencher, count: usize) {
    let classes = classes(count);
    bencher.bench_local(|| model(&classes));
}

#[divan::bench(args = CLASSES)]
fn sweep(bencher: Bencher, count: usize) {
    let classes = classes(count);
    let model = model(&classes);
    bencher.bench_local(|| Sweep::of(classes.iter().copied()).model(&model).run());
}

#[divan::bench(args = NODES, sample_count = 20)]
fn verify_edges(bencher: Bencher, count: usize) {
    let graph = graph(count);
    bencher.bench_local(|| nodeinfo::verify_edges(graph.iter().map(|(id, op)| (*id, op))).unwrap());
}

/// The least that `verify_edges` must do: sort the ids, and search them for each edge. How this
/// grows is what the sort and the cache account for.
#[divan::bench(args = NODES, sample_count = 20)]
fn verify_edges_by_hand(bencher: Bencher, count: usize) {
    let graph = graph(count);
    bencher.bench_local(|| {
        let mut ids: Vec<_> = graph.iter().map(|(id, op)| (*id, op)).collect();
        ids.sort_unstable_by_key(|(id, _)| *id);
        for (_, op) in &graph {
            op.for_each_input(|to, _| {
                let found = ids.binary_search_by_key(to, |(id, _)| *id).unwrap();
                divan::black_box(ids[found].1.node_class());
            });
        }
    });
}

#[divan::bench(args = NODES, sample_count = 20)]
fn breakdown(bencher: Bencher, count: usize) {
    let graph = graph(count);
    bencher.bench_local(|| {
        nodeinfo::breakdown(&Declared, graph.iter().map(|(_, op)| (1.0, op))).to_string()
    });
}

#[divan::bench(args = NODES, sample_count = 10)]
fn to_dot(bencher: Bencher, count: usize) {
    let graph = graph(count);
    bencher.bench_local(|| {
        nodeinfo::to_dot(&Declared, graph.iter().map(|(id, op)| (*id, op))).to_string()
    });
}

#[node_info(cycles = 1, size = 1)]
enum Nested {
    #[node_info(dynamic_cycles = *_0)]
    Leaf(u32),
    Boxed(#[node_info(transparent)] Box<Nested>),
}

#[divan::bench(args = [100, 1000, 10_000])]
fn dynamic_cost_in_boxes(bencher: Bencher, depth: usize) {
    let node = (0..depth).fold(Nested::Leaf(7), |node, _| Nested::Boxed(Box::new(node)));
    bencher.bench_local(|| divan::black_box(&node).estimated_cycles());
}

/// Sheets need a class for each entry, and ten thousand would be slow to build. So these price a
/// tenth as many classes in each of ten dimensions.
const DIMENSIONS: [Dimension; 10] = seq_macro::seq!(N in 0..10 {
    [#(Dimension::new(concat!("gas", N)),)*]
});

/// The text is JSON, whose parser builds no tree, so that the time is that of the sheet.
fn load_sheet(bencher: Bencher, entries: usize, stem: &str, is_sound: bool) {
    let count = entries / DIMENSIONS.len();
    let rows: BTreeMap<_, _> = (0..count).map(|n| (format!("Op::{stem}{n}"), n)).collect();
    let costs = BTreeMap::from(DIMENSIONS.map(|dimension| (dimension.name(), &rows)));
    let text = serde_json::json!({ "format": 3, "name": "v2", "costs": costs }).to_string();
    let classes = classes(count);
    bencher.bench_local(|| {
        let sheet: CostSheet = serde_json::from_str(&text).unwrap();
        assert_eq!(sheet.to_model(classes.iter().copied(), DIMENSIONS).is_ok(), is_sound);
    });
}

#[divan::bench(args = [1000, 10_000], sample_count = 30)]
fn sound_sheet(bencher: Bencher, entries: usize) {
    load_sheet(bencher, entries, "V", true);
}

#[divan::bench(args = [1000, 10_000], sample_count = 30)]
fn misspelt_sheet(bencher: Bencher, entries: usize) {
    load_sheet(bencher, entries, "W", false);
}

fn priced_in_each_dimension(classes: &[&'static NodeClass]) -> CostModel {
    let entries = DIMENSIONS.iter().flat_map(|gas| classes.iter().map(move |class| (*gas, *class)));
    entries.fold(CostModel::new(""), |model, (gas, class)| model.with(gas, class, 3))
}

#[divan::bench(args = [1000, 10_000], sample_count = 30)]
fn freeze(bencher: Bencher, entries: usize) {
    let classes = classes(entries / DIMENSIONS.len());
    let model = priced_in_each_dimension(&classes);
    bencher.bench_local(|| CostSheet::freeze(&model, classes.clone(), DIMENSIONS).unwrap());
}

#[divan::bench(args = [1000, 10_000], sample_count = 30)]
fn closed_sheet(bencher: Bencher, entries: usize) {
    let classes = classes(entries / DIMENSIONS.len());
    let frozen =
        CostSheet::freeze(&priced_in_each_dimension(&classes), classes.clone(), DIMENSIONS);
    let text = serde_json::to_string(&frozen.unwrap()).unwrap();
    bencher.bench_local(|| {
        serde_json::from_str::<CostSheet>(&text)
            .unwrap()
            .to_model(classes.clone(), DIMENSIONS)
            .unwrap()
    });
}

/// Samples of 500 nodes each, over 200 classes whose true sizes run from 1 to 7.
#[divan::bench(args = [1000, 10_000], sample_count = 1)]
fn calibrate(bencher: Bencher, count: usize) {
    calibrate_functions(bencher, count, 500, 200);
}

fn calibrate_functions(bencher: Bencher, count: usize, nodes: usize, classes: usize) {
    let mut rng = fastrand::Rng::with_seed(1);
    let sample = |_| {
        let classes: Vec<usize> = (0..nodes).map(|_| rng.usize(..classes)).collect();
        let size = classes.iter().map(|class| 1 + class % 7).sum::<usize>() as f64
            * (1.0 + rng.f64() / 50.0);
        (classes.into_iter().map(|class| VARIANTS[class](0, 0)).collect(), size)
    };
    let samples: Vec<(Vec<Op>, f64)> = (0..count).map(sample).collect();
    bencher.bench_local(|| {
        nodeinfo_verify::calibrate_size(&Declared, samples.iter().map(|(ops, size)| (ops, *size)))
            .unwrap()
    });
}

seq_macro::seq!(N in 0..1000 {
    #[node_info(size = 1)]
    enum More {
        #(V~N,)*
    }

    static MORE: [More; 1000] = [#(More::V~N,)*];
});

/// Ten benchmarks for each class, half of which are from each enum.
fn calibrate_benchmarks(bencher: Bencher, classes: usize, options: fn(Calibrator) -> Calibrator) {
    let mut rng = fastrand::Rng::with_seed(1);
    let first: Vec<Op> = VARIANTS[..classes / 2].iter().map(|variant| variant(0, 0)).collect();
    let nodes = first
        .iter()
        .map(|op| op as &dyn NodeInfo)
        .chain(MORE[..classes / 2].iter().map(|op| op as _));
    let mut samples = Vec::new();
    for (node, size) in nodes.zip((1..=7).cycle()) {
        let mut sample = |runs: u32| {
            ([(f64::from(runs), node)], f64::from(runs * size) * (1.0 + rng.f64() / 50.0))
        };
        samples.extend((1..=10).map(|step| sample(100 * step)));
    }
    bencher.bench_local(|| {
        options(Calibrator::new(Dimension::SIZE).samples(&Declared, samples.iter().copied()))
            .run()
            .unwrap()
    });
}

#[divan::bench(args = [200, 2000], sample_count = 5)]
fn calibrate_single_classes(bencher: Bencher, classes: usize) {
    calibrate_benchmarks(bencher, classes, |calibrator| calibrator);
}

#[divan::bench(args = [200, 2000], sample_count = 5)]
fn calibrate_single_classes_in_a_unit(bencher: Bencher, classes: usize) {
    calibrate_benchmarks(bencher, classes, |calibrator| calibrator.unit(0.01));
}

#[divan::bench(args = [200, 2000], sample_count = 5)]
fn calibrate_single_classes_to_cover(bencher: Bencher, classes: usize) {
    calibrate_benchmarks(bencher, classes, |calibrator| calibrator.unit(0.01).cover(0.99));
}

/// Three usages for each class, which are made one at a time.
fn calibrate_usages(classes: usize) -> nodeinfo_verify::Calibration {
    let run = |(op, runs): (&More, u32)| {
        let mut usage = nodeinfo::Usage::<More>::new();
        (0..runs).for_each(|_| usage.record(op));
        (usage, f64::from(runs) * 5.0)
    };
    let samples = MORE[..classes].iter().flat_map(|op| [1, 2, 4].map(|runs| (op, runs))).map(run);
    Calibrator::new(Dimension::SIZE).usages(&CostModel::new(""), samples).unit(1.0).run().unwrap()
}

/// Five functions for each class, of 100 nodes each.
#[divan::bench(args = [200, 400, 800], sample_count = 1)]
fn calibrate_whole_functions(bencher: Bencher, classes: usize) {
    calibrate_functions(bencher, 5 * classes, 100, classes);
}

fn main() {
    divan::main();
    for classes in CLASSES {
        let most = allocation_counter::measure(|| drop(calibrate_usages(classes))).bytes_max;
        println!("a fit to usages of {classes} classes holds at most {most} bytes");
    }
}
