//! Formulas in an attribute: `30 + 3 * bytes / 128`. The runtime crate reads the same from text.

use proc_macro2::{Ident, TokenStream};
use quote::ToTokens;
use syn::{BinOp, Error, Expr, ExprLit, Lit, Result, UnOp};

use crate::syntax::{print, tokens};

const MOST_TERMS: usize = 16;

pub struct Formula {
    /// The constants, which add up to the base.
    pub base: Vec<Coefficient>,
    pub terms: Vec<Term>,
    /// The whole of it, to blame.
    pub written: TokenStream,
}

pub struct Term {
    pub quantity: Ident,
    pub numerator: Coefficient,
    pub denominator: Coefficient,
}

pub struct Coefficient {
    pub is_negated: bool,
    pub value: Number,
}

pub enum Number {
    Literal(u64),
    Constant(TokenStream),
}

impl Formula {
    pub fn names(&self, quantity: &str) -> bool {
        self.terms.iter().any(|term| tokens::text(&term.quantity) == quantity)
    }

    pub fn constants(&self) -> impl Iterator<Item = &TokenStream> {
        let of_terms = self.terms.iter().flat_map(|term| [&term.numerator, &term.denominator]);
        self.base.iter().chain(of_terms).filter_map(|coefficient| match &coefficient.value {
            Number::Constant(tokens) => Some(tokens),
            Number::Literal(_) => None,
        })
    }
}

/// The expression, out of any parentheses and invisible groups.
pub fn unwrapped(expression: &Expr) -> &Expr {
    match expression {
        Expr::Group(group) => unwrapped(&group.expr),
        Expr::Paren(paren) => unwrapped(&paren.expr),
        _ => expression,
    }
}

/// A bare name with no capitals.
fn quantity(expression: &Expr) -> Option<&Ident> {
    let Expr::Path(path) = unwrapped(expression) else { return None };
    path.path.get_ident().filter(|name| !name.to_string().contains(char::is_uppercase))
}

/// Whether the expression computes with a quantity, rightly or not.
pub fn has_quantity(expression: &Expr) -> bool {
    match unwrapped(expression) {
        Expr::Binary(binary) => has_quantity(&binary.right) || has_quantity(&binary.left),
        Expr::Unary(syn::ExprUnary { expr: inner, .. })
        | Expr::Cast(syn::ExprCast { expr: inner, .. })
        | Expr::Index(syn::ExprIndex { expr: inner, .. })
        | Expr::Field(syn::ExprField { base: inner, .. })
        | Expr::MethodCall(syn::ExprMethodCall { receiver: inner, .. }) => has_quantity(inner),
        other => quantity(other).is_some(),
    }
}

pub fn read(expression: &Expr) -> Result<Formula> {
    let mut formula =
        Formula { base: Vec::new(), terms: Vec::new(), written: expression.to_token_stream() };
    add(&mut formula, expression, false)?;
    match formula.terms.len() {
        ..=MOST_TERMS => Ok(formula),
        count => Err(Error::new_spanned(
            expression,
            format!("a formula may have {MOST_TERMS} terms, and this has {count}"),
        )),
    }
}

fn add(formula: &mut Formula, expression: &Expr, is_negated: bool) -> Result<()> {
    match unwrapped(expression) {
        Expr::Binary(sum) if matches!(sum.op, BinOp::Add(_) | BinOp::Sub(_)) => {
            add(formula, &sum.left, is_negated)?;
            add(formula, &sum.right, is_negated != matches!(sum.op, BinOp::Sub(_)))
        }
        Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => {
            add(formula, &unary.expr, !is_negated)
        }
        constant if !has_quantity(constant) => {
            formula.base.push(number(constant, is_negated)?);
            Ok(())
        }
        other => {
            formula.terms.push(term(other, is_negated)?);
            Ok(())
        }
    }
}

