//! The items of a collection that is marked `each`, lent for as long as the collection is.

#![expect(clippy::unused_self, reason = "method lookup is the point")]

use core::marker::PhantomData;
use core::ops::Deref;
use core::slice;

use super::lend::cannot_rewrite;

/// What a collection of `Item` yields: one of them, or for `VecDeque<[Item; 2]>` an array. The macro
/// cannot tell that from `SmallVec<[Item; 2]>`.
pub trait OneOrMore<Item> {
    /// The items.
    fn items(&self) -> &[Item];

    /// The items, to rewrite.
    fn items_mut(&mut self) -> &mut [Item];
}

impl<Item> OneOrMore<Item> for Item {
    #[inline(always)]
    fn items(&self) -> &[Item] {
        slice::from_ref(self)
    }

    #[inline(always)]
    fn items_mut(&mut self) -> &mut [Item] {
        slice::from_mut(self)
    }
}

impl<Item, const N: usize> OneOrMore<Item> for [Item; N] {
    #[inline(always)]
    fn items(&self) -> &[Item] {
        self
    }

    #[inline(always)]
    fn items_mut(&mut self) -> &mut [Item] {
        self
    }
}

/// A reference to a collection of `Item`.
#[diagnostic::on_unimplemented(
    message = "this field is marked `each`, but `{Self}` does not iterate over `&{Item}`",
    label = "not a collection of `{Item}`",
    note = "the items are taken to be of the collection's type argument; for a map, implement `LendHandles` on a type of your own"
)]
pub trait LendsItems<'a, Item: 'a> {
    /// The items.
    fn lend_items(self) -> impl Iterator<Item = &'a Item>;
}

#[diagnostic::do_not_recommend]
impl<'a, C, Yielded: OneOrMore<Item> + 'a, Item: 'a> LendsItems<'a, Item> for C
where
    C: IntoIterator<Item = &'a Yielded>,
{
    #[inline(always)]
    fn lend_items(self) -> impl Iterator<Item = &'a Item> {
        self.into_iter().flat_map(OneOrMore::items)
    }
}

/// Has the method for a collection `C` that can be iterated to write.
pub struct Each<C: ?Sized, Item>(Unwritable<Item>, PhantomData<C>);

/// Has the method for one that cannot.
pub struct Unwritable<Item>(PhantomData<Item>);

impl<C: ?Sized, Item> Each<C, Item> {
    /// The one value.
    pub const LOOKUP: Self = Self(Unwritable(PhantomData), PhantomData);

    /// Visits each item, until `visit` says that it is done.
    #[inline(always)]
    pub fn read<'a, B>(
        &self,
        items: &'a C,
        borrower: &mut B,
        mut visit: impl FnMut(&'a Item, &mut B) -> bool,
    ) where
        &'a C: LendsItems<'a, Item>,
        Item: 'a,
    {
        items.lend_items().any(|item| visit(item, borrower));
    }
}

/// A unique reference to a collection of `Item`.
pub trait LendsItemsMut<'a, Item: 'a> {
    /// The items.
    fn lend_items_mut(self) -> impl Iterator<Item = &'a mut Item>;
}

impl<'a, C, Yielded: OneOrMore<Item> + 'a, Item: 'a> LendsItemsMut<'a, Item> for C
where
    C: IntoIterator<Item = &'a mut Yielded>,
{
    #[inline(always)]
    fn lend_items_mut(self) -> impl Iterator<Item = &'a mut Item> {
        self.into_iter().flat_map(OneOrMore::items_mut)
    }
}

impl<'a, C: ?Sized + 'a, Item: 'a> Each<C, Item>
where
    &'a mut C: LendsItemsMut<'a, Item>,
{
    /// The same, to rewrite.
    #[inline(always)]
    pub fn write<B>(
        &self,
        items: &'a mut C,
        borrower: &mut B,
        mut visit: impl FnMut(&'a mut Item, &mut B) -> bool,
    ) {
        items.lend_items_mut().any(|item| visit(item, borrower));
    }
}

impl<C: ?Sized, Item> Deref for Each<C, Item> {
    type Target = Unwritable<Item>;

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<Item> Unwritable<Item> {
    /// Fails the build, if a walk that rewrites is compiled.
    #[inline(always)]
    pub fn write<'a, C: ?Sized, B>(
        &self,
        _: &'a mut C,
        borrower: &mut B,
        _: impl FnMut(&'a mut Item, &mut B) -> bool,
    ) where
        Item: 'a,
    {
        cannot_rewrite(borrower);
    }
}
