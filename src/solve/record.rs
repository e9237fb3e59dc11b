//! A run of the solver as a file, from which it resumes and in which shards are joined.

use serde::{Deserialize, Serialize};

use super::findings::Solution;
use super::method::OpenParts;
use super::question::{Goal, PURPOSE, Question, Ranking, SearchSpace, Sought};
use super::speed::Motion;
use crate::format::{self, Document};

use crate::shape::{self, Point, TwoStateRule};
use crate::work::shard::Shard;
use crate::{Error, Result};

const FORMAT: &str = "gol-solve";
const VERSION: u32 = 1;

/// All that a run needs to go on.
pub struct SolverRecord {
    pub question: Question,
    pub shard: Shard,
    /// The number of the stage that the rest belongs to.
    pub(super) stage: usize,
    /// What is left of the stage, or `None` if it has not begun or the run is over.
    pub(super) open: Option<OpenParts>,
    pub(super) is_over: bool,
    pub(super) solutions: Vec<Solution>,
}

/// A record in the form of its file.
#[derive(Serialize, Deserialize)]
struct StoredSolverRecord {
    format: String,
    version: u32,
    question: StoredQuestion,
    shard: String,
    stage: usize,
    is_over: bool,
    solutions: Vec<StoredSolution>,
    open: Option<OpenParts>,
}

/// A solution in the form of a file, with x and y for each cell.
#[derive(Serialize, Deserialize)]
struct StoredSolution {
    order: Vec<u32>,
    cells: Vec<[i32; 2]>,
}

/// A question in the form of a file.
#[derive(Serialize, Deserialize)]
struct StoredQuestion {
    rule: String,
    sought: StoredSought,
    space: Option<StoredSpace>,
    symmetry: String,
    all: bool,
    fewest: bool,
    densest: bool,
}

/// What is sought, in the form of a file. A parent's target is RLE.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredSought {
    Parent { target: String, generations: u32, box_only: bool },
    Standing { period: u32 },
    Spaceship { speed: String },
    StrictStillLife { cells: u32 },
}

/// The space of a search, in the form of a file.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredSpace {
    Box([u32; 2]),
    Width(u32),
    Margin(u32),
    Like(String),
}

impl SolverRecord {
    pub fn to_json(&self) -> Result<String> {
        let stored = |Solution { order, cells }: &Solution| StoredSolution {
            order: order.clone(),
            cells: cells.iter().map(|cell| [cell.x, cell.y]).collect(),
        };
        let record = StoredSolverRecord {
            format: FORMAT.into(),
            version: VERSION,
            question: StoredQuestion::of(&self.question)?,
            shard: self.shard.to_string(),
            stage: self.stage,
            is_over: self.is_over,
            solutions: self.solutions.iter().map(stored).collect(),
            open: self.open.clone(),
        };
        Ok(serde_json::to_string(&record).expect("a record has only strings for keys") + "\n")
    }

    pub fn from_json(bytes: &[u8]) -> Result<Self> {
        /// The one field that every version has.
        #[derive(Deserialize)]
        struct SolverRecordVersion {
            version: u32,
        }
        if !format::is_solver_record(bytes) {
            return Err(Error::invalid("this is not a search that gol solve has saved"));
        }
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let damaged =
            |cause: serde_json::Error| Error::invalid(format!("the saved search is damaged: {cause}"));
        let SolverRecordVersion { version } = serde_json::from_str(&text).map_err(damaged)?;
        if version != VERSION {
            return Err(Error::unsupported(format!(
                "the saved search has version {version}, which needs a newer gol"
            )));
        }
        let StoredSolverRecord { question, shard, stage, is_over, solutions, open, .. } =
            serde_json::from_str(&text).map_err(damaged)?;
        let solution = |StoredSolution { order, cells }| Solution {
            order,
            cells: shape::joined(&[cells.into_iter().map(|[x, y]| Point { x, y }).collect()]),
        };
        let solutions = solutions.into_iter().map(solution).collect();
        Ok(Self { question: question.question()?, shard: shard.parse()?, stage, open, is_over, solutions })
    }