fn term(whole: &Expr, is_negated: bool) -> Result<Term> {
    let one = |is_negated| Coefficient { is_negated, value: Number::Literal(1) };
    let (product, divisor) = match whole {
        Expr::Binary(quotient)
            if matches!(quotient.op, BinOp::Div(_)) && !has_quantity(&quotient.right) =>
        {
            (unwrapped(&quotient.left), Some(&*quotient.right))
        }
        _ => (whole, None),
    };
    let (named, factor) = match product {
        Expr::Binary(product) if matches!(product.op, BinOp::Mul(_)) => {
            match has_quantity(&product.left) {
                true if has_quantity(&product.right) => {
                    let message = "a term has one quantity; give the product a name, as in `quantity(area = width * height)`";
                    return Err(Error::new_spanned(product, message));
                }
                true => (&*product.left, Some(&*product.right)),
                false => (&*product.right, Some(&*product.left)),
            }
        }
        _ => (product, None),
    };
    let (named, is_negated) = match unwrapped(named) {
        Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => (&*unary.expr, !is_negated),
        named => (named, is_negated),
    };
    Ok(Term {
        quantity: quantity(named).ok_or_else(|| misshapen(named))?.clone(),
        numerator: factor.map_or(Ok(one(is_negated)), |factor| coefficient(factor, is_negated))?,
        denominator: divisor.map_or(Ok(one(false)), |divisor| coefficient(divisor, false))?,
    })
}

/// The error for what stands where a quantity's name should.
fn misshapen(expression: &Expr) -> Error {
    let text = print::text(expression);
    let advice = match expression {
        Expr::Binary(sum) if matches!(sum.op, BinOp::Add(_) | BinOp::Sub(_)) => {
            "multiply the parentheses out, as `6 + 6 * words` for `6 * (words + 1)`, or give the sum a name"
        }
        Expr::Binary(product) if matches!(product.op, BinOp::Mul(_) | BinOp::Div(_)) => {
            "a term multiplies once and divides last, as in `3 * bytes / 128`; or give this a name"
        }
        _ => "give it a name",
    };
    Error::new_spanned(
        expression,
        format!("`{text}` is not the name of a quantity; {advice}, with `quantity(name = {text})`"),
    )
}

fn coefficient(expression: &Expr, is_negated: bool) -> Result<Coefficient> {
    if let Some((top, bottom)) = inexact_quotient(expression) {
        let message = format!(
            "this division would round before it multiplies; write `{top} * quantity / {bottom}`"
        );
        return Err(Error::new_spanned(expression, message));
    }
    if let Expr::Binary(_) = expression {
        let message = "a term is written `n * quantity / m`; put a computed `n` in parentheses, and divide last";
        return Err(Error::new_spanned(expression, message));
    }
    number(unwrapped(expression), is_negated)
}

/// The two literals of a division that leaves a remainder.
fn inexact_quotient(expression: &Expr) -> Option<(u64, u64)> {
    let Expr::Binary(quotient) = unwrapped(expression) else { return None };
    let (top, bottom) = (literal(&quotient.left)?, literal(&quotient.right)?);
    let is_inexact = top.checked_rem(bottom).unwrap_or(top) != 0;
    (matches!(quotient.op, BinOp::Div(_)) && is_inexact).then_some((top, bottom))
}

fn number(expression: &Expr, is_negated: bool) -> Result<Coefficient> {
    let value = match (expression, literal(expression)) {
        (_, Some(number)) => Number::Literal(number),
        (Expr::Unary(unary), _) if matches!(unary.op, UnOp::Neg(_)) => {
            return number(unwrapped(&unary.expr), !is_negated);
        }
        (Expr::Lit(ExprLit { lit: Lit::Float(_), .. }), _) => {
            let message = "a formula has whole numbers only; for a rate of 0.5, write `bytes / 2`";
            return Err(Error::new_spanned(expression, message));
        }
        _ => Number::Constant(expression.to_token_stream()),
    };
    Ok(Coefficient { is_negated, value })
}

fn literal(expression: &Expr) -> Option<u64> {
    let Expr::Lit(ExprLit { lit: Lit::Int(number), .. }) = unwrapped(expression) else {
        return None;
    };
    number.base10_parse().ok()
}
