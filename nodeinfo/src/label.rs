//! A node as text, from its class's name template.

use core::fmt;
use core::fmt::{Debug, Display, Formatter};

use crate::class::declaration::Piece;
use crate::class::field::Field;
use crate::ext::node::NodeExt;
use crate::node::NodeInfo;
use crate::node::layer::PropertyVisitor;
use crate::walk::traits::Inputs;

/// How much a [label](crate::NodeExt::node_label) says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verbosity {
    /// The id: `7`.
    Id,
    /// The class's name template filled in, else its short name: `Div(3, 4)`.
    Name,
    /// Both: `7|Div(3, 4)`.
    Short,
    /// Both, and the properties if there are any: `7|Div(3, 4) { signed=true }`.
    All,
}

pub(crate) struct Label<'a, N: ?Sized, H> {
    pub(crate) node: &'a N,
    pub(crate) id: &'a H,
    pub(crate) verbosity: Verbosity,
}

impl<N: Inputs<H> + ?Sized, H: Debug> Display for Label<'_, N, H> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.verbosity {
            Verbosity::Id => write!(f, "{:?}", self.id),
            Verbosity::Name => self.write_name(f),
            Verbosity::Short | Verbosity::All => {
                write!(f, "{:?}|", self.id)?;
                self.write_name(f)?;
                if self.verbosity == Verbosity::All { self.write_properties(f) } else { Ok(()) }
            }
        }
    }
}

impl<N: Inputs<H> + ?Sized, H: Debug> Label<'_, N, H> {
    fn write_name(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let class = self.node.node_class();
        if class.name_template().is_empty() {
            return f.write_str(class.short_name());
        }
        class.template().1.iter().try_for_each(|&piece| {
            let wanted = Field::named_by(piece, class);
            let mut list = List::new(f, "");
            match piece {
                Piece::Text(text) => list.push(format_args!("{text}")),
                Piece::Input(_) => self.node.for_each_input(|id: &H, field| {
                    if Some(field) == wanted {
                        list.push(format_args!("{id:?}"));
                    }
                }),
                Piece::Property(_) => for_each_property(self.node, &mut |field, value| {
                    if Some(field) == wanted {
                        list.push(format_args!("{value}"));
                    }
                }),
            }
            list.close("")
        })
    }

    fn write_properties(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut list = List::new(f, " { ");
        for_each_property(self.node, &mut |field, value| {
            list.push(format_args!("{}={value}", field.name()));
        });
        list.close(" }")
    }
}

/// Inherited properties come first.
fn for_each_property<N: NodeInfo + ?Sized>(node: &N, visit: &mut PropertyVisitor<'_>) {
    if let Some(inner) = node.__layer().inner {
        for_each_property(inner, visit);
    }
    node.__own_properties(visit);
}

/// Joins items with commas, for visitors that cannot return an error. An empty list writes nothing.
struct List<'a, 'f> {
    f: &'a mut Formatter<'f>,
    opening: Option<&'static str>,
    result: fmt::Result,
}

impl<'a, 'f> List<'a, 'f> {
    fn new(f: &'a mut Formatter<'f>, opening: &'static str) -> Self {
        Self { f, opening: Some(opening), result: Ok(()) }
    }

    fn push(&mut self, item: fmt::Arguments<'_>) {
        let before = self.opening.take().unwrap_or(", ");
        self.result = self.result.and_then(|()| write!(self.f, "{before}{item}"));
    }

    fn close(self, closing: &str) -> fmt::Result {
        self.result?;
        if self.opening.is_some() { Ok(()) } else { self.f.write_str(closing) }
    }
}
