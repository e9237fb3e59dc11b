//! What the benchmark runs.

use crate::collection::{CATACRYST, GALAXY, GOTTS_DOTS, PROPAGATOR, TURING_MACHINE};

/// Where a workload's cells come from.
pub enum CellSource {
    BuiltIn(&'static str),
    Rle(&'static str),
    /// A square of this side, half alive.
    Soup(u32),
    /// A file of Golly's collection.
    Collection(&'static str),
}

/// A pattern file, run by gol with no engine flag and by each peer.
pub struct Race {
    pub name: &'static str,
    pub source: CellSource,
    pub rule: &'static str,
    pub generations: u64,
}

/// Races that share a row of geometric means, and the peers' best engines for them.
pub struct Group {
    pub name: &'static str,
    pub golly_engine: &'static str,
    pub lifelib_engine: &'static str,
    /// Beyond this many generations the peers are not asked.
    pub furthest_for_peers: u64,
    pub races: &'static [Race],
}

/// A soup on a torus, run by the dense engine and measured against the processor's ceiling.
pub struct Torus {
    pub name: &'static str,
    pub side: u32,
    pub generations: u64,
    pub threads: &'static [u32],
}

/// A run with and without `--history`.
pub struct History {
    pub name: &'static str,
    /// The arguments that give the pattern.
    pub start: &'static str,
    pub generations: u64,
}

/// A soup search. In Life it is a race with apgsearch.
pub struct Soups {
    pub name: &'static str,
    pub rule: &'static str,
    pub count: u64,
}

pub const SOUPS: &[Soups] = &[
    Soups { name: "soups-life", rule: LIFE, count: 100_000 },
    Soups { name: "soups-highlife", rule: "B36/S23", count: 50_000 },
];

pub const LIFE: &str = "B3/S23";

const TRILLION: u64 = 1_000_000_000_000;
/// Two lightweight spaceships that fly apart.
const TWO_LWSS: CellSource = CellSource::Rle("bo2bo15bo2bo$o23bo$o3bo15bo3bo$4o17b4o!");
const SOUP_ON_TORUS: &str = "--size 1000 --random 50 --random-seed 1";
const SOUP_ON_PLANE: &str = "--size 1000 --random 50 --random-seed 1 --edge infinite";

pub const HISTORIES: &[History] = &[
    History { name: "history-soup-1e3", start: SOUP_ON_TORUS, generations: 1000 },
    History { name: "history-soup-1e4", start: SOUP_ON_TORUS, generations: 10_000 },
    History { name: "history-soup-1e5", start: SOUP_ON_TORUS, generations: 100_000 },
    History { name: "history-plane-1e4", start: SOUP_ON_PLANE, generations: 10_000 },
    History { name: "history-gun-1e6", start: "gosper-gun", generations: 1_000_000 },
    History { name: "history-gun-1e7", start: "gosper-gun", generations: 10_000_000 },
];

/// The runs of the dense engine. Each is long enough that filling the board is a small part of the time.
pub const TORI: &[Torus] = &[
    Torus { name: "dense-256", side: 256, generations: 1_000_000, threads: &[1] },
    Torus { name: "dense-600", side: 600, generations: 200_000, threads: &[1] },
    Torus { name: "dense-1000", side: 1000, generations: 100_000, threads: &[1] },
    Torus { name: "dense-1024", side: 1024, generations: 100_000, threads: &[1] },
    // This torus has ten times the area of the one before, for a tenth of the generations.
    Torus { name: "dense-3238", side: 3238, generations: 10_000, threads: &[1] },
    Torus { name: "dense-4096", side: 4096, generations: 20_000, threads: &[1] },
    Torus { name: "dense-16384", side: 16384, generations: 5_000, threads: &[1, 2] },
];

pub const GROUPS: &[Group] = &[
    Group {
        name: "chaos",
        golly_engine: "QuickLife",
        lifelib_engine: "tiles",
        furthest_for_peers: u64::MAX,
        races: &[
            Race {
                name: "chaos-lidka",
                source: CellSource::BuiltIn("lidka"),
                rule: LIFE,
                generations: 30_000,
            },
            Race { name: "chaos-1024", source: CellSource::Soup(1024), rule: LIFE, generations: 20_000 },
            Race { name: "chaos-2048", source: CellSource::Soup(2048), rule: LIFE, generations: 10_000 },
            Race {
                name: "chaos-highlife",
                source: CellSource::Soup(1024),
                rule: "B36/S23",
                generations: 10_000,
            },
            Race {
                name: "chaos-tlife",
                source: CellSource::Soup(2048),
                rule: "B3/S2-i34q",
                generations: 2_000,
            },
        ],
    },
    Group {
        name: "hensel",
        golly_engine: "QuickLife",
        lifelib_engine: "tiles",
        furthest_for_peers: u64::MAX,
        races: &[
            soup("hensel-just-friends", 1024, "B2-a/S12", 5000),
            soup("hensel-snowflakes", 1024, "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e", 5000),
            soup("hensel-restless", 1024, "B2k3acijr4ijqy6i7c/S2aek3ijnqr4it5n", 5000),
            soup("hensel-intricate", 1024, "B3-jknr4ity5ijk6i8/S23-a4city6c7c", 5000),
        ],
    },
    Group {
        name: "structure",
        golly_engine: "HashLife",
        lifelib_engine: "hashlife",
        furthest_for_peers: u64::MAX,
        races: &[
            structure("structure-galaxy", GALAXY, 20),
            structure("structure-catacryst", CATACRYST, 24),
            structure("structure-gotts-dots", GOTTS_DOTS, 36),
            structure("structure-propagator", PROPAGATOR, 22),
            structure("structure-turing", TURING_MACHINE, 30),
        ],
    },
    Group {
        name: "others",
        golly_engine: "HashLife",
        lifelib_engine: "hashlife",
        furthest_for_peers: u64::MAX,
        races: &[
            structure("others-mosquito", "HashLife/mosquito5.mc", 26),
            structure("others-jagged", "HashLife/jagged.mc", 21),
            structure("others-hexadecimal", "HashLife/hexadecimal.mc.gz", 14),
            structure("others-p216-gun", "HashLife/metapixel-p216-gun.mc.gz", 18),
            Race { name: "others-soup", source: CellSource::Soup(512), rule: LIFE, generations: 1 << 24 },
        ],
    },
    Group {
        name: "threads",
        golly_engine: "",
        lifelib_engine: "",
        furthest_for_peers: 0,
        races: &[
            structure("threads-catacryst", CATACRYST, 32),
            structure("threads-gotts-dots", GOTTS_DOTS, 42),
            structure("threads-propagator", PROPAGATOR, 24),
            structure("threads-jagged", "HashLife/jagged.mc", 23),
            structure("threads-hexadecimal", "HashLife/hexadecimal.mc.gz", 19),
        ],
    },
    Group {
        name: "boards",
        golly_engine: "QuickLife",
        lifelib_engine: "tiles",
        furthest_for_peers: 1_000_000,
        races: &[
            glider("boards-glider-1e4", "B3/S23:T10000,10000", 1000),
            glider("boards-glider-1e6", "B3/S23:T1000000,1000000", 1000),
            glider("boards-glider-2e9", "B3/S23:T2000000000,2000000000", 1000),
            glider("boards-ship-torus", "B3/S23:T1000,1000", TRILLION),
            glider("boards-ship-primes", "B3/S23:T1000003,999983", TRILLION),
            glider("boards-ship-tube", "B3/S23:T0,20", TRILLION),
            Race { name: "boards-two-ships", source: TWO_LWSS, rule: "B3/S23:T0,20", generations: 1_000_000 },
            Race {
                name: "boards-two-far",
                source: TWO_LWSS,
                rule: "B3/S23:T0,20",
                generations: 1_000_000_000,
            },
        ],
    },
    many_states(
        "Generations",
        "Generations",
        &[soup("states-brain", 512, "/2/3:T512,512", 256), soup("states-star-wars", 256, "345/2/4", 1024)],
    ),
    many_states("LifeHistory", "RuleLoader", &[soup("states-history", 1024, "LifeHistory", 1024)]),
    many_states(
        "Larger than Life",
        "Larger than Life",
        &[soup("states-bosco", 1024, "R5,C0,M1,S34..58,B34..45,NM:T1024,1024", 512)],
    ),
    many_states(
        "tables",
        "RuleLoader",
        &[
            Race { rule: "WireWorld", ..structure("states-primes", "WireWorld/primes.mc", 20) },
            Race { rule: "Evoloop", ..structure("states-evoloop", "Loops/Evoloop.rle", 14) },
            Race { rule: "Turmite", ..structure("states-computer-art", "Turmites/ComputerArt.rle", 20) },
        ],
    ),
    Group {
        name: "line",
        golly_engine: "HashLife",
        lifelib_engine: "hashlife",
        furthest_for_peers: u64::MAX,
        races: &[Race {
            name: "long-line",
            source: CellSource::Rle("300000o!"),
            rule: LIFE,
            generations: 1000,
        }],
    },
    Group {
        name: "start",
        golly_engine: "QuickLife",
        lifelib_engine: "tiles",
        furthest_for_peers: u64::MAX,
        races: &[Race {
            name: "start-up",
            source: CellSource::BuiltIn("glider"),
            rule: LIFE,
            generations: 1,
        }],
    },
];

/// Makes a race of 2^power generations, since Golly's HashLife is at its best on powers of two.
const fn structure(name: &'static str, file: &'static str, power: u32) -> Race {
    Race { name, source: CellSource::Collection(file), rule: LIFE, generations: 1 << power }
}

/// Makes a group for a family of rules. lifelib is left out, since it runs only Life here.
const fn many_states(name: &'static str, golly_engine: &'static str, races: &'static [Race]) -> Group {
    Group { name, golly_engine, lifelib_engine: "", furthest_for_peers: u64::MAX, races }
}

const fn soup(name: &'static str, side: u32, rule: &'static str, generations: u64) -> Race {
    Race { name, source: CellSource::Soup(side), rule, generations }
}

const fn glider(name: &'static str, rule: &'static str, generations: u64) -> Race {
    Race { name, source: CellSource::BuiltIn("glider"), rule, generations }
}
