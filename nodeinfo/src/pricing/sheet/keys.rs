//! Which class a key names, and which key to write for a class.

use alloc::borrow::Cow;
use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::cell::OnceCell;
use core::cmp::Ordering;
use core::ptr;

use super::contents::Allowances;
use crate::class::NodeClass;
use crate::class::hierarchy::Hierarchy;
use crate::text::suggest;

/// Classes by their paths, which are sorted from the end, so that all those which end in some key
/// stand together.
struct Paths(Vec<(Cow<'static, str>, &'static NodeClass)>);

impl Paths {
    fn new(mut paths: Vec<(Cow<'static, str>, &'static NodeClass)>) -> Self {
        paths.sort_unstable_by(|a, b| from_the_end(&a.0, &b.0).then_with(|| a.1.cmp(b.1)));
        Self(paths)
    }

    /// The classes whose whole path is the key, else those whose path ends in it. `path#2` is the
    /// second of the classes that share a path, as two declared in one module's functions do.
    fn matches(&self, key: &str) -> Vec<&'static NodeClass> {
        let classes = |ending: &str| self.ending_in(ending).iter().map(|(_, class)| *class);
        if let Some((path, number)) = key.rsplit_once('#') {
            let index =
                number.trim().parse().ok().and_then(|ordinal: usize| ordinal.checked_sub(1));
            let path = Some(path.trim()).filter(|path| !path.starts_with("::"));
            return index.and_then(|index| classes(path?).nth(index)).into_iter().collect();
        }
        match classes(key).collect::<Vec<_>>() {
            whole if whole.is_empty() => classes(&format!("::{key}")).collect(),
            whole => whole,
        }
    }

    /// The classes whose path is that text, or ends in it if it starts with `::`.
    fn ending_in(&self, ending: &str) -> &[(Cow<'static, str>, &'static NodeClass)] {
        let from =
            &self.0[self.0.partition_point(|(path, _)| from_the_end(path, ending).is_lt())..];
        let fits = |path: &str| {
            if ending.starts_with("::") { path.ends_with(ending) } else { path == ending }
        };
        &from[..from.iter().take_while(|(path, _)| fits(path)).count()]
    }
}

/// A key that does not name just one class.
pub(super) enum Miss {
    None,
    Several(Vec<&'static NodeClass>),
}

/// The classes that a sheet is about.
pub(super) struct Keys {
    is_exact: bool,
    prefers_whole_names: bool,
    /// Less any `r#`.
    paths: Paths,
    folded_paths: OnceCell<Paths>,
}

impl Keys {
    pub(super) fn of(hierarchy: &Hierarchy, is_exact: bool, allowances: Allowances) -> Self {
        let mut classes: Vec<_> = hierarchy.classes().collect();
        let mut seen: BTreeSet<_> = classes.iter().map(|class| ptr::from_ref(*class)).collect();
        for class in hierarchy.classes() {
            classes
                .extend(class.ancestors().take_while(|above| seen.insert(ptr::from_ref(*above))));
        }
        Self {
            is_exact,
            prefers_whole_names: allowances.prefers_whole_names,
            paths: Paths::new(
                classes.into_iter().map(|class| (plain(class.path()), class)).collect(),
            ),
            folded_paths: OnceCell::new(),
        }
    }

    /// The class that the key names.
    pub(super) fn find(&self, key: &str) -> Result<&'static NodeClass, Miss> {
        let classes = self.matches(&tidy(key));
        match classes[..] {
            [class] => Ok(class),
            [] => Err(Miss::None),
            _ => Err(Miss::Several(classes)),
        }
    }

    /// What is wrong with the key. Guessing what was meant takes a look at every class.
    pub(super) fn explain(&self, key: &str, miss: &Miss, may_guess: bool) -> String {
        const SHOWN: usize = 4;

        let Miss::Several(several) = miss else {
            return match may_guess.then(|| self.nearest(&tidy(key))).flatten() {
                Some(nearest) => format!("no class has this name; did you mean `{nearest}`?"),
                None => "no class that was given has this name".into(),
            };
        };
        let keys: Vec<_> = several.iter().take(SHOWN).map(|class| self.key(class)).collect();
        let more = if several.len() > SHOWN { " or the like" } else { "" };
        format!("several classes have this name; write `{}`{more}", keys.join("` or `"))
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

    fn matches(&self, key: &str) -> Vec<&'static NodeClass> {
        let mut classes = self.paths.matches(key);
        if self.is_exact {
            let has_whole_name = |class: &&NodeClass| key.len() >= class.name().len();
            return classes.into_iter().filter(has_whole_name).collect();
        }
        if self.prefers_whole_names && classes.iter().any(|class| class.name() == key) {
            classes.retain(|class| class.name() == key);
        }
        if !classes.is_empty() {
            return classes;
        }
        let fold = |(path, class): &(Cow<'_, str>, _)| (folded(path).into(), *class);
        let paths =
            self.folded_paths.get_or_init(|| Paths::new(self.paths.0.iter().map(fold).collect()));
        paths.matches(&folded(key))
    }

    fn nearest(&self, key: &str) -> Option<String> {
        // As many segments of each path as the key has.
        let segments = key.matches("::").count();
        let endings = self.paths.0.iter().map(|(path, _)| {
            path.rmatch_indices("::").nth(segments).map_or(&**path, |(index, _)| &path[index + 2..])
        });
        let names = self.paths.0.iter().map(|(_, class)| class.name());
        let nearest = suggest::nearest(key, names.chain(endings)).or_else(|| {
            // The variant may be right, and the enum or module wrong.
            let last = key.rsplit([':', '.']).next()?;
            self.paths.ending_in(&format!("::{last}")).first().map(|(path, _)| &**path)
        })?;
        self.paths.matches(nearest).first().map(|class| self.key(class))
    }
}

/// The name as it is compared when nothing matches it exactly: `i32.add` is then `I32Add`.
pub(super) fn folded(name: &str) -> String {
    let letters = name.trim().chars().filter(|letter| !matches!(letter, '_' | '-' | '.'));
    letters.flat_map(char::to_lowercase).collect()
}

/// The key without `r#`, and without spaces around its segments.
pub(super) fn tidy(key: &str) -> String {
    plain(key).split("::").map(str::trim).collect::<Vec<_>>().join("::")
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
