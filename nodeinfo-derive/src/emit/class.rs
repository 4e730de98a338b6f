//! The `static` classes, their details, and their registration.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::Type;

use super::{constants, expression, holdings, shape};
use crate::model::handles::may_be_part;
use crate::model::route::Route;
use crate::model::{Case, Field, Item};
use crate::parse::keys::{BUILT_INS, Key, Site};
use crate::parse::template::Piece;
use crate::syntax::{generics, print, tokens, types};

pub fn statics(item: &Item, is_broken: bool) -> TokenStream {
    let cases = item.variants_and_root().filter(|case| shape::has_static(item, case, is_broken));
    let mut output: TokenStream = cases.map(|case| class(item, case, is_broken)).collect();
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
    let (name, own) = (shape::class_name(case), tokens::text(&case.name));
    let in_module = match case.site {
        Site::Variant => format!("::{}::{own}", tokens::text(item.name())),
        _ => format!("::{own}"),
    };
    let flags = flags(item, case, is_broken);
    let flags = if flags.is_empty() { quote!(0) } else { quote!(#(__ni::#flags)|*) };
    let [cycles, size] = BUILT_INS.each_ref().map(|built_in| {
        let fixed = case.keys.costs[built_in.index].fixed.as_ref();
        fixed.and_then(|cost| constants::built_in(item, cost, built_in)).unwrap_or_else(|| {
            let unset = format_ident!("{}UNSET", built_in.prefix);
            quote!(__ni::#unset)
        })
    });
    let parent = match parent_type(item, case) {
        Some(parent) => Some(quote!(<#parent as __ni::NodeType>::TYPE)),
        None => (case.inherits_from_enum() && !item.is_part()).then(|| quote!(&Class_of_type)),
    };
    let arguments = quote! {
        &#name, __ni::concat!(__ni::module_path!(), #in_module), #flags, #cycles, #size, #parent
    };
    // The class takes its location from the call.
    let mut declaration = if parent.is_some() {
        quote_spanned!(case.name.span()=> __ni::subclass(#arguments))
    } else {
        quote_spanned!(case.name.span()=> __ni::root_class(#arguments))
    };
    let optional = optional_fields(item, case, is_broken);
    if !optional.is_empty() {
        declaration = quote!(__ni::NodeClass { #optional ..#declaration });
    }
    quote!(static #name: __ni::NodeClass = #declaration;)
}

/// The fields of the `NodeClass` that most classes leave empty.
fn optional_fields(item: &Item, case: &Case, is_broken: bool) -> TokenStream {
    let mut output = TokenStream::new();
    if let Some(types) = &case.keys.usages {
        let types = types.iter().filter_map(|ty| constants::constant(item, ty));
        output.extend(quote!(own_usages: __ni::usages(&[#(#types),*]),));
    }
    let fields = fields(item, case);
    if !fields.is_empty() {
        output.extend(quote!(own_fields: &[#(#fields),*],));
    }
    let details = all_details(item, case, is_broken);
    if !details.is_empty() {
        output.extend(quote!(own_details: &[#(#details),*],));
    }
    output
}

fn flags(item: &Item, case: &Case, is_broken: bool) -> Vec<Ident> {
    let (keys, root) = (&case.keys, &item.root.keys);
    let (is_enum, is_variant) = (case.site == Site::Enum, case.site == Site::Variant);
    let variants = if is_enum { item.cases() } else { &[] };
    let is_root = case.parent_type().is_none() && !case.inherits_from_enum();
    let [cycles, size] = &keys.costs;
    let is_catch_all = || {
        keys.pattern
            .as_ref()
            .zip(root.mirrored.as_ref())
            .is_some_and(|(pattern, ty)| pattern.matches_anything(ty))
    };
    let all = [
        ("DYNAMIC_CYCLES", cycles.dynamic.is_some()),
        ("DYNAMIC_SIZE", size.dynamic.is_some()),
        // For a number, which may be `UNSET`, the runtime crate sets these two.
        ("HAS_CYCLES", cycles.dynamic.is_some() || cycles.formula.is_some()),
        ("HAS_SIZE", size.dynamic.is_some() || size.formula.is_some()),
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
        ("ROOT_NAMES_USAGES", is_root && (keys.usages.is_some() || keys.dynamic_usages.is_some())),
        ("LISTS_DIMENSIONS", keys.dimensions.is_some()),
        ("NAMES_DIMENSIONS", names_dimensions(item, case)),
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
    let roles = |input_type: TokenStream, is_successor: &dyn ToTokens, is_property: bool| quote!(__ni::FieldRoles { input_type: #input_type, is_successor: #is_successor, is_property: #is_property });
    if keys.is_container() {
        // Its handles are in no one field, so the type stands for one.
        let input = if keys.inputs.is_some() { quote!(Some(__ni::Value)) } else { quote!(None) };
        let (name, roles) = (
            tokens::text(&case.name),
            roles(quote!(__ni::#input), &keys.successors.is_some(), false),
        );
        return vec![quote!((#name, #roles))];
    }
    let stored = case.listed_fields().map(|field| {
        let (name, is_property) = (&field.name, field.keys.has(Key::Property));
        let given = field.keys.input_type.as_ref().and_then(|ty| constants::constant(item, ty));
        let [is_input, is_successor] =
            [Key::Input, Key::Successor].map(|role| has_role(item, field, role));
        let input_type = || given.clone().unwrap_or_else(|| quote!(__ni::Value));
        let input = match (is_input, &is_successor, is_property) {
            (Ok(true), Ok(false), false) if given.is_none() => {
                return quote!((#name, __ni::FieldRoles::INPUT));
            }
            (Ok(false), Ok(true), false) => return quote!((#name, __ni::FieldRoles::SUCCESSOR)),
            (Ok(false), Ok(false), true) => return quote!((#name, __ni::FieldRoles::PROPERTY)),
            (Ok(false), ..) => quote!(__ni::None),
            (Ok(true), ..) => {
                let input_type = input_type();
                quote!(__ni::Some(#input_type))
            }
            (Err(condition), ..) => {
                let input_type = input_type();
                quote!(const { if #condition { __ni::Some(#input_type) } else { __ni::None } })
            }
        };
        let is_successor = is_successor.map_or_else(|condition| condition, |known| quote!(#known));
        let roles = roles(input, &is_successor, is_property);
        quote!((#name, #roles))
    });
    let computed = keys.properties.iter().map(|(name, _)| {
        let name = tokens::text(name);
        quote!((#name, __ni::FieldRoles::PROPERTY))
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

/// The costs in the user's dimensions come first, and then their rationales: `checks` counts on it.
fn all_details(item: &Item, case: &Case, is_broken: bool) -> Vec<TokenStream> {
    let mut details = Vec::new();
    costs(&mut details, item, case);
    family(&mut details, item, case, is_broken);
    labels(&mut details, item, case);
    if cfg!(feature = "registry") {
        source(&mut details, case);
        details.extend((case.site != Site::Variant && !is_broken).then(|| entered(item)).flatten());
    }
    details
}

/// Whether the class may have, or need, a cost in a dimension of the user's.
pub fn names_dimensions(item: &Item, case: &Case) -> bool {
    !case.keys.dimension_costs.is_empty()
        || case.keys.dimensions.is_some()
        || needs_its_enum(item, case)
}

/// Whether the case is a variant with a parent of its own, whose enum may list dimensions.
fn needs_its_enum(item: &Item, case: &Case) -> bool {
    case.site == Site::Variant
        && (item.root.keys.has(Key::Dimensions) || item.root.keys.has(Key::Extends))
        && case.parent_type().is_some()
}

fn costs(details: &mut Vec<TokenStream>, item: &Item, case: &Case) {
    let keys = &case.keys;
    let rationale = |dimension: TokenStream, text| {
        let text = expression::constant(item, text)?;
        Some(quote!(__ni::Detail::Rationale(#dimension, #text)))
    };
    for cost in &keys.dimension_costs {
        details.extend(constants::dimension_cost(item, cost));
    }
    for (key, text) in &keys.rationales {
        details.extend(constants::key(item, key).and_then(|dimension| rationale(dimension, text)));
    }
    for (built_in, keys) in BUILT_INS.iter().zip(&keys.costs) {
        if let Some(formula) = &keys.formula {
            details.extend(constants::formula(
                item,
                &constants::built_in_dimension(built_in),
                formula,
            ));
        }
        if let Some(text) = &keys.rationale {
            details.extend(rationale(constants::built_in_dimension(built_in), text));
        }
    }
    if let Some(names) = &keys.dimensions {
        let dimensions = names.iter().filter_map(|name| constants::dimension(item, name));
        details.push(quote!(__ni::Detail::Dimensions(&[#(#dimensions),*])));
    }
    let quantities = case.quantity_names();
    if !quantities.is_empty() {
        details.push(quote!(__ni::Detail::Quantities(&[#(#quantities),*])));
    }
    let from_elsewhere = case.quantities_from_elsewhere();
    if !from_elsewhere.is_empty() {
        details.push(quote!(__ni::Detail::QuantitiesFromElsewhere(&[#(#from_elsewhere),*])));
    }
}

fn family(details: &mut Vec<TokenStream>, item: &Item, case: &Case, is_broken: bool) {
    if case.site == Site::Enum && !item.is_part() {
        let classes =
            item.cases().iter().filter(|variant| !variant.is_transparent()).map(shape::class_name);
        details.push(quote!(__ni::Detail::Variants(&[#(&#classes),*])));
    }
    if needs_its_enum(item, case) {
        details.push(quote!(__ni::Detail::VariantOf(&Class_of_type)));
    }
    if case.site != Site::Variant {
        details.extend(holdings::detail(item, is_broken));
    }
}

fn labels(details: &mut Vec<TokenStream>, item: &Item, case: &Case) {
    if let Some(name) =
        case.keys.short_name.as_ref().and_then(|name| expression::constant(item, name))
    {
        details.push(quote!(__ni::Detail::ShortName(#name)));
    }
    if let Some(template) = &case.keys.template {
        let (text, pieces) = (template.literal.value(), &template.pieces);
        details.push(quote!(__ni::Detail::NameTemplate(#text, &[#(#pieces),*])));
    }
}

/// What only the sweep and the table read.
fn source(details: &mut Vec<TokenStream>, case: &Case) {
    let mut expression = |key: &str, tokens| {
        let text = print::text(tokens);
        details.push(quote!(__ni::Detail::Expression(#key, #text)));
    };
    for (built_in, keys) in BUILT_INS.iter().zip(&case.keys.costs) {
        if let Some(dynamic) = &keys.dynamic {
            expression(built_in.dynamic_key.name(), &dynamic.tokens);
        }
    }
    for (name, value) in &case.keys.quantities {
        if let Some(value) = value {
            expression(&tokens::text(name), &value.tokens);
        }
    }
}

/// The fields through which the type may reach itself, for the sweep to follow.
fn entered(item: &Item) -> Option<TokenStream> {
    let mut statements = TokenStream::new();
    for case in item.cases() {
        for field in &case.fields {
            let name = format!("{}.{}", tokens::text(&case.name), field.name);
            let is_region = field.keys.has(Key::Region);
            let types = entered_types(item, field).into_iter();
            for ty in types.filter_map(|ty| holdings::any_instantiation(item, ty)) {
                statements.extend(quote! {
                    __list(__ni::EnteredField {
                        name: #name,
                        is_region: #is_region,
                        class: __ni::ClassOf::<#ty>::OWN.or(__ni::ClassOf::<#ty>::STAND_IN.0),
                    });
                });
            }
        }
    }
    (!statements.is_empty()).then(|| quote!(__ni::Detail::Entered(|__list| { #statements })))
}

/// The parts and nodes in the field. In a type that has no walk, any type may be a node.
fn entered_types<'a>(item: &Item, field: &'a Field) -> Vec<&'a Type> {
    if let Some(route) = &field.route {
        route.parts()
    } else if item.handles.is_none() && field.inner_mark().is_none() && !field.keys.has(Key::Skip) {
        types::items_in(&field.ty).filter(|ty| may_be_part(ty)).collect()
    } else {
        Vec::new()
    }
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
