//! How a type with `data` accounts for its fields, so that a sweep can check what the macro had to
//! take on trust.

use super::held::Held;

/// The accounts of one type.
#[derive(Debug)]
pub struct Accounts {
    /// The types of `inputs` and `successors` as they are written, or `""`.
    pub handles: [&'static str; 2],
    /// Whether its own fields hold inputs, and whether successors, apart from those in parts.
    pub has_handles: [bool; 2],
    /// The types that a walk of its `handles` can be asked for, as they are written.
    pub kinds: &'static [&'static str],
    /// Those of them that its own fields hold, results included.
    pub held_kinds: &'static [&'static str],
    /// The types that only rustc can judge.
    pub entries: &'static [Account],
}

/// One type in a field, or in `data`.
#[derive(Debug)]
pub struct Account {
    /// The name of the first field that has it.
    pub field: &'static str,
    /// The type as it is written.
    pub ty: &'static str,
    /// What it is.
    pub held: Held,
    /// What the walk does with it.
    pub treatment: Treatment,
}

/// What the walk does with a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Treatment {
    /// It enters the type for inputs, for successors, or for both.
    Walked([bool; 2]),
    /// It passes over the inputs in the type, since the field is marked `successor`.
    HiddenInputs,
    /// It passes over the type, which `data` lists, or which is a bare parameter in `handles`.
    Listed,
    /// It passes over the type, which looks like a container of data.
    Container,
    /// It passes over the type, which has the name of a primitive or the like.
    Plain {
        /// Whether it is that standard type.
        is_standard: bool,
    },
}
