//! The name of a quantity, in a form that a charge can match without comparing text.

/// Stands for a quantity's name in generated `match`es.
///
/// It is the name's 64-bit FNV-1a hash, which the macro works out too. A formula is checked against
/// its class's names as text, so only two names of one node could be confused, by a chance of about
/// one in 2⁶⁴.
pub type QuantityKey = u64;

/// A quantity's name, and its key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct QuantityName<'a> {
    pub(crate) text: &'a str,
    /// The key of the text.
    pub key: QuantityKey,
}

impl<'a> QuantityName<'a> {
    /// The name by which a model's formula means the cost that a node has without that model.
    #[cfg(feature = "alloc")]
    pub(crate) const DECLARED: Self = Self::new("declared");

    /// The name with that text.
    #[inline]
    pub const fn new(text: &'a str) -> Self {
        let (mut key, mut bytes) = (0xcbf2_9ce4_8422_2325_u64, text.as_bytes());
        while let [byte, rest @ ..] = bytes {
            (key, bytes) = ((key ^ *byte as u64).wrapping_mul(0x0100_0000_01b3), rest);
        }
        Self { text, key }
    }
}
