//! `Formula`: a base and terms, as a value that can be stored, printed and evaluated.

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Write;
use core::hash::{Hash, Hasher};
use core::num::NonZeroU64;
use core::{fmt, iter};

use super::amount::Cost;
use super::term;
use super::term::{Count, DECLARED, Rate, Term};

/// A cost as a base and a rate for each of some quantities: `30 + 6 * words`.
///
/// A plain number is a formula with no terms. A formula prints with its base first, and parses from
/// what it prints. Terms keep their order and are not reduced. One whose rate is 0 is not
/// evaluated, and does not count in equality.
///
/// ```
/// use nodeinfo::{Cost, Formula};
///
/// let formula: Formula = "words*6 + 30".parse()?;
/// assert_eq!(formula.to_string(), "30 + 6 * words");
/// assert_eq!(formula.evaluate(|_| Some(2)), Cost::new(42));
/// assert_eq!(formula.evaluate(|_| None), Cost::UNKNOWN);
/// # Ok::<(), nodeinfo::FormulaError>(())
/// ```
#[derive(Clone)]
pub struct Formula {
    /// A number, if there are terms.
    base: Cost,
    /// Most formulas have at most one term, and so allocate nothing.
    first: OwnedTerm,
    rest: Vec<OwnedTerm>,
    /// With a count below this for the first term, the whole cost is [narrow](super::term). It is 0
    /// if the base is not narrow, or there is a second term.
    narrow_below: u64,
}

#[derive(Clone)]
pub(crate) struct OwnedTerm {
    pub(crate) quantity: Cow<'static, str>,
    pub(crate) rate: Rate,
}

impl OwnedTerm {
    /// Stands where a formula has no first term. It charges nothing, so a sum need not test for it.
    const NONE: Self = Self { quantity: Cow::Borrowed(""), rate: Rate::new(0, NonZeroU64::MIN) };

    pub(crate) fn new(quantity: &str, numerator: i64, denominator: NonZeroU64) -> Self {
        Self { quantity: String::from(quantity).into(), rate: Rate::new(numerator, denominator) }
    }

    #[inline(always)]
    pub(crate) fn borrow(&self) -> Term<'_> {
        Term { quantity: &self.quantity, rate: self.rate }
    }

    fn checked(quantity: &str, numerator: i64, denominator: u64) -> Result<Self, FormulaError> {
        let is_letter =
            |letter: char| letter == '_' || letter.is_alphanumeric() && !letter.is_uppercase();
        let is_name = quantity.starts_with(|first: char| first == '_' || first.is_alphabetic())
            && quantity.chars().all(is_letter);
        if !is_name {
            return refuse(format!(
                "no quantity can be called {quantity:?}: a name is a Rust identifier with no capitals"
            ));
        }
        if Cost::from_word(quantity).is_some() {
            return refuse(format!("`{quantity}` is a cost, so no quantity can have that name"));
        }
        let Some(denominator) = NonZeroU64::new(denominator) else {
            return refuse(format!("the term for `{quantity}` cannot be divided by 0"));
        };
        Ok(Self::new(quantity, numerator, denominator))
    }
}

impl From<Term<'static>> for OwnedTerm {
    fn from(Term { quantity, rate }: Term<'static>) -> Self {
        Self { quantity: quantity.into(), rate }
    }
}

const MOST_TERMS: usize = 16;

/// Every narrow base is less than this.
const NARROW_BASE: i64 = 1 << 62;

const JUST_DECLARED: Term<'static> =
    Term { quantity: DECLARED, rate: Rate::new(1, NonZeroU64::MIN) };

impl Formula {
    /// The formula with that base and no terms.
    pub fn new(base: impl Into<Cost>) -> Self {
        Self::from(base.into())
    }

    /// Adds the term `numerator * quantity / denominator`.
    ///
    /// ```
    /// use nodeinfo::Formula;
    ///
    /// let formula = Formula::new(42).with_term("input", 16, 128)?;
    /// assert_eq!(formula.to_string(), "42 + 16 * input / 128");
    /// # Ok::<(), nodeinfo::FormulaError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the denominator is 0, no quantity can have that name, the base is no number, or there
    /// would be more than 16 terms whose rate is not 0.
    pub fn with_term(
        mut self,
        quantity: &str,
        numerator: i64,
        denominator: u64,
    ) -> Result<Self, FormulaError> {
        if self.base.number().is_none() {
            let base = self.base;
            return refuse(format!(
                "a cost that is {base} can have no terms; give a number as the base"
            ));
        }
        self.push(OwnedTerm::checked(quantity, numerator, denominator)?);
        self.within_limit()
    }