    /// Joins the finished shards of one search. Each comes with the name by which an error calls it.
    pub fn merged(shards: impl IntoIterator<Item = Result<(String, Self)>>) -> Result<Self> {
        let (mut whole, mut numbers): (Option<Self>, Vec<u64>) = Default::default();
        for shard in shards {
            let (name, shard) = shard?;
            let fault = match &whole {
                Some(first) if first.question != shard.question => {
                    Some("belongs to another search than the first file")
                }
                Some(first) if first.shard.of != shard.shard.of => {
                    Some("is from another split than the first file")
                }
                _ if numbers.contains(&shard.shard.number) => Some("is given twice"),
                _ => (!shard.is_over).then_some("is not finished; run it again to go on"),
            };
            if let Some(fault) = fault {
                return Err(Error::invalid(format!("shard {} {fault}", shard.shard)).within(name));
            }
            numbers.push(shard.shard.number);
            match &mut whole {
                Some(whole) => whole.solutions.extend(shard.solutions),
                None => whole = Some(shard),
            }
        }
        let whole = whole.ok_or_else(|| Error::invalid("there are no shards to join"))?;
        match (1..=whole.shard.of).find(|number| !numbers.contains(number)) {
            Some(number) => {
                Err(Error::invalid(format!("shard {} is missing", Shard { number, ..whole.shard })))
            }
            None => Ok(Self { shard: Shard::WHOLE, ..whole }),
        }
    }
}

impl StoredQuestion {
    fn of(question: &Question) -> Result<Self> {
        let sought = match &question.sought {
            Sought::Parent(target) => {
                let (generations, box_only) = (target.generations, target.checked_border.is_some());
                StoredSought::Parent {
                    target: format::exact_text(&Document::untitled(question.target_moment()))?,
                    generations,
                    box_only,
                }
            }
            Sought::Repeating(Motion { period, shift: Point::ORIGIN }) => {
                StoredSought::Standing { period: *period }
            }
            Sought::Repeating(motion) => StoredSought::Spaceship { speed: motion.to_string() },
            Sought::StrictStillLife(cells) => StoredSought::StrictStillLife { cells: *cells },
        };
        let space = question.space.as_ref().map(|space| match space {
            SearchSpace::Box { width, height } => StoredSpace::Box([*width, *height]),
            SearchSpace::Width(width) => StoredSpace::Width(*width),
            SearchSpace::Margin(margin) => StoredSpace::Margin(*margin),
            SearchSpace::Like(template) => StoredSpace::Like(template.to_string()),
        });
        let Goal { wants_all: all, ranking } = question.goal;
        let [fewest, densest] = [Ranking::Fewest, Ranking::Densest].map(|it| ranking == Some(it));
        let (rule, symmetry) = (question.rule.to_string(), question.symmetry.to_string());
        Ok(Self { rule, sought, space, symmetry, all, fewest, densest })
    }

    fn question(self) -> Result<Question> {
        let rule = TwoStateRule::of_rule(&self.rule.parse()?, PURPOSE)?;
        let question = match self.sought {
            StoredSought::Parent { target, generations, box_only } => {
                Question::parent(&format::read(target.as_bytes())?.document.moment, generations, box_only)?
            }
            StoredSought::Standing { period } => {
                Question::new(rule, Sought::Repeating(Motion::standing(period)))
            }
            StoredSought::Spaceship { speed } => {
                Question::new(rule, Sought::Repeating(Motion::of_speed(&speed)?))
            }
            StoredSought::StrictStillLife { cells } => Question::new(rule, Sought::StrictStillLife(cells)),
        };
        let space = match self.space {
            None => None,
            Some(StoredSpace::Box([width, height])) => Some(SearchSpace::Box { width, height }),
            Some(StoredSpace::Width(width)) => Some(SearchSpace::Width(width)),
            Some(StoredSpace::Margin(margin)) => Some(SearchSpace::Margin(margin)),
            Some(StoredSpace::Like(picture)) => Some(SearchSpace::Like(picture.parse()?)),
        };
        let ranking = self.fewest.then_some(Ranking::Fewest).or(self.densest.then_some(Ranking::Densest));
        let goal = Goal { wants_all: self.all, ranking };
        Ok(Question { space, symmetry: self.symmetry.parse()?, goal, ..question })
    }
}
