//! Prices that come from outside the program as numbers: a base and a rate for each kind of work.

use alloc::vec::Vec;
use core::marker::PhantomData;
use core::num::NonZeroU64;

use super::Prices;
use super::error::{ErrorKind, PricesError};
use super::table::{Shared, Table};
use crate::class::NodeClass;
use crate::cost::amount::{ChargeError, Cost};
use crate::cost::dimension::Dimension;
use crate::cost::formula::Formula;
use crate::cost::term::{Rate, Term};
use crate::node::{Fieldless, NodeType, row};

/// One row of a ledger: `base + rate * quantity / per`. See [`Prices::from_fn`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Price {
    base: u64,
    rate: u64,
    per: u64,
}

impl Price {
    /// That base, and `rate` for each `per` units of the class's quantity.
    #[inline]
    pub const fn new(base: u64, rate: u64, per: u64) -> Self {
        Self { base, rate, per }
    }

    /// That base, whatever the quantity.
    #[inline]
    pub const fn flat(base: u64) -> Self {
        Self::new(base, 0, 1)
    }

    /// `quantity` gives the one that the rate is for.
    #[inline]
    fn to_formula(
        self,
        quantity: impl FnOnce() -> Option<&'static str>,
    ) -> Result<Formula, ErrorKind> {
        let per = NonZeroU64::new(self.per).ok_or(ErrorKind::PerOfZero)?;
        let quantity = match self.rate {
            0 => None,
            _ => Some(quantity().ok_or(ErrorKind::NotOneQuantity)?),
        };
        Ok(match (i64::try_from(self.base), i64::try_from(self.rate)) {
            (Ok(base), Ok(rate)) => {
                let term = quantity.map(|quantity| Term { quantity, rate: Rate::new(rate, per) });
                Formula::simple(Cost::new(base), term)
            }
            _ => Cost::failed(ChargeError::Overflow).into(),
        })
    }
}

impl<N: NodeType> Prices<N> {
    /// The prices that `price` gives for each variant of an enum whose variants have no fields.
    ///
    /// Nothing is taken from the attributes but the name of each class's quantity. A variant for
    /// which `price` gives `None` has no price. Where a base or a rate is past `i64::MAX`, every
    /// charge for that variant is an overflow. This allocates three times.
    ///
    /// ```
    /// use nodeinfo::prelude::*;
    /// use nodeinfo::{ChargeError, Dimension, Price, Prices};
    ///
    /// const CPU: Dimension = Dimension::new("cpu");
    ///
    /// #[node_info(dimensions = [CPU], quantity(input))]
    /// #[derive(Clone, Copy)]
    /// enum Work {
    ///     AddedLater = 1,
    ///     Copy = 0,
    /// }
    ///
    /// let ledger = [Price::new(42, 16, 128)];
    /// let cpu = Prices::<Work>::from_fn(CPU, |work| ledger.get(*work as usize).copied())?;
    /// assert_eq!(cpu.total(&Work::Copy, 1, 800).charge(), Ok(142));
    /// assert_eq!(cpu.total(&Work::AddedLater, 1, 800).charge(), Err(ChargeError::NoPrice));
    /// # Ok::<(), nodeinfo::PricesError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// It names each class whose price has a `per` of 0, or has a rate though the class does not
    /// have exactly one quantity.
    pub fn from_fn(
        dimension: Dimension,
        mut price: impl FnMut(&N) -> Option<Price>,
    ) -> Result<Self, PricesError>
    where
        N: Fieldless,
    {
        let (mut errors, of_enum) = (Vec::new(), only_quantity(N::TYPE));
        let formula = |(node, class): (&N, &'static NodeClass)| {
            // Most variants have just their enum's quantity, which need be looked for only once.
            let is_like_enum = class.is_in_its_enum() && class.own_quantities().is_empty();
            let quantity = || if is_like_enum { of_enum } else { only_quantity(class) };
            match price(node)
                .filter(|_| !class.is_abstract())
                .map(|price| price.to_formula(quantity))
            {
                Some(Ok(formula)) => return formula,
                Some(Err(error)) => errors.push((class, error)),
                None => {}
            }
            Cost::UNKNOWN.into()
        };
        let rows = N::VALUES.iter().zip(N::TYPE.variant_list().iter().copied());
        let formulas: Shared<[Formula]> = rows.map(formula).collect();
        PricesError::check(dimension, errors)?;
        let table = Table::of_formulas(row::root::<N>(), dimension, formulas);
        Ok(Self { table, node: PhantomData })
    }
}

fn only_quantity(class: &NodeClass) -> Option<&'static str> {
    let mut names = class.quantities();
    names.next().filter(|first| names.all(|name| name == *first))
}
