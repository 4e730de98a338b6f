//! Symmetric matrices that are zero but for some blocks on the diagonal and a border.
//!
//! Benchmarks of single classes give a block for each class, which only the offset and the slope
//! join. Factoring leaves that shape as it is, so the work grows with the classes and not with their
//! cube. No crate for linear algebra would spare us this, nor the rounding that reads the factors.

/// Which entries of a matrix may be nonzero.
#[derive(Clone)]
pub(super) struct Shape {
    /// For each index before the border, where its block ends.
    ends: Vec<usize>,
    size: usize,
}

impl Shape {
    /// Up to this size it costs little to take a matrix as full, and its coefficients round better so.
    const SMALL: usize = 100;

    /// The shape for vectors that each span one of those ranges before the border.
    pub(super) fn new(
        border: usize,
        size: usize,
        spans: impl Iterator<Item = (usize, usize)>,
    ) -> Self {
        let mut ends: Vec<usize> = (1..=border).collect();
        spans.for_each(|(first, last)| ends[first] = ends[first].max(last + 1));
        let (mut start, mut end, mut largest) = (0, 0, 0);
        for index in 0..border {
            end = end.max(ends[index]);
            if end == index + 1 {
                ends[start..end].fill(end);
                (start, largest) = (end, largest.max(end - start));
            }
        }
        let is_full = size <= Self::SMALL || 10 * largest >= 9 * border;
        Self { ends: if is_full { Vec::new() } else { ends }, size }
    }

    /// A number that is the same within a block, and grows from each to the next and to the border.
    pub(super) fn block_of(&self, index: usize) -> usize {
        self.ends.get(index).copied().unwrap_or(usize::MAX)
    }

    /// The columns that row `i` holds. Those of each of their own rows are an ending of these.
    fn columns(&self, i: usize) -> impl Iterator<Item = usize> + use<> {
        (i..self.ends.get(i).copied().unwrap_or(i)).chain(self.ends.len().max(i)..self.size)
    }

    /// Where in row `i` the column `j` is.
    fn place(&self, i: usize, j: usize) -> usize {
        match self.ends.get(i) {
            Some(end) if j >= self.ends.len() => end - i + j - self.ends.len(),
            _ => j - i,
        }
    }

    /// The first row that holds that column.
    fn first_row(&self, column: usize) -> usize {
        self.ends.get(column).map_or(0, |end| self.ends.partition_point(|other| other < end))
    }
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

    pub(super) fn new(shape: &Shape) -> Self {
        let rows = (0..shape.size).map(|i| vec![0.0; shape.columns(i).count()]).collect();
        Self { sum: Symmetric { shape: shape.clone(), rows }, waiting: Vec::new() }
    }

    /// `entries` are the nonzero ones of `v`, in order.
    pub(super) fn add(&mut self, weight: f64, entries: &[(usize, f64)]) {
        let Symmetric { shape, rows } = &mut self.sum;
        if 4 * entries.len() < shape.size || !shape.ends.is_empty() {
            for (start, &(i, value)) in entries.iter().enumerate() {
                for &(j, other) in &entries[start..] {
                    rows[i][shape.place(i, j)] += weight * value * other;
                }
            }
            return;
        }
        let mut dense = vec![0.0; shape.size];
        for &(i, value) in entries {
            dense[i] = value;
        }
        self.waiting.push((weight, dense));
        if let Some(batch) = self.waiting.first_chunk::<{ Self::BATCH }>() {
            for (i, row) in rows.iter_mut().enumerate() {
                let terms =
                    batch.each_ref().map(|(weight, v)| (weight * v[i], &v[i..][..row.len()]));
                for (j, sum) in row.iter_mut().enumerate() {
                    *sum += terms.iter().map(|(factor, v)| factor * v[j]).sum::<f64>();
                }
            }
            self.waiting.clear();
        }
    }

    pub(super) fn sum(mut self) -> Symmetric {
        for (weight, v) in self.waiting {
            for (i, row) in self.sum.rows.iter_mut().enumerate() {
                add_scaled(row, weight * v[i], &v[i..]);
            }
        }
        self.sum
    }
}

/// The upper triangle of a symmetric matrix. Each row starts at the diagonal.
#[derive(Clone)]
pub(super) struct Symmetric {
    shape: Shape,
    rows: Vec<Vec<f64>>,
}

impl Symmetric {
    pub(super) fn diagonal(&self) -> Vec<f64> {
        self.rows.iter().map(|row| row[0]).collect()
    }

    pub(super) fn add_to_diagonal(&mut self, index: usize, value: f64) {
        self.rows[index][0] += value;
    }

    /// Makes that row and that column 0.
    pub(super) fn clear(&mut self, index: usize) {
        for i in self.shape.first_row(index)..index {
            self.rows[i][self.shape.place(i, index)] = 0.0;
        }
        self.rows[index].fill(0.0);
    }

    /// The same matrix, with row and column `order[i]` in place `i`. None may leave its block.
    pub(super) fn permuted(&self, order: &[usize]) -> Self {
        let entry = |i: usize, j: usize| self.rows[i.min(j)][self.shape.place(i.min(j), i.max(j))];
        let row = |i: usize| self.shape.columns(i).map(|j| entry(order[i], order[j])).collect();
        Self { shape: self.shape.clone(), rows: (0..order.len()).map(row).collect() }
    }

