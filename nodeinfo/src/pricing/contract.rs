//! A limit on how much a compiler phase may grow a graph.

use core::fmt;

use crate::cost::total::Total;

/// A phase's promise to grow a graph by no more than some factor.
///
/// ```
/// use nodeinfo::SizeContract;
///
/// let unroll = SizeContract::new("unroll", 2.0);
/// assert!(unroll.check(1500, 3000).is_ok());
/// assert!(unroll.check(1500, 3100).is_err());
/// assert!(unroll.check(10, 500).is_ok()); // too small to judge
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct SizeContract {
    phase: &'static str,
    factor: f64,
    minimum_size: u64,
}

impl SizeContract {
    /// The contract of the phase of that name.
    ///
    /// # Panics
    ///
    /// If `factor` is negative or not finite.
    #[track_caller]
    pub fn new(phase: &'static str, factor: impl Into<f64>) -> Self {
        let factor = factor.into();
        assert!(
            factor >= 0.0 && factor.is_finite(),
            "the size contract of `{phase}` needs a finite factor of 0 or more, not {factor}"
        );
        Self { phase, factor, minimum_size: 1000 }
    }

    /// Exempts graphs of at most that size before the phase. The default is 1000.
    pub const fn minimum_size(self, minimum_size: u64) -> Self {
        Self { minimum_size, ..self }
    }

    /// Compares a graph's size before and after the phase. Each is a number, or a total from
    /// [`graph_size`](crate::graph_size), in which an unestimated node counts as 1.
    ///
    /// # Errors
    ///
    /// If `before` is over the minimum size, and `after` is more than `before × factor` by over
    /// 0.1% of `before`.
    pub fn check(
        &self,
        before: impl Into<Total<u64>>,
        after: impl Into<Total<u64>>,
    ) -> Result<(), ContractViolation> {
        const SLACK: f64 = 0.001;
        // A factor such as 1.15 is stored a little short, which must not fail a size on the limit.
        const ROUNDING: f64 = 1.0 + 4.0 * f64::EPSILON;

        let [before, after] = [before.into(), after.into()]
            .map(|size| size.known_part().saturating_add(size.unestimated() as u64));
        let limit = before as f64 * (self.factor + SLACK) * ROUNDING;
        if before > self.minimum_size && after as f64 > limit {
            return Err(ContractViolation { contract: *self, before, after });
        }
        Ok(())
    }
}

/// A phase grew a graph by more than its [`SizeContract`] allows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ContractViolation {
    contract: SizeContract,
    before: u64,
    after: u64,
}

impl ContractViolation {
    /// The name of the phase.
    pub const fn phase(&self) -> &'static str {
        self.contract.phase
    }

    /// The graph's size before the phase.
    pub const fn before(&self) -> u64 {
        self.before
    }

    /// The graph's size after it.
    pub const fn after(&self) -> u64 {
        self.after
    }
}

impl fmt::Display for ContractViolation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { contract: SizeContract { phase, factor, .. }, before, after } = *self;
        let growth = after as f64 / before as f64;
        write!(
            f,
            "`{phase}` took a graph from size {before} to {after}, a factor of {growth:.3}; \
             its contract allows {factor}"
        )
    }
}

impl core::error::Error for ContractViolation {}
