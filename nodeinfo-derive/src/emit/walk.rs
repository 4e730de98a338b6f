//! The impl of `Walk`, from which every `for_each_*` follows. The runtime crate's `walk` module
//! shows an example of it, and explains how rustc checks it.

use std::collections::BTreeMap;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::Type;
use syn::spanned::Spanned;

use super::child::Child;
use super::contents::{self, Content};
use super::shape::{self, Extra, FieldRefs};
use crate::model::handles::Handles;
use crate::model::route::{Kind, Route};
use crate::model::{Case, Field, Item};
use crate::parse::keys::Key;
use crate::syntax::{generics, tokens, types};

/// After an error the walk is empty, so that uses of the type add no errors.
pub fn impls(item: &Item, child: Option<&Child<'_>>, is_broken: bool) -> TokenStream {
    if child.is_some_and(Child::is_only_parent) {
        return TokenStream::new();
    }
    let no_handles = Handles::default();
    let Some(handles) = item.handles.as_ref().or(is_broken.then_some(&no_handles)) else {
        return TokenStream::new();
    };
    let walk = Walk { item, handles, parameters: PartParameters::of(item, handles) };
    let has_routes = child.is_some_and(Child::has_routes);
    let mut impls = TokenStream::new();
    if child.is_none_or(|child| child.only_edge.is_none()) {
        let mut contents = if is_broken { Vec::new() } else { contents::of(item, handles) };
        // The runtime crate adds a `Child`'s parent to its contents.
        contents.retain(|content| child.is_none() || !matches!(content, Content::Inner(_)));
        impls.extend((!has_routes).then(|| walk.walk_impl(&contents, is_broken)));
        impls.extend([walk.handle_impls(is_broken), contents::accounted_impl(item, &contents)]);
    }
    if !is_broken {
        impls.extend(contents::checks(item, handles, &walk.parameters, has_routes));
    }
    impls
}

/// The type parameters that no key names, which may therefore stand for parts or nodes.
///
/// Types may hold each other, and then bounds on each other would be circular, which rustc refuses.
/// So a bound goes on a parameter wherever that will do.
pub struct PartParameters<'a> {
    all: Vec<&'a Ident>,
    /// Those that a field holds on their own, and so surely are parts or nodes.
    entered: Vec<&'a Ident>,
}

impl<'a> PartParameters<'a> {
    fn of(item: &'a Item, handles: &Handles) -> Self {
        let named = || handles.all().chain(item.root.keys.data.iter().flatten());
        let parameters = item.generics.type_params().map(|parameter| &parameter.ident);
        let all: Vec<_> =
            parameters.filter(|name| !named().any(|ty| generics::names(ty, name))).collect();
        let inners =
            item.cases().iter().filter_map(Case::inner).map(|field| types::pointee(&field.ty).ty);
        let held: Vec<&Type> =
            if all.is_empty() { Vec::new() } else { inners.chain(item.parts()).collect() };
        let is_entered = |name: &&Ident| {
            held.iter().any(|ty| matches!(ty, Type::Path(path) if path.path.is_ident(*name)))
        };
        Self { entered: all.iter().copied().filter(is_entered).collect(), all }
    }

    pub fn named_in(&self, ty: &Type) -> impl Iterator<Item = &'a Ident> {
        self.all.iter().copied().filter(move |name| generics::names(ty, name))
    }
}

/// How the impl comes to know that a part or a node in a field can be walked.
#[derive(PartialEq)]
enum Evidence {
    /// It is the type itself.
    Itself,
    /// It may be any type, so the impl has a bound on it.
    Open,
    /// It depends on a parameter that may or may not be a part, so the impl has a bound on it.
    Bound,
    /// rustc finds its impl.
    Impl,
}

/// The routes of one method, each of which is built once, however many fields take it.
#[derive(Default)]
struct Routes {
    positions: BTreeMap<String, usize>,
    statements: TokenStream,
}