    /// Factors the matrix as `Uᵀ × D × U`, by Cholesky's method. A variable of whose own diagonal
    /// less than `tolerance` is left depends on those before it, and gets a pivot of 0.
    pub(super) fn factor(mut self, tolerance: f64) -> Factored {
        let mut pivots = Vec::new();
        for (i, own) in self.diagonal().into_iter().enumerate() {
            let (done, later) = self.rows.split_at_mut(i + 1);
            let row = &mut done[i];
            let pivot = Some(row[0]).filter(|pivot| *pivot > tolerance * own && pivot.is_normal());
            for (place, j) in self.shape.columns(i).enumerate().skip(1) {
                let factor = pivot.map_or(0.0, |pivot| row[place] / pivot);
                add_scaled(&mut later[j - i - 1], -factor, &row[place..]);
                row[place] = factor;
            }
            pivots.push(pivot.unwrap_or(0.0));
        }
        Factored { shape: self.shape, upper: self.rows, pivots }
    }
}

fn add_scaled(target: &mut [f64], factor: f64, source: &[f64]) {
    if factor != 0.0 {
        target.iter_mut().zip(source).for_each(|(sum, value)| *sum += factor * value);
    }
}

/// `Uᵀ × D × U`, where `U` has ones on its diagonal.
pub(super) struct Factored {
    shape: Shape,
    upper: Vec<Vec<f64>>,
    pub(super) pivots: Vec<f64>,
}

impl Factored {
    /// The `x` for which the matrix times `x` is `right`. A dependent variable is left at 0.
    pub(super) fn solve(&self, mut right: Vec<f64>) -> Vec<f64> {
        for i in 0..right.len() {
            let known = right[i];
            self.after_diagonal(i).for_each(|(j, factor)| right[j] -= known * factor);
        }
        self.backward(|i, implied| {
            implied + if self.pivots[i] > 0.0 { right[i] / self.pivots[i] } else { 0.0 }
        })
    }

    /// The diagonal of the inverse: each variable's variance, if the matrix is a curvature. The
    /// last variable is taken as known.
    pub(super) fn variances(&self) -> Vec<f64> {
        let variance = |i: usize| {
            let (mut column, mut sum) = (vec![0.0; self.upper[i].len()], 0.0);
            column[0] = 1.0;
            for (place, j) in
                self.shape.columns(i).enumerate().filter(|(_, j)| j + 1 < self.shape.size)
            {
                let value = column[place];
                add_scaled(&mut column[place + 1..], -value, &self.upper[j][1..]);
                sum += if self.pivots[j] > 0.0 { value * value / self.pivots[j] } else { 0.0 };
            }
            sum
        };
        (0..self.shape.size).map(variance).collect()
    }

    /// Picks each variable from the last to the first. `choose` gets its index, and the value that
    /// makes up best for those already picked.
    pub(super) fn backward(&self, mut choose: impl FnMut(usize, f64) -> f64) -> Vec<f64> {
        let mut chosen = vec![0.0; self.shape.size];
        for i in (0..self.shape.size).rev() {
            let pull: f64 = self.after_diagonal(i).map(|(j, factor)| factor * chosen[j]).sum();
            chosen[i] = choose(i, -pull);
        }
        chosen
    }

    /// How the variables up to a dependent one must move, to make up for a move of 1 in that.
    pub(super) fn compensation(
        &self,
        dependent: usize,
    ) -> impl Iterator<Item = (usize, f64)> + use<> {
        let first = self.shape.first_row(dependent);
        let mut moves = vec![1.0; dependent + 1 - first];
        for i in (first..dependent).rev() {
            let earlier = self.after_diagonal(i).take_while(|(j, _)| *j <= dependent);
            moves[i - first] = -earlier.map(|(j, factor)| factor * moves[j - first]).sum::<f64>();
        }
        (first..).zip(moves)
    }

    fn after_diagonal(&self, i: usize) -> impl Iterator<Item = (usize, f64)> {
        self.shape.columns(i).zip(self.upper[i].iter().copied()).skip(1)
    }
}

pub(super) struct Partition {
    /// Each index leads to a lower one of its group, and in the end to the lowest.
    leads_to: Vec<usize>,
}

impl Partition {
    /// A group for each index.
    pub(super) fn new(count: usize) -> Self {
        Self { leads_to: (0..count).collect() }
    }

    /// The lowest index of its group.
    pub(super) fn group_of(&mut self, mut index: usize) -> usize {
        while self.leads_to[index] != index {
            self.leads_to[index] = self.leads_to[self.leads_to[index]];
            index = self.leads_to[index];
        }
        index
    }

    pub(super) fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.group_of(one), self.group_of(other));
        self.leads_to[one.max(other)] = one.min(other);
    }

    /// The groups, and the indices in each, in order.
    pub(super) fn into_groups(mut self) -> Vec<Vec<usize>> {
        let mut groups = vec![Vec::new(); self.leads_to.len()];
        for index in 0..groups.len() {
            groups[self.group_of(index)].push(index);
        }
        groups.retain(|group| !group.is_empty());
        groups
    }
}
