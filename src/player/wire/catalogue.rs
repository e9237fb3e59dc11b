//! What a front offers in its menus and help.

use serde::Serialize;

use crate::picture::Colour;
use crate::player::commands::CommandInfo;

wire! {
    Serialize:

    pub struct Catalogue {
        pub commands: Vec<CommandInfo>,
        pub patterns: Vec<GalleryEntry>,
        /// The id of a rule is its notation.
        pub rules: Vec<Choice>,
        /// Those of the rules in which soups can be searched.
        pub soup_rules: Vec<Choice>,
        pub symmetries: Vec<Choice>,
        pub edges: Vec<Choice>,
        pub engines: Vec<Choice>,
        pub themes: Vec<Choice>,
        pub formats: Vec<Choice>,
        /// The ids of those formats that are pictures.
        pub picture_formats: Vec<&'static str>,
        pub lessons: Vec<Lesson>,
        pub challenges: Vec<ChallengeText>,
        /// The most bytes in a file or a request.
        pub largest_message: usize,
        /// Names the pattern and options that the program was started with, if any. A stored session that began
        /// from something else should not replace them.
        pub launch: Option<String>,
    }

    pub struct Choice {
        pub id: String,
        pub name: String,
        pub summary: String,
    }

    pub struct GalleryEntry {
        pub id: String,
        pub name: String,
        pub other_names: Vec<String>,
        pub category: String,
        /// Whether it is listed among the parts, whatever its category.
        pub is_part: bool,
        /// It comes from the user's folders, and so may fail to load.
        pub is_file: bool,
        /// Its place among the few that a newcomer is shown first.
        pub favourite: Option<usize>,
        pub summary: String,
        pub thumbnail: Sketch,
    }

    /// A small picture.
    #[derive(Default)]
    pub struct Sketch {
        /// `.` is an empty cell, `O` has the first colour after the ground's, `P` the next, and so on.
        pub rows: Vec<String>,
        /// The ground's and then the cells', or none if the theme decides.
        pub colours: Vec<Colour>,
    }

    /// One rule of Life, shown by what happens to the middle cell of a small board.
    pub struct Lesson {
        pub title: &'static str,
        pub text: &'static str,
        pub before: Sketch,
        pub after: Sketch,
    }

    /// A built-in challenge.
    pub struct ChallengeText {
        pub id: &'static str,
        pub title: &'static str,
        pub task: &'static str,
    }
}
