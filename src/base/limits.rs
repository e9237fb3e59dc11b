//! The main limits on the size of input and output.

/// The most live cells that the library lists as coordinates: 4 GiB of them.
pub const LISTED_CELLS: u64 = 1 << 28;

/// The most cells or matches that a pattern lists with coordinates of any size. In Python they come to 4 GiB.
pub const LISTED_PLACES: u64 = 1 << 25;

/// The most cells, live or dead, that a pattern lays out in rows, a byte each.
pub const ARRAY_CELLS: u64 = 1 << 31;

/// The most cells in a pattern that is split into objects.
pub const SPLIT_CELLS: u64 = 1 << 22;

/// The most cells in a pattern that is searched for, in all its phases together.
pub const SOUGHT_CELLS: u64 = 1 << 20;
/// The longest period of a pattern that is searched for in all its phases.
pub const SOUGHT_PERIOD: u64 = 4096;

/// The most cells that the solver holds: those of its box, in every generation.
pub const SOLVED_CELLS: u64 = 1 << 19;
/// The longest period that the solver seeks, and the most generations that it goes back.
pub const SOLVED_GENERATIONS: u32 = 64;
/// The most free columns in a search for a spaceship of any length.
pub const SOLVED_WIDTH: u32 = 20;
/// The most cells in a still life that is sought without a box.
pub const SOLVED_STILL_LIFE_CELLS: u32 = 100;
/// The most shards into which the solver splits a search.
pub const SOLVED_SHARDS: u64 = 10_000;

/// The most symbols in the PATTERN `text:WORDS`.
pub const LETTERED_SYMBOLS: usize = 10_000;

/// The most rows and columns that the library prints.
pub const PRINTED_SIDE: usize = 1024;

/// The level of the deepest quadtree: a pattern spans at most 2^this cells a side.
///
/// Trees are walked by recursion, at up to 500 bytes a level, and a browser gives a worker only 500 kB of stack.
pub const TREE_DEPTH: u32 = if cfg!(target_family = "wasm") { 512 } else { 1024 };

/// The most occupied 16x16 squares that may be listed one by one: a billion cells of soup, in about 700 MB.
pub const LEAVES: usize = 1 << 22;

/// The longest side of a bounded grid, the same as Golly's.
pub const GRID_SIDE: u32 = 2_000_000_000;

/// The most decimal digits in a count of generations. Light travels that far within the deepest quadtree.
pub const COUNT_DIGITS: usize = 301;

/// The size of the largest pattern file that is read, before and after unpacking.
pub const FILE_BYTES: u64 = 1 << 29;

/// The most lines in a pattern file. Each takes far more memory than the byte that ends it.
pub const FILE_LINES: usize = 1 << 24;

/// The most code blocks in a pasted post.
pub const CODE_BLOCKS: usize = 10_000;

/// The most files in a zip archive.
pub const ARCHIVE_FILES: usize = 20_000;

/// The most snippets that a script pastes.
pub const SCRIPT_PASTES: usize = 10_000;
/// The most cells times generations by which a script advances its snippets.
pub const SCRIPT_STEPS: usize = 2_000_000;

/// The most occupied squares of side 2^8, 2^12, 2^16 and so on in a file that lists cells. Each costs up to four nodes.
pub const OCCUPIED_SQUARES: usize = 1 << 21;

/// The greatest size of a coordinate in Life 1.05 and 1.06, which keeps every distance inside [`RLE_SPAN`].
pub const COORDINATE: u64 = RLE_SPAN / 2;

/// The most live cells that are written as Life 1.06: a line each, after the first.
pub const LISTED_PAIRS: u64 = FILE_LINES as u64 - 1;

/// The most digits in a number in a file. Reading a number takes time in proportion to the square of its length.
pub const NUMBER_DIGITS: usize = 10_000;

/// The greatest width and height of an RLE body, which keep its coordinates inside 64 bits.
pub const RLE_SPAN: u64 = 1 << 62;

/// The most live cells that are written as RLE. A soup of this many makes a file of about 400 MB.
pub const RLE_POPULATION: u64 = 1 << 28;

/// The most cells, live or dead, that are written as plaintext, CSV or a matrix: a byte or two each.
pub const TEXT_GRID_CELLS: u64 = 1 << 27;

/// The most live cells in an object that is written as an apgcode.
pub const APGCODE_CELLS: u64 = 20_000;
/// The longest side of the box round an object that is written as an apgcode.
pub const APGCODE_SIDE: u32 = 10_000;

/// The greatest range of a Larger than Life rule, the same as Golly's.
pub const RANGE: usize = 500;

/// The most bytes in a `.rule` file, and in the sections of it that are kept.
pub const RULE_FILE_BYTES: usize = 64 << 20;

/// The most rows that a rule table stands for, with its repeated variables and its symmetries written out.
pub const TABLE_ROWS: usize = 1 << 21;

/// The most steps in making a table into a tree: a few seconds, in under a gigabyte.
pub const TABLE_STEPS: usize = 1 << 29;

/// The most branches in a rule's tree, which take four bytes each.
pub const TREE_BRANCHES: usize = 1 << 23;

/// The most rows of a table that is too wide for a tree, with every order of their neighbours written out.
pub const MASKED_ROWS: usize = 1 << 17;

/// The most bytes that the masks of such a table take.
pub const TABLE_MASK_BYTES: usize = 32 << 20;

/// The most browser tabs that one server plays for. Each gets an equal share of the memory.
pub const TABS: usize = 8;

/// The largest message from a tab, and so the largest file or paste that the page opens.
pub const MESSAGE_BYTES: usize = 64 << 20;

/// The longest side of a picture, in pixels. Browsers show no more.
pub const IMAGE_SIDE: u64 = 1 << 15;

/// The most pixels in a picture that is read or drawn, or in one frame of an animation.
pub const IMAGE_PIXELS: u64 = 1 << 26;

/// The most frames in an animation.
pub const IMAGE_FRAMES: u64 = 10_000;

/// The most pixels in all the frames of an animation. A soup of this many makes a file of about 300 MB.
pub const ANIMATION_PIXELS: u64 = 1 << 31;

/// The most runs of cells in an SVG, which take about 20 bytes each.
pub const SVG_SHAPES: usize = 1 << 21;

/// The most rows in a population history: a file of about 2 GB.
pub const HISTORY_ROWS: u64 = 1 << 27;

/// The longest link that is made. Every browser takes this much, and so does a Windows command line.
pub const LINK_CHARACTERS: usize = 30_000;

/// The most bytes that a link may unpack to.
pub const LINK_UNPACKED_BYTES: usize = 2 << 20;
