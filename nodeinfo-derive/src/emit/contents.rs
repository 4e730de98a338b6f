//! What a type holds, as a type that rustc can question, and the checks that question it. The
//! runtime crate's `walk::contents` explains the method.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Type, parse_quote};

use super::shape::{self, Extra};
use super::walk::PartParameters;
use crate::model::handles::{Handles, may_be_part};
use crate::model::route::{Kind, Route};
use crate::model::{Case, Field, Item};
use crate::parse::keys::Key;
use crate::syntax::{generics, tokens, types};

/// One thing that a type holds. The runtime crate's `Question` says what each means.
pub enum Content<'a> {
    /// The node in a `parent` or `transparent` field.
    Inner(&'a Type),
    Part(&'a Type),
    /// A handle that is entered if it is a part.
    MaybePart(&'a Type),
    /// A type in `data`, whose own contents are hidden if it is a part or a node.
    Skipped(&'a Type),
    Edge,
    Handle(&'a Type),
    Data(&'a Type),
    Hidden(&'a Type),
    Shared,
    /// A collection of handles, which is shared unless it has `iter_mut`.
    Collection(&'a Type),
    ByHand(&'a Type),
}

impl Content<'_> {
    /// Whether it may keep some walks from the type, and has no bound of its own.
    pub fn limits_access(&self) -> bool {
        matches!(self, Self::MaybePart(_) | Self::Shared | Self::Collection(_) | Self::ByHand(_))
    }

    /// The type that stands for it in that question.
    pub fn in_question(&self, item: &Item, question: &TokenStream) -> TokenStream {
        let content_if = |content: TokenStream, ty: &Type, test: TokenStream| {
            let probed = generics::outside_impl(ty, item.name(), &item.generics);
            quote!(#question::#content<__ni::If<{ __ni::Probe::<#probed>::#test }, #ty, __ni::AnyNode>>)
        };
        let this = &item.self_type;
        match *self {
            // A type that cannot be entered has been reported, and must not fail each use as well.
            Self::Part(ty) if is_concrete(item, ty) => {
                content_if(quote!(Entered), ty, quote!(IS_ACCOUNTED))
            }
            Self::Inner(ty) | Self::Part(ty) => quote!(#question::Entered<#ty>),
            Self::MaybePart(ty) => content_if(quote!(Entered), ty, quote!(IS_PART)),
            Self::Skipped(ty) => content_if(quote!(Skipped), ty, quote!(IS_ACCOUNTED)),
            Self::Edge => quote!(#question::Edge),
            Self::Handle(ty) => quote!(#question::Handle<#ty>),
            Self::Data(ty) => quote!(#question::Data<#ty>),
            Self::Hidden(ty) => quote!(#question::Hidden<#ty>),
            Self::Shared => quote!(#question::Shared),
            Self::Collection(ty) => {
                let is_mutable = is_mutable(item, ty, None);
                quote!(__ni::If<{ #is_mutable }, (), #question::Shared>)
            }
            Self::ByHand(handle) => quote!(#question::ByHand<#this, #handle>),
        }
    }
}

fn is_concrete(item: &Item, ty: &Type) -> bool {
    generics::parameter_in(ty, &item.generics).is_none()
}

/// A constant that says whether the collection has `iter_mut`.
pub fn is_mutable(item: &Item, collection: &Type, by_name: Option<bool>) -> TokenStream {
    let probed = generics::outside_impl(collection, item.name(), &item.generics);
    by_name
        .map_or_else(|| quote!(__ni::Probe::<#probed>::HAS_ITER_MUT), ToTokens::into_token_stream)
}

pub fn of<'a>(item: &'a Item, handles: &'a Handles) -> Vec<Content<'a>> {
    let (keys, mut contents) = (&item.root.keys, Vec::new());
    if keys.is_container() {
        contents.extend(handles.edges().next().map(|_| Content::Edge));
        contents.extend(handles.others.iter().map(Content::Handle));
        contents.extend(handles.all().map(Content::ByHand));
        contents.extend(keys.has(Key::Container).then_some(Content::Shared));
    }
    let data = keys.data.iter().flatten().flat_map(types::items_in);
    contents
        .extend(data.filter(|ty| may_be_part(ty) && is_concrete(item, ty)).map(Content::Skipped));
    for case in item.cases() {
        let inner = case.inner().map(|field| &field.ty);
        contents.extend(inner.filter(|ty| !is_dyn(types::pointee(ty).ty)).map(Content::Inner));
        for (_, field, route) in case.routed_fields() {
            route.for_each(&mut |step| add_step(item, handles, field, step, &mut contents));
        }
    }
    contents
}

fn add_step<'a>(
    item: &Item,
    handles: &Handles,
    field: &Field,
    step: &'a Route,
    contents: &mut Vec<Content<'a>>,
) {
    match step {
        Route::Hidden(types) | Route::Beside(types, _) => {
            contents
                .extend(types.iter().filter(|ty| !types::is_plain_data(ty)).map(Content::Hidden));
        }
        // In a part that names no inputs, a number may well be one of its holder's.
        Route::Primitive(ty)
            if item.is_part() && handles.inputs.is_empty() && !matches!(**ty, Type::Never(_)) =>
        {
            contents.push(Content::Hidden(ty));
        }
        Route::Handle { kind: Kind::Input | Kind::Successor, .. } if field.is_edge() => {
            contents.push(Content::Edge);
        }
        // A node's mark says that the blocks beside its inputs are meant to be no successors.
        Route::Handle { ty, kind: Kind::Data, .. } if item.is_part() || !field.is_marked_input => {
            contents.push(Content::Data(ty));
        }
        Route::Handle { ty, .. } => contents.push(Content::Handle(ty)),
        Route::MaybePart(ty, _) if is_concrete(item, ty) => contents.push(Content::MaybePart(ty)),
        Route::Part(ty) if !item.is_itself(ty) && !is_dyn(ty) => contents.push(Content::Part(ty)),
        Route::Pointee { is_shared: true, .. } | Route::Each { is_mutable: Some(false), .. }
            if step.has_handles() =>
        {
            contents.push(Content::Shared);
        }
        Route::Each { ty, is_mutable: None, .. } if step.has_handles() => {
            contents.push(Content::Collection(ty));
        }
        _ => {}
    }
}

/// The contents of a `dyn` node cannot be listed, so the walk's bound on it must do.
fn is_dyn(ty: &Type) -> bool {
    matches!(ty, Type::TraitObject(_))
}

/// The contents are the fields of a struct, since the impl itself could not name a private type.
pub fn accounted_impl(item: &Item, contents: &[Content<'_>]) -> TokenStream {
    let (ty, question) = (&item.self_type, quote!(AnyQuestion));
    let fields = tokens::distinct(
        contents.iter().map(|content| content.in_question(item, &question)).collect(),
    );
    let (mut items, mut name) = (TokenStream::new(), quote!((#(#fields,)*)));
    if !contents.iter().all(|content| matches!(content, Content::Edge | Content::Shared)) {
        let mut generics = item.generics.clone();
        generics.params.push(parse_quote!(AnyQuestion: __ni::Question));
        let (parameters, arguments, clause) = generics.split_for_impl();
        let uses_parameters = (!item.generics.params.is_empty()).then(|| quote!(fn(&#ty)));
        items = generics::without_self(
            &quote!(pub struct Contents_of_type #parameters (#(#fields,)* #uses_parameters) #clause;),
            ty,
        );
        name = quote!(Contents_of_type #arguments);
    }
    let contents = quote!(type Contents<AnyQuestion: __ni::Question> = #name;);
    let accounted = quote!(__ni::Accounted<__ni::Own>);
    items.extend(shape::implement(item, &Extra::default(), &accounted, &contents));
    items
}

/// A function, never called, that compiles only if no handle is lost in the types that the keys and
/// the fields name. `has_routes` says that the runtime crate walks the type, as it does most
/// children.
pub fn checks(
    item: &Item,
    handles: &Handles,
    parameters: &PartParameters<'_>,
    has_routes: bool,
) -> TokenStream {
    let mut checker = Checker { item, handles, checks: Vec::new() };
    let inners = item
        .cases()
        .iter()
        .filter_map(Case::inner)
        .filter(|_| item.root.keys.accounts_for_fields());
    let entered = inners
        .map(|field| &field.ty)
        .chain(item.parts())
        .filter(|_| handles.all().next().is_some());
    // What a parameter holds is not known here.
    for part in entered.filter(|part| parameters.named_in(part).next().is_none()) {
        checker.entered(part, "check_entered");
    }
    item.parts().for_each(|part| checker.container(part, "check_container"));
    for (_, field, route) in item.cases().iter().flat_map(Case::routed_fields) {
        if let ([only], true) = (&route.parts()[..], field.keys.has(Key::Region)) {
            checker.container(only, "check_region");
        }
    }
    item.for_each_step(&mut |step| {
        if let Route::MaybePart(ty, kind) = step {
            if has_routes {
                checker.declared_edges(ty, *kind);
            }
            checker.entered(ty, "check_handle");
            if !is_concrete(item, ty) {
                checker.push(ty, &quote!(), "check_generic_handle", &quote!());
            }
        }
    });
    for listed in item.root.keys.data.iter().flatten().chain(&handles.assumptions.map_keys) {
        checker.data(listed);
    }
    for (written, listed) in &handles.assumptions.namesakes {
        checker.push(written, &quote!(), "check_same", &quote!(#listed));
    }
    for handle in handles.from_marks.iter().filter(|handle| may_be_part(handle)) {
        checker.push(handle, &quote!((), _), "check_not_list", &quote!());
    }
    let checks = tokens::distinct(checker.checks);
    if checks.is_empty() {
        return TokenStream::new();
    }
    let mut generics = item.generics.clone();
    generics.params.push(parse_quote!(OwnHandles));
    let (ty, (generics, _, clause)) = (&item.self_type, generics.split_for_impl());
    let own = clause.into_iter().flat_map(|clause| &clause.predicates);
    let (edges, all) = (handles.edges(), handles.all());
    // The parameter brings the bounds that the type implies.
    let node = (!item.generics.params.is_empty()).then(|| quote!(_: &#ty));
    let function = quote! {
        fn _check_handles #generics (#node)
        where
            #(#own,)*
            #(OwnHandles: __ni::NoEdge<#edges, Verdict = __ni::Refused>,)*
            #(OwnHandles: __ni::NoHandle<#all, Verdict = __ni::Refused>,)*
        {
            #(#checks)*
        }
    };
    generics::without_self(&function, ty)
}

struct Checker<'a> {
    item: &'a Item,
    handles: &'a Handles,
    checks: Vec<TokenStream>,
}

impl Checker<'_> {
    fn push(
        &mut self,
        ty: &Type,
        probe_arguments: &TokenStream,
        check: &str,
        arguments: &TokenStream,
    ) {
        let span = tokens::ours(ty.span());
        let check = Ident::new(check, span);
        // rustc may blame any of the arguments.
        let arguments = tokens::respan(arguments, ty.span());
        self.checks.push(
            quote_spanned!(span=> __ni::Probe::<#ty, #probe_arguments>::#check::<#arguments>();),
        );
    }

    fn entered(&mut self, ty: &Type, check: &str) {
        if !self.item.is_itself(types::pointee(ty).ty) {
            let all = self.handles.all();
            self.push(ty, &quote!(), check, &quote!((#(#all),*), OwnHandles));
        }
    }

    /// Fails if the handle is a part with edges that the type does not declare. A generated walk would
    /// fail by itself.
    fn declared_edges(&mut self, handle: &Type, kind: Kind) {
        let Handles { inputs, successors, .. } = self.handles;
        let input = if kind == Kind::Input { quote!(OtherSlot) } else { quote!(InputSlot) };
        let successor =
            if kind == Kind::Successor { quote!(OtherSlot) } else { quote!(SuccessorSlot) };
        let arguments = quote! {
            __ni::TakesOnly<(#(#inputs,)*), (#(#successors,)*)>, (), __ni::Unchecked<__ni::#input, __ni::#successor>
        };
        self.push(handle, &quote!(), "enter_handle", &arguments);
    }

    /// Makes that check if the part is a container of one of the handles. Only its holder knows those
    /// that it may have forgotten to name.
    fn container(&mut self, part: &Type, check: &str) {
        let Self { item, handles, .. } = *self;
        if is_concrete(item, part) && !item.is_itself(part) {
            for handle in handles.all().filter(|handle| generics::is_static(handle, &item.generics))
            {
                let handle = tokens::respan(&handle.to_token_stream(), part.span());
                self.push(part, &handle, check, &quote!());
            }
        }
    }

    fn data(&mut self, listed: &Type) {
        let (generics, matcher) = (&self.item.generics, self.item.matcher());
        // A standard container has the errors of its items, which are checked in its place.
        for ty in types::items_in(listed)
            .filter(|ty| !generics::is_open(ty, generics) || !matches!(ty, Type::Path(_)))
        {
            if types::is_plain_data(ty) && !std::ptr::eq(ty, types::bare(listed)) {
                continue;
            }
            self.push(ty, &quote!(), "check_skipped", &quote!(OwnHandles));
            if generics::is_static(ty, &self.item.generics) {
                self.push(ty, &quote!(), "check_skipped_items", &quote!(OwnHandles));
                let mut earlier: Vec<&Type> = Vec::new();
                for handle in self
                    .handles
                    .all()
                    .filter(|handle| generics::is_static(handle, &self.item.generics))
                {
                    if !earlier.iter().any(|other| matcher.is_identical(handle, other)) {
                        self.push(ty, &quote!(#handle, _), "check_not_handle", &quote!());
                        earlier.push(handle);
                    }
                }
            }
        }
    }
}
