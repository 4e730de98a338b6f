//! The constants in a class's `static`: costs, formulas and dimensions.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::Path;
use syn::spanned::Spanned;

use super::expression;
use crate::model::Item;
use crate::parse::cost::{DimensionCost, DimensionValue};
use crate::parse::formula::{Coefficient, Formula, Number};
use crate::parse::keys::BuiltIn;
use crate::parse::value::{Constant, DimensionName};
use crate::syntax::tokens;

// Each of these is `None` for a constant that depends on a parameter or a field, which has been reported.

pub fn constant(item: &Item, constant: &Constant) -> Option<TokenStream> {
    match constant {
        Constant::Builtin(name) => {
            let name = tokens::adopt(name);
            Some(quote!(__ni::#name))
        }
        Constant::Number { unit, number } => {
            let unit = Ident::new(unit, Span::call_site());
            Some(quote!(__ni::#unit::exact(#number)))
        }
        Constant::Expression(tokens) => expression::constant(item, tokens),
    }
}

/// The value of `cycles =` or `size =`, where that is no formula.
pub fn built_in(item: &Item, cost: &Constant, built_in: &BuiltIn) -> Option<TokenStream> {
    let Constant::Expression(written) = cost else { return constant(item, cost) };
    if item.field_named_in(written).is_some() {
        return None;
    }
    converted(item, written, built_in.key.name(), &TokenStream::new())
}

/// `Constant::of(constant).constant_as_<method>(arguments)`, where a failure is blamed on the constant.
fn converted(
    item: &Item,
    written: &TokenStream,
    method: &str,
    arguments: &TokenStream,
) -> Option<TokenStream> {
    let (value, span) = (expression::constant(item, written)?, written.span());
    let method = format_ident!("constant_as_{method}", span = span);
    Some(quote_spanned!(span=> __ni::Constant::of(#value).#method(#arguments)))
}

pub fn built_in_dimension(built_in: &BuiltIn) -> TokenStream {
    let constant = Ident::new(built_in.constant, Span::call_site());
    quote!(__ni::Dimension::#constant)
}

pub fn dimension(item: &Item, name: &DimensionName) -> Option<TokenStream> {
    match name {
        DimensionName::BuiltIn(built_in) => Some(built_in_dimension(built_in)),
        DimensionName::Constant(path) => expression::constant(item, &path.to_token_stream()),
    }
}

/// The dimension that a key names, which must not be cycles or size.
pub fn key(item: &Item, path: &Path) -> Option<TokenStream> {
    let dimension = expression::constant(item, &path.to_token_stream())?;
    Some(quote_spanned!(path.span()=> __ni::key(#dimension)))
}

/// The detail for `GAS = ..`.
pub fn dimension_cost(item: &Item, cost: &DimensionCost) -> Option<TokenStream> {
    let dimension = key(item, &cost.key)?;
    let flat = match &cost.value {
        DimensionValue::Word(word) => tokens::adopt(word).into_token_stream(),
        DimensionValue::Number(number) => quote!(new(#number)),
        DimensionValue::Expression(written) => {
            let cost = converted(item, written, "cost", &quote!(__dimension))?;
            return Some(
                quote!({ let __dimension = #dimension; __ni::Detail::Cost(__dimension, #cost, &[]) }),
            );
        }
        DimensionValue::Formula(written) => return formula(item, &dimension, written),
    };
    Some(quote!(__ni::Detail::Cost(#dimension, __ni::Cost::#flat, &[])))
}

/// The detail for a formula in that dimension.
pub fn formula(item: &Item, dimension: &TokenStream, formula: &Formula) -> Option<TokenStream> {
    let variable = quote!(__dimension);
    let parts: Vec<_> =
        formula.base.iter().map(|part| coefficient(item, part)).collect::<Option<_>>()?;
    let sum = if parts.is_empty() { quote!(0) } else { quote!(#(#parts)+*) };
    let base = quote_spanned!(formula.written.span()=> __ni::base(#variable, #sum));
    let mut terms = Vec::new();
    for term in &formula.terms {
        let (numerator, denominator) =
            (coefficient(item, &term.numerator)?, coefficient(item, &term.denominator)?);
        let name = tokens::text(&term.quantity);
        terms.push(quote_spanned!(term.quantity.span()=> __ni::term(#variable, #numerator, #name, #denominator)));
    }
    // Before Rust 1.89, temporaries outlive a `static`'s initializer only in braces.
    let detail = quote!(__ni::Detail::Cost { 0: #variable, 1: #base, 2: &[#(#terms),*] });
    Some(quote!({ let #variable = #dimension; #detail }))
}

/// An `i128`.
fn coefficient(item: &Item, coefficient: &Coefficient) -> Option<TokenStream> {
    let sign = coefficient.is_negated.then(|| quote!(-));
    let value = match &coefficient.value {
        Number::Literal(number) => Literal::u64_unsuffixed(*number).into_token_stream(),
        Number::Constant(written) => converted(item, written, "integer", &TokenStream::new())?,
    };
    Some(quote!(#sign #value))
}
