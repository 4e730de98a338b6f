//! `Formula`: a base and terms, as a value that can be stored, printed and evaluated.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt::{self, Write};
use core::hash::{Hash, Hasher};

use super::amount::Cost;
use super::declared::DeclaredFormula;
use super::formula_error::{FormulaError, refuse};
use super::quantity::{QuantityKey, QuantityName};
use super::sum::{Sum, required};
use super::term::{Rate, Term};

/// A cost as a base and a rate for each of some quantities: `30 + 6 * words`.
///
/// A plain figure is a formula with no terms. A formula prints with its base first, and parses from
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
    pub(crate) base: Cost,
    pub(crate) terms: Vec<OwnedTerm>,
}

#[derive(Clone)]
pub(crate) struct OwnedTerm {
    pub(crate) quantity: Cow<'static, str>,
    key: QuantityKey,
    pub(crate) rate: Rate,
}

impl OwnedTerm {
    pub(crate) fn new(quantity: &str, numerator: i64, denominator: u64) -> Self {
        let (key, rate) = (QuantityName::new(quantity).key, Rate::new(numerator, denominator));
        Self { quantity: String::from(quantity).into(), key, rate }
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
        if denominator == 0 {
            return refuse(format!("the term for `{quantity}` cannot be divided by 0"));
        }
        Ok(Self::new(quantity, numerator, denominator))
    }
}

impl From<Term<'static>> for OwnedTerm {
    fn from(Term { name, rate }: Term<'static>) -> Self {
        Self { quantity: name.text.into(), key: name.key, rate }
    }
}

const MOST_TERMS: usize = 16;

const JUST_DECLARED: Term<'static> = Term { name: QuantityName::DECLARED, rate: Rate::new(1, 1) };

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
        self.terms.reserve_exact(1);
        self.terms.push(OwnedTerm::checked(quantity, numerator, denominator)?);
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
        self.terms.iter().map(|term| Term {
            name: QuantityName { text: &term.quantity, key: term.key },
            rate: term.rate,
        })
    }

    /// The cost, if it is the same for every node: no term has a rate other than 0.
    #[inline]
    pub fn flat(&self) -> Option<Cost> {
        self.live_terms().next().is_none().then_some(self.base)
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
        // The commonest formula needs no loop, and seldom more than 64 bits.
        let [OwnedTerm { quantity, rate: rate @ Rate { numerator: 1.., .. }, .. }] =
            &self.terms[..]
        else {
            return self.wide_total(times, count);
        };
        let units = count(quantity);
        let narrow = || {
            let bases =
                self.base.number().filter(|it| *it >= 0)?.checked_mul(times.try_into().ok()?)?;
            let product = rate.numerator.checked_mul(units?.try_into().ok()?)?;
            bases.checked_add(product >> rate.shift()?)
        };
        // The mask changes nothing, but shows the optimizer that `charge` has nothing to test.
        narrow()
            .map_or_else(|| self.wide_total(times, move |_| units), |sum| Cost::new(sum & i64::MAX))
    }

    #[inline(never)]
    fn wide_total(&self, times: u64, mut count: impl FnMut(&str) -> Option<u64>) -> Cost {
        Sum::of(times, self.base, self.terms(), |name| required(count(name.text))).to_cost()
    }

    pub(super) fn within_limit(self) -> Result<Self, FormulaError> {
        match self.live_terms().count() {
            ..=MOST_TERMS => Ok(self),
            count => refuse(format!("a formula may have {MOST_TERMS} terms, and this has {count}")),
        }
    }

    /// Whether the cost depends on `declared`.
    pub(crate) fn scales_declared(&self) -> bool {
        self.live_terms().any(|term| term.is_declared())
    }

    /// The formula `declared`, which leaves a node its own cost.
    pub(crate) fn declared() -> Self {
        Self { base: Cost::new(0), terms: vec![JUST_DECLARED.into()] }
    }

    pub(crate) fn is_just_declared(&self) -> bool {
        let parts = |term: Term<'_>| (term.name.key, term.rate);
        self.base == Cost::new(0) && self.live_terms().map(parts).eq([parts(JUST_DECLARED)])
    }

    /// The terms whose rate is not 0.
    #[inline]
    pub(crate) fn live_terms(&self) -> impl Iterator<Item = Term<'_>> {
        self.terms().filter(Term::is_live)
    }
}

impl From<Cost> for Formula {
    fn from(base: Cost) -> Self {
        Self { base, terms: Vec::new() }
    }
}

impl DeclaredFormula {
    pub(crate) fn to_formula(self) -> Formula {
        Formula { base: self.base, terms: self.terms.iter().map(|&term| term.into()).collect() }
    }
}

impl PartialEq for Formula {
    fn eq(&self, other: &Self) -> bool {
        self.base == other.base && self.live_terms().eq(other.live_terms())
    }
}

impl Eq for Formula {}

impl Hash for Formula {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.base.hash(state);
        self.live_terms().for_each(|term| term.hash(state));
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
