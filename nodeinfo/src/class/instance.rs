//! A generic type's class together with those of its arguments, which decide what it holds.

use alloc::vec::Vec;

use super::NodeClass;
use super::fact::{Fact, find_fact};
use super::held::{Held, Holding};

/// A class, and the classes of its type arguments where they are known.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Instance {
    pub(super) class: &'static NodeClass,
    arguments: Vec<Option<Instance>>,
    /// The class comes from the way that a type is written, so an alias may have made it another.
    pub(super) is_guess: bool,
}

impl Instance {
    /// Arguments nest no deeper than this, or a type that holds itself with ever longer ones would
    /// be followed without end.
    const DEEPEST: usize = 8;

    pub(super) fn of(class: &'static NodeClass) -> Self {
        Self { class, arguments: Vec::new(), is_guess: false }
    }

    /// What a field of this instance holds.
    pub(super) fn resolve(&self, held: &Held) -> Option<Self> {
        match *held {
            Held::Type { class, arguments, written } => {
                Some(Self { arguments: self.arguments(arguments, written), ..Self::of(class?) })
            }
            Held::Parameter(index) => self.arguments.get(index)?.clone(),
            Held::Unnameable(_) => None,
        }
    }

    fn arguments(&self, exact: &[Held], written: &[Held]) -> Vec<Option<Self>> {
        let resolve = |held| self.resolve(held).filter(|it| it.depth() < Self::DEEPEST);
        let guesses: Vec<_> = written.iter().map(|held| resolve(held).map(Self::guessed)).collect();
        if exact.is_empty() {
            return guesses;
        }
        // rustc cannot tell the arguments of an argument that is a generic enum.
        let complete =
            |argument: Self| match guesses.iter().flatten().find(|it| it.class == argument.class) {
                Some(guess) if argument.arguments.is_empty() => {
                    Self { arguments: guess.arguments.clone(), ..argument }
                }
                _ => argument,
            };
        exact.iter().map(|held| resolve(held).map(complete)).collect()
    }

    fn guessed(self) -> Self {
        let arguments = self.arguments.into_iter().map(|it| it.map(Self::guessed)).collect();
        Self { class: self.class, arguments, is_guess: true }
    }

    fn depth(&self) -> usize {
        self.arguments.iter().flatten().map(|argument| 1 + argument.depth()).max().unwrap_or(0)
    }
}

impl NodeClass {
    pub(super) fn holdings(&self) -> &'static [Holding] {
        find_fact!(self, Fact::Holdings(list) => list()).unwrap_or_default()
    }
}
