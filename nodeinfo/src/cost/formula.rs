//! `Formula`: a base and terms, as a value that can be stored, printed and evaluated.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt::{self, Write};
use core::hash::{Hash, Hasher};

use super::amount::Cost;
use super::quantity::{QuantityKey, QuantityName};
use super::term::{self, DeclaredFormula, Rate, Term};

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
}

impl From<Term<'static>> for OwnedTerm {
    fn from(Term { name, rate }: Term<'static>) -> Self {
        Self { quantity: name.text.into(), key: name.key, rate }
    }
}

const JUST_DECLARED: Term<'static> = Term { name: QuantityName::DECLARED, rate: Rate::new(1, 1) };

impl Formula {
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
    pub fn evaluate(&self, mut count: impl FnMut(&str) -> Option<u64>) -> Cost {
        term::evaluate(None, (1, self.base), self.terms(), |name| count(name.text).map(i128::from))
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
