//! LifeViewer's scripts: commands between `[[` and `]]`, which forum posts carry before or after the cells.
//!
//! A script stays in its document's comments, and so goes wherever the document goes. The places that it names are kept
//! in the coordinates of the document's cells: whatever moves the cells must call [`shift`].

mod editing;
mod labels;
mod showing;
pub(super) mod words;

pub(super) use editing::move_places;
pub use editing::{prose_of, relabelled, shift};
pub use labels::Label;
pub use showing::ViewerScript;
