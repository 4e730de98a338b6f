//! Which samples are left out together.

use super::samples::Samples;

pub(super) const FOLDS: usize = 5;

/// A sample of no more classes is taken for a benchmark, with an instruction or two to set it up.
const MOST_IN_A_BENCHMARK: usize = 3;

/// Each sample's fold.
///
/// Folds are runs of neighbours, since those tend to come from one source and a shuffle would
/// flatter the fit. But benchmarks are grouped by class, and not by source. Where a run has most of
/// a class's benchmarks, those are dealt out over all the folds, or no fit would ever see that class.
/// So are benchmarks in the order of their sizes, or a fit would be judged far outside its range.
pub(super) fn of(samples: &Samples) -> Vec<usize> {
    let count = samples.all.len();
    let mut folds: Vec<usize> = (0..count).map(|index| index * FOLDS / count).collect();
    let mut benchmarks = vec![Vec::new(); samples.classes.len()];
    for (index, sample) in samples.all.iter().enumerate() {
        let is_small = sample.classes().count() <= MOST_IN_A_BENCHMARK;
        for class in
            sample.classes().filter(|class| is_small || sample.benchmark_of == Some(*class))
        {
            benchmarks[class].push(index);
        }
    }
    let mut next = 0;
    let classes = benchmarks.iter().zip(&samples.classes).enumerate();
    for (index, (own, class)) in classes.filter(|(_, (_, it))| it.left_alone.is_none()) {
        let most =
            if class.benchmarks > 0 { 0.5 * own.len() as f64 } else { 0.9 * class.holders as f64 };
        let in_fold = |fold| own.iter().filter(|index| folds[**index] == fold).count();
        if (0..FOLDS).any(|fold| in_fold(fold) as f64 > most) || is_by_size(samples, index, own) {
            for &index in own {
                (folds[index], next) = (next % FOLDS, next + 1);
            }
        }
    }
    folds
}

/// Whether one of the class's quantities only grows, or only shrinks, along those samples.
fn is_by_size(samples: &Samples, class: usize, own: &[usize]) -> bool {
    let groups =
        own.iter().filter_map(|it| samples.all[*it].groups.iter().find(|it| it.class == class));
    (0..samples.classes[class].quantities.len()).any(|term| {
        let sizes = groups.clone().map(|group| group.counts[term]);
        sizes.clone().is_sorted() != sizes.rev().is_sorted()
    })
}
