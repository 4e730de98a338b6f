//! The `static` classes, and their registration.

use proc_macro2::{Ident, Literal, Punct, Spacing, Span, TokenStream};
use quote::{ToTokens, TokenStreamExt, quote, quote_spanned};

use super::{expression, shape};
use crate::model::{Case, Field, Item};
use crate::parse::keys::{Key, METRICS, Metric, Site};
use crate::parse::template::Piece;
use crate::parse::value::Constant;
use crate::syntax::tokens;
use crate::syntax::types;

pub fn statics(item: &Item, is_broken: bool) -> TokenStream {
    // A transparent case has no class, but its other fields need one to be listed in.
    let has_static = |case: &&Case| {
        !case.is_transparent()
            || is_broken
            || case.listed_fields().next().is_some()
            || !case.keys.properties.is_empty()
    };
    let mut output: TokenStream = item
        .variants_and_root()
        .filter(has_static)
        .map(|case| class(item, case, is_broken))
        .collect();
    // A type that only wraps others describes no node.
    let only_wraps = !item.cases().is_empty() && item.cases().iter().all(Case::is_transparent);
    if !only_wraps && !item.root.keys.has(Key::Unregistered) {
        output.extend(quote!(__ni::register! { __CLASS }));
    }
    output
}

/// The parent's type as a `static` can write it, unless it is one that has been reported.
pub fn parent_type(item: &Item, case: &Case) -> Option<TokenStream> {
    let parent = case.parent_type()?;
    let is_own =
        case.site != Site::Variant && types::is_itself(types::pointee(parent).ty, item.name());
    let is_usable = !is_own && types::parameter_in(parent, &item.generics).is_none();
    is_usable.then(|| types::outside_impl(parent, item.name(), &item.generics))
}

