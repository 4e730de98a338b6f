//! The `static` classes, and their registration.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{quote, quote_spanned};

use super::{details, figures, shape};
use crate::model::route::Route;
use crate::model::{Case, Field, Item};
use crate::parse::keys::{BUILT_INS, Key, Site};
use crate::syntax::{generics, tokens, types};

pub fn statics(item: &Item, is_broken: bool) -> TokenStream {
    let cases = item.variants_and_root().filter(|case| shape::has_static(item, case, is_broken));
    let mut output: TokenStream = cases.map(|case| class(item, case, is_broken)).collect();
    if !item.is_part() && item.cases().iter().any(Case::inherits_from_enum) {
        output.extend(quote!(
            static __ANCESTRY: __ni::Ancestry = __ni::Ancestry::of(&Class_of_type);
        ));
    }
    if cfg!(feature = "registry") && !item.root.keys.has(Key::Unregistered) && !item.is_part() {
        output.extend(quote!(__ni::register! { Class_of_type }));
    }
    output
}

/// The parent's type as a `static` can write it, unless it is one that has been reported.
pub fn parent_type(item: &Item, case: &Case) -> Option<TokenStream> {
    let parent = case.parent_type()?;
    let is_own =
        case.site != Site::Variant && types::is_itself(types::pointee(parent).ty, item.name());
    let is_usable = !is_own && generics::parameter_in(parent, &item.generics).is_none();
    is_usable.then(|| generics::outside_impl(parent, item.name(), &item.generics))
}

