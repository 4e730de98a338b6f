//! Reading a formula from text, as people type it.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::num::{IntErrorKind, NonZeroU64};
use core::str::FromStr;

use super::amount::Cost;
use super::dimension::BuiltIn;
use super::formula::{Formula, FormulaError, OwnedTerm, refuse};
use super::units::{NodeCycles, NodeSize};

const MOST_BYTES: usize = 1000;

const SHAPE: &str = "a formula is a sum of a number and terms, as in `30 + 3 * bytes / 128`";

impl FromStr for Formula {
    type Err = FormulaError;

    /// Reads at most 1,000 bytes and 16 terms, with any spacing. As a whole value it also takes
    /// `unknown`, `ignored`, `unset` and the name of a level, in any case.
    fn from_str(text: &str) -> Result<Self, FormulaError> {
        let written = Written::read(text)?;
        if written.keeps_rest {
            return refuse(
                "`..` keeps the rest of a formula, so it is only for a model or a sheet",
            );
        }
        written.over(&Cost::UNSET.into())
    }
}

/// What a text says, before `..` is resolved.
#[derive(Default)]
pub(crate) struct Written {
    base: Option<Cost>,
    terms: Vec<OwnedTerm>,
    /// It has `..`.
    pub(crate) keeps_rest: bool,
    /// The text is the name of a level in this dimension.
    pub(crate) level_of: Option<BuiltIn>,
}

impl Written {
    pub(crate) fn read(text: &str) -> Result<Self, FormulaError> {
        if text.len() > MOST_BYTES {
            let length = text.len();
            return refuse(format!("a formula may have {MOST_BYTES} bytes, and this has {length}"));
        }
        if let Some(written) = Self::whole_value(text.trim()) {
            return Ok(written);
        }
        let tokens = tokens(text)?;
        let (mut written, mut base) = (Self::default(), None);
        let mut rest = tokens.as_slice();
        loop {
            let (addend, tail) = split_addend(rest);
            match Addend::read(addend)? {
                Addend::Number(number) => *base.get_or_insert(0) += number,
                Addend::Term(term) => written.terms.push(term),
                Addend::Rest => written.keeps_rest = true,
            }
            if tail.is_empty() {
                break;
            }
            rest = tail;
        }
        written.base = base.map(Cost::from_wide);
        if written.base == Some(Cost::UNKNOWN) {
            return refuse("the base is too large: a cost must fit in an `i64`");
        }
        Ok(written)
    }

    fn whole_value(text: &str) -> Option<Self> {
        let (base, level_of) = Cost::from_word(text).map(|cost| (cost, None)).or_else(|| {
            // In lower case, `size_1` is a quantity.
            let name = text.contains(char::is_uppercase).then(|| text.to_ascii_uppercase())?;
            match (name.parse::<NodeCycles>(), name.parse::<NodeSize>()) {
                (Ok(cycles), _) => Some((cycles.into(), Some(BuiltIn::Cycles))),
                (_, Ok(size)) => Some((size.into(), Some(BuiltIn::Size))),
                _ => None,
            }
        })?;
        Some(Self { base: Some(base), level_of, ..Self::default() })
    }

