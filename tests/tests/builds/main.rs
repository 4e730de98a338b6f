//! What can only be seen by building a project. All of these are slow, and so ignored by default.

mod configurations;
mod generated;
mod packaging;
