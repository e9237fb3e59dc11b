//! Further names that rules go by on the forums. Many are everyday words, so they count only where a rule is expected.
//!
//! Names that stand for different rules in different programs, such as Bugs and Majority, are left out.

#[rustfmt::skip]
pub(super) const FORUM_NAMES: &[(&str, &str)] = &[
    // These rules go by the number of live neighbours.
    ("Amoeba", "B357/S1358"), ("AntiLife", "B0123478/S01234678"), ("Assimilation", "B345/S4567"),
    ("Bacteria", "B34/S456"), ("Coagulations", "B378/S235678"), ("Corrosion of Conformity", "B3/S124"),
    ("Dance", "B34/S35"), ("DotLife", "B3/S023"), ("DrighLife", "B367/S23"), ("EightLife", "B3/S238"),
    ("Electrified Maze", "B45/S12345"), ("Flock", "B3/S12"), ("Fredkin", "B1357/S02468"), ("Gems", "B3457/S4568"),
    ("Geology", "B3578/S24678"), ("Grounded Life", "B35/S23"), ("H-trees", "B1/S012345678"),
    ("Holstein", "B35678/S4678"), ("HoneyLife", "B38/S238"), ("Iceballs", "B25678/S5678"),
    ("Invertamaze", "B028/S0124"), ("IronLife", "B36/S238"), ("Live Free or Die", "B2/S0"),
    ("LowDeath", "B368/S238"), ("LowLife", "B3/S13"), ("Maze with Mice", "B37/S12345"),
    ("Mazectric with Mice", "B37/S1234"), ("Neon Blobs", "B08/S4"), ("Persian Rug", "B234/S"),
    ("Plow World", "B378/S012345678"), ("Pseudo Life", "B357/S238"), ("Serviettes", "B234/S"),
    ("Slow Blob", "B367/S125678"), ("SnowLife", "B3/S1237"), ("Stains", "B3678/S235678"),
    ("Star Trek", "B3/S0248"), ("Vote", "B5678/S45678"), ("Walled Cities", "B45678/S2345"),
    // These rules have Hensel's letters.
    ("Einstein", "B2ein3cijn4cnrwy5cnq6e/S1c2-ai3acny4anqy5c6ek8"), ("GlideLife", "B34ek5ak/S2-c34z"),
    ("Goat Flock", "B2in3/S123a"), ("Just Friends", "B2-a/S12"), ("LeapLife", "B2n3/S23-q"),
    ("Omosso", "B2k3acijr4ijqy6i7c/S2aek3ijnqr4it5n"), ("Salad", "B2i34c/S2-i3"),
    ("SharkLife", "B34aeiz/S2-ak34ant6cek"), ("SlugWorld", "B2e3ai4arw5678/S3-an4ar5i678"),
    ("Snowflakes", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e"), ("tDryLife", "B37/S2-i34q"), ("tHighLife", "B36/S2-i34q"),
    ("tPedestrianLife", "B38/S2-i34q"), ("Turro", "B2-a3c/S12-i"), ("ylife", "B2e3ai4ar/S23-a4a"),
    // These are the Generations rules of Mirek's Cellebration.
    ("Banners", "2367/3457/5"), ("BelZhab", "23/23/8"), ("Bloomerang", "234/34678/24"), ("Bombers", "345/24/25"),
    ("Burst", "0235678/3468/9"), ("Caterpillars", "124567/378/4"), ("Cooties", "23/2/8"), ("Faders", "2/2/25"),
    ("Fireworks", "2/13/21"), ("Flaming Starbows", "347/23/8"), ("Frogs", "12/34/3"), ("Frozen Spirals", "356/23/6"),
    ("Glisserati", "035678/245678/7"), ("Lava", "12345/45678/8"), ("Lines", "012345/458/3"),
    ("Meteor Guns", "01245678/3/8"), ("Nova", "45678/2478/25"), ("OrthoGo", "3/2/4"), ("Prairie on Fire", "345/34/6"),
    ("Rake", "3467/2678/6"), ("Snake", "03467/25/6"), ("SoftFreeze", "13458/38/6"), ("Spirals", "2/234/5"),
    ("Sticks", "3456/2/6"), ("Swirl", "23/34/8"), ("Transers", "345/26/5"), ("Wanderers", "345/34678/5"),
    ("Worms", "3467/25/6"), ("Xtasy", "1456/2356/16"),
    // These rules have a wider range.
    ("Bugsmovie", "R10,C0,M1,S123..212,B123..170,NM"), ("Marine", "R2,C0,S4,6-9,B6-8,N@03ddef"),
    ("ModernArt", "R10,C255,M1,S2..3,B3..3,NM"), ("Waffle", "R7,C0,M1,S100..200,B75..170,NM"),
    // A suffix alone stands for that form of Life.
    ("History", "LifeHistory"), ("Super", "LifeSuper"), ("Investigator", "LifeInvestigator"),
    // These are older names of two rule tables.
    ("JvN-32", "Nobili32"), ("modJvN-32", "Hutton32"),
];