impl Routes {
    fn name(&mut self, route: &TokenStream, span: Span) -> Ident {
        let next = self.positions.len();
        let position = *self.positions.entry(route.to_string()).or_insert(next);
        let name = format_ident!("__route{position}", span = span);
        if position == next {
            self.statements.extend(quote!(let #name = #route;));
        }
        name
    }
}

struct Walk<'a> {
    item: &'a Item,
    handles: &'a Handles,
    parameters: PartParameters<'a>,
}

impl<'a> Walk<'a> {
    fn walk_impl(&self, contents: &[Content<'_>], is_broken: bool) -> TokenStream {
        let item = self.item;
        let extra = Extra {
            lifetimes: vec![quote!('__walk)],
            parameters: vec![
                quote!(AnyVisitor: __ni::Visitor<'__walk>),
                quote!(AnyAccess: __ni::Access),
            ],
            bounds: self.bounds(contents, is_broken),
        };
        let is_part = item.is_part().then(|| {
            quote!(
                #[inline(always)]
                fn __is_part(&self) -> __ni::bool {
                    true
                }
            )
        });
        let methods =
            [false, true].map(|is_mut| (!is_broken).then(|| self.method(is_mut)).flatten());
        let name = quote!(__ni::Walk<'__walk, AnyVisitor, AnyAccess, __ni::Own>);
        shape::implement(item, &extra, &name, &quote!(#is_part #(#methods)*))
    }

    fn evidence(&self, part: &Type) -> Evidence {
        let (item, matcher) = (self.item, self.item.matcher());
        let is_entered = |name| self.parameters.entered.contains(&name);
        if item.is_itself(part) {
            Evidence::Itself
        } else if generics::is_bare_parameter(part, &item.generics)
            || matches!(part, Type::TraitObject(_))
        {
            Evidence::Open
        } else if self.parameters.named_in(part).all(is_entered)
            || matcher.mentions(part, &types::named(item.name()))
        {
            Evidence::Impl
        } else {
            Evidence::Bound
        }
    }

    fn bounds(&self, contents: &[Content<'_>], is_broken: bool) -> Vec<TokenStream> {
        let (item, handles) = (self.item, self.handles);
        let walk = |access: TokenStream| quote!(__ni::Walk<'__walk, AnyVisitor, #access>);
        let mut bounds = shape::node_bounds(item);
        for (list, kind) in [(&handles.inputs, Kind::Input), (&handles.successors, Kind::Successor)]
        {
            let slot = slot(kind);
            bounds.extend(
                list.iter().map(|handle| quote!(AnyVisitor: __ni::Visit<'__walk, #slot, #handle>)),
            );
        }
        if is_broken {
            return bounds;
        }
        let is_generic = |ty: &&Type| generics::parameter_in(ty, &item.generics).is_some();
        bounds.extend(
            handles.others.iter().filter(is_generic).map(|handle| quote!(#handle: 'static)),
        );
        for (position, field) in item
            .cases()
            .iter()
            .enumerate()
            .filter_map(|(position, case)| Some((position, case.inner()?)))
        {
            let ty = shape::bounded_type(item, field);
            bounds.extend(match (&field.recursion, self.distinct_route(position)) {
                // A bound on the type itself would be circular.
                (Some(recursion), _) => {
                    recursion.is_shared.then(|| quote!(AnyAccess::Shared: __ni::Unpin))
                }
                (None, Some(route)) => {
                    Some(quote!(#route: __ni::Route<'__walk, #ty, AnyVisitor, AnyAccess>))
                }
                (None, None) => Some(quote!(#ty: __ni::Walk<'__walk, AnyVisitor, AnyAccess>)),
            });
        }
        for part in item.parts() {
            let (ours, unchecked) = (walk(quote!(AnyAccess)), walk(inner_access(None)));
            match self.evidence(part) {
                Evidence::Itself => {}
                Evidence::Open | Evidence::Bound => bounds.push(quote!(#part: #ours)),
                Evidence::Impl => {
                    bounds.extend(
                        self.parameters
                            .named_in(part)
                            .map(|name| quote!(#name: #unchecked + __ni::NodeInfo)),
                    );
                    let entered = Content::Part(part).in_question(item, &quote!(AnyAccess));
                    bounds.push(quote!(#entered: __ni::Unpin));
                }
            }
        }
        for content in contents.iter().filter(|content| content.limits_access()) {
            let content = content.in_question(item, &quote!(AnyAccess));
            bounds.push(quote!(#content: __ni::Unpin));
        }
        tokens::distinct(bounds)
    }

    /// The route into the inner field of the variant at that position, if two variants could hold
    /// types that differ only in a lifetime.
    fn distinct_route(&self, position: usize) -> Option<TokenStream> {
        let has_lifetimes = self.item.is_enum() && self.item.generics.lifetimes().next().is_some();
        has_lifetimes.then(|| quote!(__ni::Enter::<AnyAccess, #position>))
    }

    fn method(&self, is_mut: bool) -> Option<TokenStream> {
        let body = if self.item.root.keys.is_container() {
            self.by_hand(is_mut)
        } else {
            let (mut is_empty, mut routes) = (true, Routes::default());
            let body = shape::dispatch(self.item, is_mut, quote!(false), |case, refs| {
                let steps = self.steps(case, refs, &mut routes, is_mut);
                is_empty &= steps.is_empty();
                (!steps.is_empty()).then(|| quote!(#(#steps)||*))
            });
            let routes = routes.statements;
            (!is_empty).then(|| quote!(#routes #body))
        }?;
        let (name, mutability) =
            if is_mut { (quote!(__walk_mut), quote!(mut)) } else { (quote!(__walk), quote!()) };
        Some(quote! {
            #[inline(always)]
            fn #name(&'__walk #mutability self, __visitor: &mut AnyVisitor, __path: __ni::FieldPath<AnyAccess>) -> __ni::bool {
                #body
            }
        })
    }

    /// The body for a `container`.
    fn by_hand(&self, is_mut: bool) -> Option<TokenStream> {
        let keys = &self.item.root.keys;
        let span =
            keys.span_of(Key::ContainerMut).or(keys.span_of(Key::Container).filter(|_| !is_mut))?;
        let (span, method) = (tokens::ours(span), if is_mut { "walk_mut" } else { "walk" });
        let method = Ident::new(method, span);
        let Handles { inputs, successors, others, .. } = self.handles;
        let lists = [(inputs, Kind::Input), (successors, Kind::Successor), (others, Kind::Other)];
        let handles = lists
            .into_iter()
            .flat_map(|(list, kind)| list.iter().map(move |handle| (handle, kind)));
        // Each branch lends the container for the whole walk, so only the one that is wanted may run.
        let branches = handles.map(|(handle, kind)| {
            let (route, role) = (slot(kind), role(kind));
            quote_spanned! {span=>
                if __ni::ByHand::<#route, #handle>::is_wanted::<AnyVisitor>(#role, __path) {
                    __ni::ByHand::<#route, #handle>::#method(#role, self, __visitor, __ni::FieldPath::field(__path, &Class_of_type, 0))
                } else
            }
        });
        Some(quote!(#(#branches)* { false }))
    }

    /// The calls for one case. That for the inner field comes first.
    fn steps(
        &self,
        case: &'a Case,
        refs: &mut FieldRefs<'a>,
        routes: &mut Routes,
        is_mut: bool,
    ) -> Vec<TokenStream> {
        let method = |span| Ident::new(if is_mut { "walk_mut" } else { "walk" }, span);
        let mut steps = Vec::new();
        if let Some(field) = case.inner() {
            let value = refs.field(field);
            let route = self.distinct_route(refs.position).filter(|_| field.recursion.is_none());
            steps.push(if let Some(route) = route {
                let method = method(Span::call_site());
                quote!(__ni::Route::#method(#route::ROUTE, #value, __visitor, __path))
            } else {
                let method = if is_mut { quote!(__walk_mut) } else { quote!(__walk) };
                quote!(__ni::Walk::<AnyVisitor, AnyAccess>::#method(#value, __visitor, __path))
            });
        }
        for (index, field, route) in case.routed_fields() {
            if !route.is_followed() || is_mut && route.is_empty() {
                continue;
            }
            let span = tokens::ours(field.ty.span());
            let mut way = self.route(route, span);
            if route.any(&|step| matches!(step, Route::Part(_) | Route::MaybePart(..))) {
                way = routes.name(&way, span).into_token_stream();
            }
            let (value, path) = (refs.field(field), field_path(field));
            steps.push(if let Some(index) = index {
                let method = Ident::new(if is_mut { "field_mut" } else { "field" }, span);
                let class = shape::class_name(case);
                quote_spanned!(span=> __ni::Route::#method(#way, #value, __visitor, #path, &#class, #index))
            } else {
                let method = method(span);
                quote_spanned!(span=> __ni::Route::#method(#way, #value, __visitor, #path))
            });
        }
        steps
    }

    /// `span` is that of the field's type.
    fn route(&self, route: &Route, span: Span) -> TokenStream {
        let next = |route| self.route(route, span);
        match route {
            Route::Hidden(_) | Route::Primitive(_) => quote_spanned!(span=> __ni::Skip),
            Route::Nested => quote_spanned!(span=> __ni::ShowNested),
            Route::Standard => quote_spanned!(span=> __ni::Standard),
            Route::Handle { kind: Kind::Input, inside, .. } if inside.is_empty() => {
                quote_spanned!(span=> __ni::INPUT)
            }
            Route::Handle { kind: Kind::Successor, inside, .. } if inside.is_empty() => {
                quote_spanned!(span=> __ni::SUCCESSOR)
            }
            Route::Handle { ty, kind, inside } => {
                let inside = if inside.is_empty() { quote!(__ni::Skip) } else { next(inside) };
                match kind {
                    Kind::Input => quote_spanned!(span=> __ni::Input(#inside)),
                    Kind::Successor => {
                        quote_spanned!(span=> __ni::Successor(#inside, __ni::Role::Successor))
                    }
                    Kind::PhiBlock => {
                        quote_spanned!(span=> __ni::Successor(#inside, __ni::Probe::<#ty>::ROLE_UNDER_INPUT))
                    }
                    Kind::Other | Kind::Data => {
                        quote_spanned!(span=> __ni::Other::<#ty, _>(#inside, __ni::PhantomData))
                    }
                }
            }
            Route::MaybePart(ty, kind) => probed(ty, "enter_handle", &inner_access(Some(*kind))),
            Route::Part(ty) => {
                let is_pooled = self.handles.mentioned_in(ty, &self.item.matcher()).is_some();
                let method = if is_pooled { "enter_generic_part" } else { "enter_part" };
                match self.evidence(ty) {
                    Evidence::Itself | Evidence::Open => quote!(__ni::Enter::<AnyAccess>::ROUTE),
                    Evidence::Bound => probed(ty, method, &quote!(AnyAccess)),
                    Evidence::Impl => probed(ty, method, &inner_access(None)),
                }
            }
            Route::Beside(_, route) => next(route),
            Route::Items(route) => {
                let route = next(route);
                quote_spanned!(span=> __ni::Items(#route))
            }
            Route::Pointee { route, .. } => {
                let route = next(route);
                quote_spanned!(span=> __ni::Pointee(#route))
            }
            Route::Tuple(routes) => {
                let routes = routes.iter().map(next);
                quote_spanned!(span=> (#(#routes,)*))
            }
            Route::Each { ty, item, route, is_mutable } => {
                let (route, is_mutable) =
                    (next(route), contents::is_mutable(self.item, ty, *is_mutable));
                quote_spanned!(span=> __ni::Each::<#item, _, { #is_mutable }>(#route, __ni::PhantomData))
            }
        }
    }

    /// The impls that say which handles `for_each_handle` may be asked for.
    fn handle_impls(&self, is_broken: bool) -> TokenStream {
        let (item, handles) = (self.item, self.handles);
        let has_handle = |handle: &TokenStream, extra: &Extra| {
            let name = quote!(__ni::HasHandle<#handle, __ni::Own>);
            shape::implement(item, extra, &name, &TokenStream::new())
        };
        if is_broken
            || handles.all().next().is_none()
                && item.parts().next().is_none()
                && item.root.keys.handles.is_none()
        {
            // A type with no handles of its own has those of the nodes inside it.
            let inners = item
                .cases()
                .iter()
                .filter_map(Case::inner)
                .filter(|field| field.recursion.is_none() && !is_broken);
            let bounds = inners.enumerate().map(|(index, field)| {
                let inner = shape::bounded_type(item, field);
                if item.generics.lifetimes().next().is_some() {
                    quote!(#inner: __ni::Distinctly<AnyHandle, #index>)
                } else {
                    quote!(#inner: __ni::HasHandle<AnyHandle>)
                }
            });
            let extra = Extra {
                parameters: vec![quote!(AnyHandle)],
                bounds: tokens::distinct(bounds.collect()),
                ..Extra::default()
            };
            return has_handle(&quote!(AnyHandle), &extra);
        }
        let (mut impls, mut earlier) = (TokenStream::new(), Vec::<&Type>::new());
        let candidates = handles
            .inputs
            .first()
            .into_iter()
            .chain(handles.successors.first())
            .chain(&handles.others);
        for handle in candidates.filter(|handle| !generics::borrows(handle, &item.generics)) {
            if let Some(distinct) = distinct_handle(item, handle, &earlier) {
                impls.extend(has_handle(&distinct, &Extra::default()));
                earlier.push(handle);
            }
        }
        if earlier.len() > 1 {
            // rustc compares the impls through `If` only if one of the types is the user's crate's.
            impls.extend(quote!(
                pub struct Repeated_handle<const INDEX: __ni::usize>;
            ));
        }
        impls
    }
}

/// The handle as a type that is none of the earlier ones, since two impls may not overlap. `None`
/// if it is one of them, or may be for some arguments.
fn distinct_handle(item: &Item, handle: &Type, earlier: &[&Type]) -> Option<TokenStream> {
    let (generics, matcher) = (&item.generics, item.matcher());
    let is_concrete = |ty: &Type| generics::parameter_in(ty, generics).is_none();
    let mut repeats = Vec::new();
    for other in earlier {
        if matcher.is_identical(handle, other) {
            return None;
        } else if is_concrete(handle) && is_concrete(other) {
            repeats.push(quote!(__ni::Same::<#handle, #other>::IS_SAME));
        } else if matcher.may_unify(handle, other) {
            return None;
        }
    }
    let index = earlier.len();
    Some(if repeats.is_empty() {
        handle.to_token_stream()
    } else {
        quote!(__ni::If<{ #(#repeats)||* }, Repeated_handle<#index>, #handle>)
    })
}

/// The route into a type that rustc must judge. An error is blamed on that type.
fn probed(ty: &Type, method: &str, access: &TokenStream) -> TokenStream {
    let span = tokens::ours(ty.span());
    let method = Ident::new(method, span);
    quote_spanned!(span=> __ni::Probe::<#ty>::#method::<AnyVisitor, AnyAccess, #access>())
}

fn field_path(field: &Field) -> TokenStream {
    let mut field_path = quote!(__path);
    if let Some(mark) = field.output.map(|mark| Ident::new(mark, Span::call_site())) {
        field_path = quote!(__ni::FieldPath::marked(#field_path, __ni::Role::#mark));
    }
    if field.keys.has(Key::Region) {
        field_path = quote!(__ni::FieldPath::region(#field_path));
    }
    field_path
}

fn slot(kind: Kind) -> TokenStream {
    match kind {
        Kind::Input => quote!(AnyAccess::Input),
        Kind::Successor | Kind::PhiBlock => quote!(AnyAccess::Successor),
        Kind::Other | Kind::Data => quote!(__ni::OtherSlot),
    }
}

fn role(kind: Kind) -> TokenStream {
    match kind {
        Kind::Input => quote!(__ni::Role::Input),
        Kind::Successor => quote!(__ni::Role::Successor),
        Kind::PhiBlock | Kind::Other | Kind::Data => quote!(__ni::Role::Other),
    }
}

/// The access with which a part is entered. If it is a handle of that kind, it takes the place of the
/// edges of that kind inside it.
fn inner_access(handle: Option<Kind>) -> TokenStream {
    let [input, successor] = [Kind::Input, Kind::Successor].map(|kind| match handle {
        Some(Kind::PhiBlock) if kind == Kind::Successor => slot(Kind::Other),
        _ if handle == Some(kind) => slot(Kind::Other),
        _ => slot(kind),
    });
    quote!(__ni::Unchecked<#input, #successor>)
}
