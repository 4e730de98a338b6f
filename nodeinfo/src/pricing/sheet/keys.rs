//! Which class a key names, and which key to write for a class.

use alloc::borrow::Cow;
use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::cell::{Cell, OnceCell};
use core::cmp::Ordering;
use core::ptr;

use crate::class::NodeClass;
use crate::class::hierarchy::Hierarchy;
use crate::text::suggest;

/// Comparing a misspelt key with every name would take quadratic time where all keys are misspelt.
/// So after this many comparisons only the names that start or end like it are tried.
const THOROUGH_COMPARISONS: usize = 20_000;
const NEIGHBOURS: usize = 6;

/// The classes that a sheet is about.
pub(super) struct Keys {
    /// Each with its path, less any `r#`. They are sorted from the end of the path, so that all
    /// those which end in some key stand together.
    by_ending: Vec<(Cow<'static, str>, &'static NodeClass)>,
    /// Their names, sorted from the start.
    names: OnceCell<Vec<&'static str>>,
    comparisons: Cell<usize>,
}

impl Keys {
    pub(super) fn of(hierarchy: &Hierarchy) -> Self {
        let mut classes: Vec<_> = hierarchy.classes().collect();
        let mut seen: BTreeSet<_> = classes.iter().map(|class| ptr::from_ref(*class)).collect();
        for class in hierarchy.classes() {
            classes
                .extend(class.ancestors().take_while(|above| seen.insert(ptr::from_ref(*above))));
        }
        let mut by_ending: Vec<_> =
            classes.into_iter().map(|class| (plain(class.path()), class)).collect();
        by_ending.sort_unstable_by(|a, b| from_the_end(&a.0, &b.0).then_with(|| a.1.cmp(b.1)));
        Self { by_ending, names: OnceCell::new(), comparisons: Cell::new(0) }
    }

    /// The class that the key names, or the message for a key that names none or several.
    pub(super) fn find(&self, key: &str) -> Result<&'static NodeClass, String> {
        const SHOWN: usize = 4;

        let key: String = plain(key).split("::").map(str::trim).collect::<Vec<_>>().join("::");
        match self.matches(&key)[..] {
            [class] => Ok(class),
            [] => Err(match self.nearest(&key) {
                Some(nearest) => format!("no class has this name; did you mean `{nearest}`?"),
                None => "no class that was given has this name".into(),
            }),
            ref several => {
                let keys: Vec<_> =
                    several.iter().take(SHOWN).map(|class| self.key(class)).collect();
                let more = if several.len() > SHOWN { " or the like" } else { "" };
                Err(format!(
                    "several classes have this name; write `{}`{more}",
                    keys.join("` or `")
                ))
            }
        }
    }

    /// The shortest key for the class, down to its name. One that is not among these gets a key
    /// that names none of them.
    pub(super) fn key(&self, class: &'static NodeClass) -> String {
        let path = plain(class.path());
        let name_start = path.len() - class.name().len();
        let starts = path[..name_start].rmatch_indices("::").map(|(index, _)| index + 2).chain([0]);
        if let Some(key) =
            starts.map(|start| &path[start..]).find(|key| self.matches(key) == [class])
        {
            return key.into();
        }
        let namesakes = self.matches(&path);
        match namesakes.iter().position(|namesake| *namesake == class) {
            Some(index) => format!("{path}#{}", index + 1),
            None if namesakes.is_empty() => path.into(),
            None => format!("{path} at {}", class.location()),
        }
    }

    /// A whole path is a better match than a name, and that than any other ending. `path#2` is the
    /// second of the classes that share a path, as two declared in one module's functions do.
    fn matches(&self, key: &str) -> Vec<&'static NodeClass> {
        if let Some((path, number)) = key.rsplit_once('#') {
            let index =
                number.trim().parse::<usize>().ok().and_then(|number| number.checked_sub(1));
            let namesakes =
                self.ending_in(path.trim()).iter().filter(|(whole, _)| whole == path.trim());
            return index
                .and_then(|index| namesakes.map(|(_, class)| *class).nth(index))
                .into_iter()
                .collect();
        }
        let closeness =
            |(path, class): &(Cow<'_, str>, &NodeClass)| (path == key, class.name() == key);
        let candidates = || self.ending_in(key).iter().chain(self.ending_in(&format!("::{key}")));
        let best = candidates().map(closeness).max();
        candidates().filter(|it| Some(closeness(it)) == best).map(|(_, class)| *class).collect()
    }

    /// The classes whose path is that text, or ends in it if it starts with `::`.
    fn ending_in(&self, ending: &str) -> &[(Cow<'static, str>, &'static NodeClass)] {
        let from = &self.by_ending[self.place_of(ending)..];
        let fits = |path: &str| {
            if ending.starts_with("::") { path.ends_with(ending) } else { path == ending }
        };
        &from[..from.iter().take_while(|(path, _)| fits(path)).count()]
    }

    fn place_of(&self, ending: &str) -> usize {
        self.by_ending.partition_point(|(path, _)| from_the_end(path, ending).is_lt())
    }

    fn nearest(&self, key: &str) -> Option<String> {
        let names = self.names.get_or_init(|| {
            let mut names: Vec<_> = self.by_ending.iter().map(|(_, class)| class.name()).collect();
            names.sort_unstable();
            names
        });
        let is_thorough =
            self.comparisons.replace(self.comparisons.get() + names.len()) < THOROUGH_COMPARISONS;
        let reach = if is_thorough { names.len() } else { NEIGHBOURS };
        let around = |place: usize| place.saturating_sub(reach)..names.len().min(place + reach);

        // As many segments of each path as the key has.
        let segments = key.matches("::").count();
        let endings = self.by_ending[around(self.place_of(key))].iter().map(|(path, _)| {
            path.rmatch_indices("::").nth(segments).map_or(&**path, |(index, _)| &path[index + 2..])
        });
        let alike = names[around(names.partition_point(|name| *name < key))].iter().copied();
        let nearest = suggest::nearest(key, alike.chain(endings)).or_else(|| {
            // The variant may be right, and the enum or module wrong.
            let last = key.rsplit([':', '.']).next()?;
            self.ending_in(&format!("::{last}")).first().map(|(path, _)| &**path)
        })?;
        self.matches(nearest).first().map(|class| self.key(class))
    }
}

fn plain(path: &str) -> Cow<'_, str> {
    if path.contains("r#") {
        let segments =
            path.split("::").map(|segment| segment.strip_prefix("r#").unwrap_or(segment));
        segments.collect::<Vec<_>>().join("::").into()
    } else {
        path.into()
    }
}

fn from_the_end(left: &str, right: &str) -> Ordering {
    left.bytes().rev().cmp(right.bytes().rev())
}