/// The pieces as the runtime's `Piece`s.
impl ToTokens for Piece {
    fn to_tokens(&self, output: &mut TokenStream) {
        output.extend(match self {
            Self::Text(text) => quote!(__ni::Piece::Text(#text)),
            Self::Input(name) => quote!(__ni::Piece::Input(#name)),
            Self::Property(name) => quote!(__ni::Piece::Property(#name)),
        });
    }
}

/// The fields of a `Declaration` that differ from the empty one.
#[derive(Default)]
struct Declaration(TokenStream);

impl Declaration {
    fn set(&mut self, field: &str, value: impl ToTokens) {
        self.0.append(Ident::new(field, Span::call_site()));
        self.0.append(Punct::new(':', Spacing::Alone));
        value.to_tokens(&mut self.0);
        self.0.append(Punct::new(',', Spacing::Alone));
    }

    fn set_some(&mut self, field: &str, value: Option<impl ToTokens>) {
        if let Some(value) = value {
            self.set(field, value);
        }
    }

    fn set_flag(&mut self, field: &str, is_set: bool) {
        self.set_some(field, is_set.then_some(true));
    }
}

fn class(item: &Item, case: &Case, is_broken: bool) -> TokenStream {
    let mut declaration = Declaration::default();
    names(&mut declaration, item, case);
    family(&mut declaration, item, case);
    costs(&mut declaration, item, case);
    members(&mut declaration, item, case);
    declaration.set_flag("is_abstract", case.keys.has(Key::Abstract) || case.site == Site::Enum);
    declaration.set_flag("strict", case.keys.has(Key::Strict) || item.root.keys.has(Key::Strict));
    declaration.set_flag("unregistered", case.keys.has(Key::Unregistered));
    declaration.set_flag("broken", is_broken);

    let (name, fields) = (shape::class_name(case), declaration.0);
    // `build` takes its caller's place for the class's location.
    let build = quote_spanned!(case.name.span()=> build(&#name));
    quote!(static #name: __ni::NodeClass = __ni::Declaration { #fields ..__ni::Declaration::EMPTY }.#build;)
}

fn names(declaration: &mut Declaration, item: &Item, case: &Case) {
    let own = tokens::text(&case.name);
    let name = if case.site == Site::Variant {
        format!("{}::{own}", tokens::text(item.name()))
    } else {
        own.clone()
    };
    let in_module = format!("::{name}");
    declaration.set("name", &name);
    declaration.set("path", quote!(__ni::concat!(__ni::module_path!(), #in_module)));
    declaration.set("bloom_bit", Literal::u64_unsuffixed(bloom_bit(&name)));
    match case.keys.short_name.as_ref().and_then(|text| expression::constant(item, text)) {
        Some(given) => declaration.set("short_name", given),
        None => declaration.set(
            "short_name",
            own.strip_suffix("Node").filter(|rest| !rest.is_empty()).unwrap_or(&own),
        ),
    }
    if let Some(template) = &case.keys.template {
        let pieces = &template.pieces;
        declaration.set("name_template", template.literal.value());
        declaration.set("pieces", quote!(&[#(#pieces),*]));
    }
}

/// One of 64 bits, by a hash of the name.
fn bloom_bit(name: &str) -> u64 {
    let mix = |hash: u64, byte: u8| {
        (hash.rotate_left(23) ^ u64::from(byte)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    };
    1 << (name.bytes().fold(0, mix) >> 58)
}

fn family(declaration: &mut Declaration, item: &Item, case: &Case) {
    if let Some(parent) = parent_type(item, case) {
        declaration.set("parent", quote!(__ni::Some(<#parent as __ni::NodeType>::TYPE)));
        declaration.set_flag("extends", case.parent_field().is_none());
    } else if case.site == Site::Variant {
        declaration.set("parent", quote!(__ni::Some(&__CLASS)));
    }
    if case.site == Site::Enum {
        let classes =
            item.cases().iter().filter(|variant| !variant.is_transparent()).map(shape::class_name);
        declaration.set("variants", quote!(&[#(&#classes),*]));
        let differs = |variant: &Case, metric: &Metric| {
            [metric.key, metric.dynamic_key, Key::Extends].iter().any(|key| variant.keys.has(*key))
                || variant.inner().is_some()
        };
        let [cycles, size] = METRICS
            .each_ref()
            .map(|metric| item.cases().iter().any(|variant| differs(variant, metric)));
        declaration.set("variants_differ", quote!([#cycles, #size]));
    }
}

fn costs(declaration: &mut Declaration, item: &Item, case: &Case) {
    for (metric, keys) in METRICS.iter().zip(&case.keys.costs) {
        let cost = keys.fixed.as_ref().and_then(|cost| constant(item, cost));
        declaration.set_some(metric.key.name(), cost);
        let rationale = keys.rationale.as_ref().and_then(|text| expression::constant(item, text));
        declaration.set_some(metric.rationale_key.name(), rationale);
        declaration.set_flag(metric.dynamic_key.name(), keys.dynamic.is_some());
    }
}

fn members(declaration: &mut Declaration, item: &Item, case: &Case) {
    if let Some(types) = &case.keys.usages {
        let types = types.iter().filter_map(|ty| constant(item, ty));
        declaration.set("allowed_usage_types", quote!(__ni::Some(&[#(#types),*])));
    }
    declaration.set_flag("dynamic_usage_types", case.keys.dynamic_usages.is_some());

    let stored = case.listed_fields().map(|field| {
        let has = |key| field.keys.has(key);
        field_declaration(
            &field.name,
            input_type(item, field),
            has(Key::Successor),
            has(Key::Property),
        )
    });
    let computed = case
        .keys
        .properties
        .iter()
        .map(|(name, _)| field_declaration(&tokens::text(name), None, false, true));
    let fields: Vec<TokenStream> = stored.chain(computed).collect();
    declaration.set_some("fields", (!fields.is_empty()).then(|| quote!(&[#(#fields),*])));
}

fn input_type(item: &Item, field: &Field) -> Option<TokenStream> {
    let given = || constant(item, field.keys.input_type.as_ref()?);
    field.keys.has(Key::Input).then(|| given().unwrap_or_else(|| quote!(__ni::Value)))
}

fn field_declaration(
    name: &str,
    input: Option<TokenStream>,
    successor: bool,
    property: bool,
) -> TokenStream {
    let input = input.map_or_else(|| quote!(None), |ty| quote!(Some(#ty)));
    quote!((#name, __ni::#input, #successor, #property))
}

fn constant(item: &Item, constant: &Constant) -> Option<TokenStream> {
    match constant {
        Constant::Builtin(name) => {
            let name = tokens::adopt(name);
            Some(quote!(__ni::#name))
        }
        Constant::Figure { unit, figure } => {
            let unit = Ident::new(unit, Span::call_site());
            Some(quote!(__ni::#unit::exact(#figure)))
        }
        Constant::Expression(tokens) => expression::constant(item, tokens),
    }
}