    /// The part of the cost that depends on no quantity.
    #[inline]
    pub const fn base(&self) -> Cost {
        self.base
    }

    /// The terms, in the order in which they were written.
    #[inline]
    pub fn terms(&self) -> impl ExactSizeIterator<Item = Term<'_>> + Clone {
        let count = usize::from(self.has_terms()) + self.rest.len();
        (0..count).map(|index| {
            index.checked_sub(1).map_or(&self.first, |later| &self.rest[later]).borrow()
        })
    }

    /// The cost, if it is the same for every node: no term has a rate other than 0.
    #[inline]
    pub fn flat(&self) -> Option<Cost> {
        let is_charged = |term: &OwnedTerm| term.borrow().is_charged();
        (!is_charged(&self.first) && !self.rest.iter().any(is_charged)).then_some(self.base)
    }

    /// The cost, where `count` gives each quantity by its name.
    ///
    /// It is `UNKNOWN` if `count` gives `None`, or if the sum does not fit in a [`Cost`].
    #[inline]
    pub fn evaluate(&self, count: impl FnMut(&str) -> Option<u64>) -> Cost {
        self.total(1, count)
    }

    /// The cost of `times` nodes at once, where `count` gives the sum of each quantity over them.
    ///
    /// Each term is rounded once, so this charges for the fractions that `cost * times` would drop.
    /// With `times` of 0 it is the terms alone, for a machine that has charged the base already. A
    /// formula that is `UNKNOWN` gives that, whatever `times` is.
    ///
    /// ```
    /// let formula: nodeinfo::Formula = "42 + bytes / 8".parse()?;
    /// assert_eq!(formula.total(1000, |_| Some(7000)).charge(), Ok(42_875));
    /// assert_eq!(formula.total(0, |_| Some(7000)).charge(), Ok(875));
    /// # Ok::<(), nodeinfo::FormulaError>(())
    /// ```
    #[inline]
    pub fn total(&self, times: u64, mut count: impl FnMut(&str) -> Option<u64>) -> Cost {
        if self.narrow_below == 0 {
            return self.exact_total(times, count);
        }
        let first = self.first.borrow();
        let units = if first.is_charged() { count(first.quantity) } else { Some(0) };
        let narrow = units.and_then(|units| self.narrow_total(times, units));
        narrow.unwrap_or_else(|| self.exact_total(times, move |_| units))
    }

    #[inline(never)]
    fn exact_total(&self, times: u64, mut count: impl FnMut(&str) -> Option<u64>) -> Cost {
        term::evaluate(times, self.base, self.terms(), |name| Count::from(count(name)).required())
    }

    /// The total of a formula with at most one term, if every number in it is narrow.
    #[inline(always)]
    pub(crate) fn narrow_total(&self, times: u64, units: u64) -> Option<Cost> {
        if units >= self.narrow_below {
            return None;
        }
        let base = self.base.natural();
        let bases = if times == 1 {
            base
        } else {
            base.checked_mul(times).filter(|bases| *bases < NARROW_BASE.unsigned_abs())?
        };
        Some(Cost::of_natural(bases + self.first.rate.times_below_limit(units)))
    }

    /// The base and the rate of a formula that has at most one term, and no number below 0.
    #[inline]
    pub(crate) fn base_and_rate(&self) -> Option<(u64, Rate)> {
        (self.narrow_below != 0).then_some((self.base.natural(), self.first.rate))
    }

    /// The cost of one node, if the first term's quantity is there and every number is narrow.
    #[inline(always)]
    pub(crate) fn narrow_cost(&self, count: impl Fn(&str) -> Option<u64>) -> Option<Cost> {
        let units = count(&self.first.quantity)?;
        let mut sum = self.base.natural();
        if units >= self.narrow_below {
            self.base.number().filter(|base| (0..NARROW_BASE).contains(base))?;
            self.first.rate.narrow_times(units)?;
            for term in &self.rest {
                sum += term.rate.narrow_times(count(&term.quantity)?)?;
            }
        }
        Some(Cost::of_natural(sum + self.first.rate.times_below_limit(units)))
    }

    /// The formula with that base and at most that term.
    #[inline]
    pub(crate) const fn simple(base: Cost, term: Option<Term<'static>>) -> Self {
        let first = match term {
            Some(Term { quantity, rate }) => OwnedTerm { quantity: Cow::Borrowed(quantity), rate },
            None => OwnedTerm::NONE,
        };
        let is_narrow = matches!(base.number(), Some(0..NARROW_BASE));
        let narrow_below = if is_narrow { first.rate.narrow_below } else { 0 };
        Self { base, first, rest: Vec::new(), narrow_below }
    }

    /// The formula with that base and those terms, unless they are too many.
    pub(crate) fn of(
        base: Cost,
        terms: impl IntoIterator<Item = OwnedTerm>,
    ) -> Result<Self, FormulaError> {
        let mut formula = Self::from(base);
        terms.into_iter().for_each(|term| formula.push(term));
        formula.within_limit()
    }

    pub(crate) fn push(&mut self, term: OwnedTerm) {
        if self.has_terms() {
            self.rest.push(term);
            self.narrow_below = 0;
        } else {
            self.narrow_below = self.narrow_below.min(term.rate.narrow_below);
            self.first = term;
        }
    }

    #[inline]
    fn has_terms(&self) -> bool {
        !self.first.quantity.is_empty()
    }

    pub(crate) fn owned_terms(&self) -> impl Iterator<Item = &OwnedTerm> {
        iter::once(&self.first).filter(|_| self.has_terms()).chain(&self.rest)
    }

    pub(crate) fn quantities_mut(&mut self) -> impl Iterator<Item = &mut Cow<'static, str>> {
        let first = self.has_terms().then_some(&mut self.first);
        first.into_iter().chain(&mut self.rest).map(|term| &mut term.quantity)
    }

    fn within_limit(self) -> Result<Self, FormulaError> {
        match self.charged_terms().count() {
            ..=MOST_TERMS => Ok(self),
            count => refuse(format!("a formula may have {MOST_TERMS} terms, and this has {count}")),
        }
    }

    /// Whether the cost depends on `declared`.
    pub(crate) fn scales_declared(&self) -> bool {
        self.charged_terms().any(|term| term.is_declared())
    }

    /// The formula `declared`, which leaves a node its own cost.
    pub(crate) fn declared() -> Self {
        Self::simple(Cost::new(0), Some(JUST_DECLARED))
    }

    pub(crate) fn is_just_declared(&self) -> bool {
        self.base == Cost::new(0) && self.charged_terms().eq([JUST_DECLARED])
    }

    /// The terms whose rate is not 0.
    #[inline]
    pub(crate) fn charged_terms(&self) -> impl Iterator<Item = Term<'_>> {
        self.terms().filter(Term::is_charged)
    }
}