fn class(item: &Item, case: &Case, is_broken: bool) -> TokenStream {
    let own = tokens::text(&case.name);
    let name = if case.site == Site::Variant {
        format!("{}::{own}", tokens::text(item.name()))
    } else {
        own
    };
    let (in_module, length) = (format!("::{name}"), Literal::usize_unsuffixed(name.len()));
    let name = shape::class_name(case);
    let location = quote_spanned!(case.name.span()=> __ni::Location::caller());
    let mut declaration = quote! {
        path: __ni::concat!(__ni::module_path!(), #in_module),
        name_length: #length,
        location: #location,
        this: __ni::Some(&#name),
    };
    let flags = flags(item, case, is_broken);
    if !flags.is_empty() {
        declaration.extend(quote!(flags: #(__ni::#flags)|*,));
    }
    if let Some(parent) = parent_type(item, case) {
        declaration.extend(quote!(ancestry: <#parent as __ni::NodeType>::__ANCESTRY,));
    } else if case.inherits_from_enum() && !item.is_part() {
        declaration.extend(quote!(ancestry: &__ANCESTRY,));
    }
    for (built_in, keys) in BUILT_INS.iter().zip(&case.keys.costs) {
        if let Some(cost) =
            keys.fixed.as_ref().and_then(|cost| figures::built_in(item, cost, built_in))
        {
            let key = Ident::new(built_in.key.name(), Span::call_site());
            declaration.extend(quote!(#key: #cost,));
        }
    }
    let fields = fields(item, case);
    if !fields.is_empty() {
        declaration.extend(quote!(fields: &[#(#fields),*],));
    }
    let details = details::all(item, case, is_broken);
    if !details.is_empty() {
        declaration.extend(quote!(details: &[#(#details),*],));
    }
    // Before Rust 1.89, temporaries outlive a `static`'s initializer only in braces.
    quote! {
        static #name: __ni::NodeClass =
            __ni::NodeClass { 0: __ni::Declaration { #declaration ..__ni::Declaration::EMPTY } };
    }
}

fn flags(item: &Item, case: &Case, is_broken: bool) -> Vec<Ident> {
    let (keys, root) = (&case.keys, &item.root.keys);
    let (is_enum, is_variant) = (case.site == Site::Enum, case.site == Site::Variant);
    let variants = if is_enum { item.cases() } else { &[] };
    let [cycles, size] = &keys.costs;
    let is_catch_all = || {
        keys.pattern
            .as_ref()
            .zip(root.mirrored.as_ref())
            .is_some_and(|(it, ty)| it.matches_anything(ty))
    };
    let all = [
        ("DYNAMIC_CYCLES", cycles.dynamic.is_some()),
        ("DYNAMIC_SIZE", size.dynamic.is_some()),
        ("BUILT_IN_FORMULA", cycles.formula.is_some() || size.formula.is_some()),
        ("ABSTRACT", keys.has(Key::Abstract) || is_enum || item.is_part()),
        ("STRICT", keys.has(Key::Strict) || root.has(Key::Strict)),
        ("UNREGISTERED", keys.has(Key::Unregistered)),
        ("BROKEN", is_broken),
        ("EXTENDS", keys.extends.is_some() && case.parent_field().is_none()),
        ("ENUM", is_enum),
        ("VARIANT", is_variant),
        ("LEAVES_ITS_ENUM", is_variant && case.parent_type().is_some()),
        ("ONLY_WRAPS", !variants.is_empty() && variants.iter().all(Case::is_transparent)),
        ("TRANSPARENT", case.is_transparent()),
        ("HOLDS_NODES", !is_variant && item.cases().iter().any(Case::is_transparent)),
        ("DYNAMIC_USAGES", keys.dynamic_usages.is_some()),
        ("LISTS_DIMENSIONS", keys.dimensions.is_some()),
        ("NAMES_DIMENSIONS", details::name_dimensions(item, case)),
        ("CATCH_ALL", is_catch_all()),
        ("KEYS_ON_ENUM", is_variant && root.has(Key::Variant)),
        ("GIVES_QUANTITIES", case.gives_quantities()),
    ];
    let mut flags = Vec::new();
    for (name, is_set) in all {
        if is_set {
            flags.push(Ident::new(name, Span::call_site()));
        }
    }
    flags
}

/// The class's `FieldDeclaration`s.
fn fields(item: &Item, case: &Case) -> Vec<TokenStream> {
    let keys = &case.keys;
    if keys.is_container() {
        // Its handles are in no one field, so the type stands for one.
        let input = if keys.inputs.is_some() { quote!(Some(__ni::Value)) } else { quote!(None) };
        let (name, is_successor) = (tokens::text(&case.name), keys.successors.is_some());
        return vec![quote!((#name, __ni::#input, #is_successor, false))];
    }
    let stored = case.listed_fields().map(|field| {
        let (name, is_property) = (&field.name, field.keys.has(Key::Property));
        let given = field.keys.input_type.as_ref().and_then(|ty| figures::constant(item, ty));
        let input_type = given.unwrap_or_else(|| quote!(__ni::Value));
        let input = match has_role(item, field, Key::Input) {
            Ok(true) => quote!(__ni::Some(#input_type)),
            Ok(false) => quote!(__ni::None),
            Err(condition) => {
                quote!(const { if #condition { __ni::Some(#input_type) } else { __ni::None } })
            }
        };
        let is_successor = has_role(item, field, Key::Successor)
            .map_or_else(|condition| condition, |known| quote!(#known));
        quote!((#name, #input, #is_successor, #is_property))
    });
    let computed = keys.properties.iter().map(|(name, _)| {
        let name = tokens::text(name);
        quote!((#name, __ni::None, false, true))
    });
    stored.chain(computed).collect()
}

/// Whether the field may hold edges in that role, or else the constant that tells. It does if one
/// of its handles is a part.
fn has_role(item: &Item, field: &Field, role: Key) -> Result<bool, TokenStream> {
    let (Some(handles), Some(route)) = (&item.handles, &field.route) else {
        return Ok(field.keys.has(role));
    };
    let is_declared =
        !if role == Key::Input { &handles.inputs } else { &handles.successors }.is_empty();
    if field.keys.has(role) || !is_declared || field.output == Some("Output") {
        return Ok(field.keys.has(role));
    }
    let mut conditions = Vec::new();
    route.for_each(&mut |step| match step {
        Route::MaybePart(ty, _) if generics::parameter_in(ty, &item.generics).is_none() => {
            let ty = generics::outside_impl(ty, item.name(), &item.generics);
            conditions.push(quote!(__ni::Probe::<#ty>::IS_PART));
        }
        _ => {}
    });
    if conditions.is_empty() { Ok(false) } else { Err(quote!(#(#conditions)|*)) }
}
