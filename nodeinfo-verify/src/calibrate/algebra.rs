//! The little arithmetic that a fit needs. A crate for it would take longer to build than all the
//! rest, and would not skip the zeros of which one benchmark for each opcode is full.

/// The value at that share of the way through the sorted values, rounded up to one of them.
pub(super) fn quantile(values: impl IntoIterator<Item = f64>, share: f64) -> Option<f64> {
    let mut values: Vec<f64> = values.into_iter().collect();
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it is an index")]
    let index = ((share * values.len() as f64).ceil() as usize).clamp(1, values.len().max(1)) - 1;
    (!values.is_empty()).then(|| *values.select_nth_unstable_by(index, f64::total_cmp).1)
}

pub(super) fn median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.into_iter().collect();
    let last = values.len().checked_sub(1)?;
    let mut nth = |index| *values.select_nth_unstable_by(index, f64::total_cmp).1;
    Some(f64::midpoint(nth(last / 2), nth(last.div_ceil(2))))
}

/// A sum of terms `weight × v × vᵀ`.
pub(super) struct OuterProducts {
    sum: Symmetric,
    /// Terms whose `v` is mostly nonzero. A pass over the matrix costs more than the arithmetic, so
    /// one pass adds several.
    waiting: Vec<(f64, Vec<f64>)>,
}

impl OuterProducts {
    const BATCH: usize = 4;

    pub(super) fn new(size: usize) -> Self {
        Self { sum: Symmetric { rows: vec![vec![0.0; size]; size] }, waiting: Vec::new() }
    }

    /// `entries` are the nonzero ones of `v`, in order.
    pub(super) fn add(&mut self, weight: f64, entries: &[(usize, f64)]) {
        let size = self.sum.rows.len();
        if 4 * entries.len() < size {
            for (start, &(i, value)) in entries.iter().enumerate() {
                let row = &mut self.sum.rows[i];
                entries[start..].iter().for_each(|&(j, other)| row[j] += weight * value * other);
            }
            return;
        }
        let mut dense = vec![0.0; size];
        for &(i, value) in entries {
            dense[i] = value;
        }
        self.waiting.push((weight, dense));
        if let Some(batch) = self.waiting.first_chunk::<{ Self::BATCH }>() {
            for (i, row) in self.sum.rows.iter_mut().enumerate() {
                let terms = batch.each_ref().map(|(weight, v)| (weight * v[i], &v[i..size]));
                for (j, sum) in row[i..size].iter_mut().enumerate() {
                    *sum += terms.iter().map(|(factor, v)| factor * v[j]).sum::<f64>();
                }
            }
            self.waiting.clear();
        }
    }

    pub(super) fn sum(mut self) -> Symmetric {
        for (weight, v) in self.waiting {
            for (i, row) in self.sum.rows.iter_mut().enumerate() {
                add_scaled(&mut row[i..], weight * v[i], &v[i..]);
            }
        }
        self.sum
    }
}

/// The upper triangle of a symmetric matrix, as whole rows.
#[derive(Clone)]
pub(super) struct Symmetric {
    pub(super) rows: Vec<Vec<f64>>,
}

impl Symmetric {
    /// The same matrix, with row and column `order[i]` in place `i`.
    pub(super) fn permuted(&self, order: &[usize]) -> Self {
        let row = |&i: &usize| order.iter().map(|&j| self.rows[i.min(j)][i.max(j)]).collect();
        Self { rows: order.iter().map(row).collect() }
    }

    /// Factors the matrix as `Uᵀ × D × U`, by Cholesky's method. A variable of whose own diagonal
    /// less than `tolerance` is left depends on those before it, and gets a pivot of 0.
    pub(super) fn factor(mut self, tolerance: f64) -> Factored {
        let diagonal: Vec<f64> = self.rows.iter().enumerate().map(|(i, row)| row[i]).collect();
        let mut pivots = Vec::new();
        for (i, own) in diagonal.into_iter().enumerate() {
            let (done, later) = self.rows.split_at_mut(i + 1);
            let row = &mut done[i];
            let pivot = Some(row[i]).filter(|pivot| *pivot > tolerance * own && pivot.is_normal());
            for (j, other) in (i + 1..).zip(later) {
                let factor = pivot.map_or(0.0, |pivot| row[j] / pivot);
                add_scaled(&mut other[j..], -factor, &row[j..]);
                row[j] = factor;
            }
            pivots.push(pivot.unwrap_or(0.0));
        }
        Factored { upper: self.rows, pivots }
    }
}

fn add_scaled(target: &mut [f64], factor: f64, source: &[f64]) {
    if factor != 0.0 {
        target.iter_mut().zip(source).for_each(|(sum, value)| *sum += factor * value);
    }
}

/// `Uᵀ × D × U`, where `U` has ones on its diagonal.
pub(super) struct Factored {
    upper: Vec<Vec<f64>>,
    pub(super) pivots: Vec<f64>,
}

impl Factored {
    /// The `x` for which the matrix times `x` is `right`. A dependent variable is left at 0.
    pub(super) fn solve(&self, mut right: Vec<f64>) -> Vec<f64> {
        self.forward(&mut right, 0);
        self.backward(|i, implied| {
            implied + if self.pivots[i] > 0.0 { right[i] / self.pivots[i] } else { 0.0 }
        })
    }

    /// The diagonal of the inverse: each variable's variance, if the matrix is a curvature. The
    /// last variable is taken as known.
    pub(super) fn variances(&self) -> Vec<f64> {
        let variance = |i: usize| {
            let mut column = vec![0.0; self.pivots.len()];
            column[i] = 1.0;
            self.forward(&mut column, i);
            let terms = column
                .iter()
                .zip(&self.pivots[..self.pivots.len() - 1])
                .filter(|(_, pivot)| **pivot > 0.0);
            terms.map(|(value, pivot)| value * value / pivot).sum()
        };
        (0..self.pivots.len()).map(variance).collect()
    }

    /// Picks each variable from the last to the first. `choose` gets its index, and the value that
    /// makes up best for those already picked.
    pub(super) fn backward(&self, mut choose: impl FnMut(usize, f64) -> f64) -> Vec<f64> {
        let mut chosen = vec![0.0; self.pivots.len()];
        for (i, row) in self.upper.iter().enumerate().rev() {
            let pull: f64 = row[i + 1..].iter().zip(&chosen[i + 1..]).map(|(a, b)| a * b).sum();
            chosen[i] = choose(i, -pull);
        }
        chosen
    }

    fn forward(&self, values: &mut [f64], start: usize) {
        for (i, row) in self.upper.iter().enumerate().skip(start) {
            let (done, later) = values.split_at_mut(i + 1);
            add_scaled(later, -done[i], &row[i + 1..]);
        }
    }
}