impl From<Cost> for Formula {
    fn from(base: Cost) -> Self {
        Self::simple(base, None)
    }
}

impl PartialEq for Formula {
    fn eq(&self, other: &Self) -> bool {
        self.base == other.base && self.charged_terms().eq(other.charged_terms())
    }
}

impl Eq for Formula {}

impl Hash for Formula {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.base.hash(state);
        self.charged_terms().for_each(|term| term.hash(state));
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        if self.base != Cost::new(0) || self.flat().is_some() {
            write!(text, "{}", self.base)?;
        }
        for term in self.terms() {
            let (numerator, denominator) = term.rate();
            text += match (text.is_empty(), numerator < 0) {
                (true, true) => "-",
                (true, false) => "",
                (false, true) => " - ",
                (false, false) => " + ",
            };
            if numerator.unsigned_abs() != 1 {
                write!(text, "{} * ", numerator.unsigned_abs())?;
            }
            text += term.quantity();
            if denominator != 1 {
                write!(text, " / {denominator}")?;
            }
        }
        f.pad(&text)
    }
}

impl fmt::Debug for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Why some text or some numbers make no formula, or not one for its class and dimension.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct FormulaError(pub(crate) String);

impl fmt::Display for FormulaError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The same as `Display`, since this is what `unwrap` prints.
impl fmt::Debug for FormulaError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for FormulaError {}

pub(crate) fn refuse<T>(message: impl Into<String>) -> Result<T, FormulaError> {
    Err(FormulaError(message.into()))
}
