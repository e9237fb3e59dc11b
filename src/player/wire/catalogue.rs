//! What a front offers in its menus and help.

use serde::Serialize;

use crate::picture::Colour;
use crate::player::commands::CommandInfo;

wire! {
    Serialize:

    /// Everything that a front offers in its menus and help.
    pub struct Catalogue {
        pub commands: Vec<CommandInfo>,
        pub patterns: Vec<GalleryEntry>,
        /// The named rules. The id of each is its notation.
        pub rules: Vec<Choice>,
        /// The named rules in which soups can be searched.
        pub soup_rules: Vec<Choice>,
        pub symmetries: Vec<Choice>,
        pub edges: Vec<Choice>,
        pub engines: Vec<Choice>,
        pub themes: Vec<Choice>,
        pub formats: Vec<Choice>,
        /// The ids of the formats that are pictures.
        pub picture_formats: Vec<&'static str>,
        pub lessons: Vec<Lesson>,
        pub challenges: Vec<ChallengeText>,
        /// The most bytes in a file or a request.
        pub largest_message: usize,
        /// The name of the pattern and options that the program was started with, if any. A stored session that began
        /// from something else should not replace them.
        pub launch: Option<String>,
    }

    /// An entry in a menu.
    pub struct Choice {
        pub id: String,
        pub name: String,
        pub summary: String,
    }

    /// A pattern as the gallery lists it.
    pub struct GalleryEntry {
        pub id: String,
        pub name: String,
        pub other_names: Vec<String>,
        pub category: String,
        /// Whether the pattern is listed among the parts, whatever its category.
        pub is_part: bool,
        /// Whether the pattern comes from the user's folders, and so may fail to load.
        pub is_file: bool,
        /// The pattern's place among the few that a newcomer is shown first.
        pub favourite: Option<usize>,
        pub summary: String,
        pub thumbnail: Sketch,
    }

    /// A small picture of some cells, for a menu or a list.
    #[derive(Default)]
    pub struct Sketch {
        /// The rows of cells: `.` is empty, `O` has the first colour after the ground's, `P` the next, and so on.
        pub rows: Vec<String>,
        /// The ground's colour and then the cells' colours, or none if the theme decides.
        pub colours: Vec<Colour>,
    }

    /// One rule of Life, shown by what happens to the middle cell of a small board.
    pub struct Lesson {
        pub title: &'static str,
        pub text: &'static str,
        pub before: Sketch,
        pub after: Sketch,
    }

    /// A built-in challenge as a menu lists it.
    pub struct ChallengeText {
        pub id: &'static str,
        pub title: &'static str,
        pub task: &'static str,
    }
}