    /// The formula, with `..` standing for what the text does not name of `in_force`.
    pub(crate) fn over(self, in_force: &Formula) -> Result<Formula, FormulaError> {
        let kept = if self.keeps_rest { in_force } else { &Formula::new(0) };
        let (mut new_terms, mut terms) = (self.terms, Vec::new());
        let named: Vec<_> = new_terms.iter().map(|term| term.quantity.clone()).collect();
        for old in kept.owned_terms() {
            if named.contains(&old.quantity) {
                let replaces = |new: &OwnedTerm| new.quantity == old.quantity;
                terms.extend(new_terms.iter().filter(|new| replaces(new)).cloned());
                new_terms.retain(|new| !replaces(new));
            } else {
                terms.push(old.clone());
            }
        }
        terms.extend(new_terms);
        let base = self.base.unwrap_or(kept.base());
        match base.known() {
            _ if terms.is_empty() => Ok(base.into()),
            Some(base) => Formula::of(Cost::new(base), terms),
            None => refuse(format!("`..` has no base to keep, since the cost is {base}; give one")),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    Number(u64),
    Name(&'a str),
    /// One of `+ - * /`.
    Operator(char),
    /// `..`
    Rest,
}

fn tokens(text: &str) -> Result<Vec<Token<'_>>, FormulaError> {
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let is_number = first.is_ascii_digit() || first == '.';
        let continues = |letter: char| {
            letter == '_' || letter.is_alphanumeric() || is_number && matches!(letter, '.' | ',')
        };
        let word = &rest[..rest.find(|letter| !continues(letter)).unwrap_or(rest.len())];
        let (token, length) = match first {
            '+' | '-' | '*' | '/' => (Token::Operator(first), 1),
            '.' if word == ".." => (Token::Rest, 2),
            _ if is_number => (Token::Number(number(word, &rest[word.len()..])?), word.len()),
            _ if first == '_' || first.is_alphabetic() => (Token::Name(word), word.len()),
            '(' | ')' => return refuse(format!("multiply the parentheses out; {SHAPE}")),
            _ => return refuse(format!("{first:?} has no meaning here; {SHAPE}")),
        };
        tokens.push(token);
        rest = rest[length..].trim_start();
    }
    Ok(tokens)
}

/// `after` is the text that follows, from which advice takes the quantity's name.
fn number(word: &str, after: &str) -> Result<u64, FormulaError> {
    let digits = word.replace('_', "");
    let parsed = match digits.split_at_checked(2) {
        Some(("0x", digits)) => u64::from_str_radix(digits, 16),
        Some(("0o", digits)) => u64::from_str_radix(digits, 8),
        Some(("0b", digits)) => u64::from_str_radix(digits, 2),
        _ => digits.parse(),
    };
    match parsed {
        Ok(number) => Ok(number),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => {
            refuse(format!("`{word}` is too large: a number must fit in an `i64`"))
        }
        Err(_) if word.contains(',') => {
            refuse(format!("`{word}` has a comma; write a whole number, as `1000` or `1_000`"))
        }
        Err(_) => refuse(match as_fraction(&digits, after) {
            Some(term) => format!("`{word}` is no whole number; for a rate, write `{term}`"),
            None => format!("`{word}` is no whole number; {SHAPE}"),
        }),
    }
}

/// `bytes / 2` for `0.5` before `* bytes`.
fn as_fraction(digits: &str, after: &str) -> Option<Formula> {
    let (whole, decimals) = digits.split_once('.')?;
    let mut numerator: i64 = [whole, decimals].concat().parse().ok()?;
    let mut denominator = 10_u64.checked_pow(decimals.len().try_into().ok()?)?;
    for factor in [2_u8, 5] {
        while numerator % i64::from(factor) == 0 && denominator % u64::from(factor) == 0 {
            numerator /= i64::from(factor);
            denominator /= u64::from(factor);
        }
    }
    let name = after.trim_start().strip_prefix('*').map(str::trim_start).unwrap_or_default();
    let name = name.split(|letter: char| letter != '_' && !letter.is_alphanumeric()).next();
    let quantity = name.filter(|name| !name.is_empty()).unwrap_or("quantity");
    Formula::of(Cost::new(0), [OwnedTerm::new(quantity, numerator, denominator.try_into().ok()?)])
        .ok()
}

/// The first addend with its sign, and what follows it. A sign after an operator starts none.
fn split_addend<'t, 'a>(tokens: &'t [Token<'a>]) -> (&'t [Token<'a>], &'t [Token<'a>]) {
    let ends = |pair: &[Token<'_>]| {
        !matches!(pair[0], Token::Operator(_)) && matches!(pair[1], Token::Operator('+' | '-'))
    };
    tokens.split_at(tokens.windows(2).position(ends).map_or(tokens.len(), |last| last + 1))
}

enum Addend {
    Number(i128),
    Term(OwnedTerm),
    Rest,
}

impl Addend {
    fn read(tokens: &[Token<'_>]) -> Result<Self, FormulaError> {
        use Token::{Name, Number, Operator, Rest};

        let (mut sign, mut tokens) = (1, tokens.strip_prefix(&[Operator('+')]).unwrap_or(tokens));
        while let [Operator('-'), rest @ ..] = tokens {
            (sign, tokens) = (-sign, rest);
        }
        let (product, denominator) = match *tokens {
            [Number(number)] => return Ok(Self::Number(sign * i128::from(number))),
            [Rest] if sign > 0 => return Ok(Self::Rest),
            [ref product @ .., Operator('/'), Number(denominator)] => (product, denominator),
            _ => (tokens, 1),
        };
        let Some(denominator) = NonZeroU64::new(denominator) else {
            return refuse("a term cannot be divided by 0");
        };
        let (name, factor) = match *product {
            [Name(name)] => (name, 1),
            [Number(factor), Operator('*'), Name(name)]
            | [Name(name), Operator('*'), Number(factor)] => (name, i128::from(factor)),
            [Name(name), Operator('*'), Operator('-'), Number(factor)] => {
                (name, -i128::from(factor))
            }
            _ => return refuse(Self::advice(tokens)),
        };
        if name.contains(char::is_uppercase) {
            return refuse(format!(
                "`{name}` is no level, and a quantity has no capitals; {SHAPE}"
            ));
        }
        if Written::whole_value(name).is_some() {
            return refuse(format!("`{name}` can only stand alone; {SHAPE}"));
        }
        let Ok(numerator) = i64::try_from(sign * factor) else {
            return refuse(format!("the rate of `{name}` is too large: it must fit in an `i64`"));
        };
        Ok(Self::Term(OwnedTerm::new(name, numerator, denominator)))
    }

    fn advice(tokens: &[Token<'_>]) -> String {
        use Token::{Name, Number, Operator};

        let names = tokens.iter().filter(|token| matches!(token, Name(_))).count();
        match *tokens {
            [] => format!("a number or a term is missing; {SHAPE}"),
            [Number(rate), Name(name), ..] => format!("write `{rate} * {name}`, with the `*`"),
            [Number(_), Number(_), ..] => {
                "a number has a space in it; write `1000` or `1_000`".into()
            }
            [Number(top), Operator('/'), Number(bottom), Operator('*'), Name(name)]
            | [Name(name), Operator('/'), Number(bottom), Operator('*'), Number(top)] => {
                format!("a term divides last; write `{top} * {name} / {bottom}`")
            }
            _ if names > 1 => format!("a term has one quantity, and no product of two; {SHAPE}"),
            _ => SHAPE.into(),
        }
    }
}
