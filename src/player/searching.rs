//! A soup search on the player's own thread, and its census for the page.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use hashbrown::HashSet;

use super::opening::Incoming;
use super::sketch::thumbnail;
use super::wire::{Census, Choice, Find, FindGroup, Message, Reply};
use crate::analysis::identify::label_of;
use crate::analysis::job::Job;
use crate::analysis::search::{Count, Plan, Record, Search, Shard, Supply};
use crate::analysis::soup::SoupRunner;
use crate::base::sorting;
use crate::base::text::grouped;
use crate::format::Loaded;
use crate::library::{self, soup::SoupSymmetry};
use crate::rule::Rule;
use crate::shape::TwoStateRule;
use crate::universe::Settings;
use crate::work::clock::Clock;
use crate::{Error, Result};

const REPORT_INTERVAL: Duration = Duration::from_millis(250);
/// A large census stretches the interval to this many times the work of reporting it.
const WORK_PER_REPORT: u32 = 10;
/// Beyond this many in a group, the commonest are left out.
const MOST_FINDS: usize = 300;
/// The letters that an apgcode begins with, and the title of those objects.
const CLASSES: [(&str, &str); 3] = [("xq", "Spaceships"), ("xp", "Oscillators"), ("xs", "Still lifes")];

pub struct Searching {
    plan: Plan,
    search: Arc<Mutex<Search>>,
    /// It ends only with an error.
    job: Option<Job<Error>>,
    clock: Clock,
    report_at: Duration,
    /// The time and the soups done when it was last started.
    started: (Duration, u64),
    /// The ids of the finds whose thumbnails the page has.
    pictured: HashSet<String>,
}

pub fn symmetries() -> Vec<Choice> {
    let choice = |id: &str| {
        let summary = match id.split(['_', 'x']).next() {
            Some("C1") => "no symmetry",
            Some("C2") => "a half turn",
            Some("C4") => "a quarter turn",
            Some("D2") => "one mirror",
            Some("D4") => "two mirrors",
            Some("D8") => "four mirrors",
            _ => "a thin strip",
        };
        Choice { id: id.into(), name: format!("{id}: {summary}"), summary: summary.into() }
    };
    SoupSymmetry::names().map(choice).collect()
}

pub fn plan(rule: &Rule, symmetry: &str, prefix: String) -> Result<Plan> {
    let (rule, supply) = (TwoStateRule::of_rule(rule, "a search")?, Supply::Named(symmetry.parse()?));
    Ok(Plan { prefix, supply, rule, soups: Plan::OPEN_ENDED, shard: Shard::WHOLE })
}

fn locked(search: &Mutex<Search>) -> MutexGuard<'_, Search> {
    search.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Searching {
    /// It waits to be started.
    pub fn new(search: Search, clock: Clock) -> Result<Self> {
        let plan = Plan { soups: Plan::OPEN_ENDED, ..search.plan.clone() };
        if plan.supply == Supply::Given || plan.shard != Shard::WHOLE {
            return Err(Error::unsupported("only a whole search of named soups can go on here"));
        }
        let search = Arc::new(Mutex::new(search.continued(&plan)?));
        let (report_at, started, pictured) = Default::default();
        Ok(Self { plan, search, job: None, clock, report_at, started, pictured })
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    pub fn start(&mut self, settings: Settings) -> Result<Message> {
        let (plan, search) = (self.plan.clone(), Arc::clone(&self.search));
        let mut runner = SoupRunner::new(plan.rule, Settings { engine: None, ..settings })?;
        let mut place = locked(&search).done();
        self.started = ((self.clock)(), place);
        self.job = Some(Job::new(async move |meter| {
            loop {
                let soup = plan.soup_at(place);
                match async { runner.run(&meter, &plan.cells_of(&soup)?).await }.await {
                    Ok(outcome) => locked(&search).note(&soup, &outcome),
                    Err(error) => return error,
                }
                place += 1;
            }
        }));
        Ok(self.report())
    }

    pub fn pause(&mut self) -> Message {
        self.job = None;
        self.report()
    }

    /// Does one slice, and gives what there is to tell.
    pub fn work(&mut self) -> Vec<Message> {
        match self.job.as_mut().map(Job::work) {
            Some(Some(error)) => vec![self.pause(), error.into()],
            Some(None) if (self.clock)() >= self.report_at => vec![self.report()],
            _ => Vec::new(),
        }
    }

    pub fn file(&self) -> Message {
        let name = "search.json".into();
        Message::new(
            Reply::File { name, media_type: "application/json".into() },
            locked(&self.search).record().to_json().into(),
        )
    }

    /// The soup of this name, in the rule of the search.
    pub fn soup(&self, name: &str) -> Result<Incoming> {
        let mut document = library::document(&self.plan.spell(name))?;
        document.moment.rule = self.plan.rule.to_rule();
        Ok(Incoming::file(Loaded { document, ..Loaded::default() }))
    }

    fn report(&mut self) -> Message {
        let (began, record) = ((self.clock)(), locked(&self.search).record());
        let seconds = (began - self.started.0.min(began)).as_secs_f64();
        let census = Census {
            rule: self.plan.rule.to_string(),
            symmetry: self.plan.supply.to_string(),
            prefix: self.plan.prefix.clone(),
            is_running: self.is_running(),
            soups: record.soups_done.to_string(),
            rate: (self.is_running() && seconds > 0.2)
                .then(|| (record.soups_done - self.started.1) as f64 / seconds),
            objects: record.object_total().to_string(),
            kinds: record.objects.len(),
            groups: self.groups(&record),
        };
        let message = Message::new(Reply::Census(Box::new(census)), record.to_json().into());
        let now = (self.clock)();
        self.report_at = now + REPORT_INTERVAL.max((now - began) * WORK_PER_REPORT);
        message
    }

    fn groups(&mut self, record: &Record) -> Vec<FindGroup> {
        let found = |id: &str, label: String, detail: &str, seen: &Count| Find {
            id: id.into(),
            label,
            detail: detail.into(),
            figure: format!("× {}", grouped(seen.count)),
            soup: seen.samples[0].clone(),
            thumbnail: None,
        };
        let mut groups = Vec::from(CLASSES.map(|(class, title)| {
            let rarest_first = record.objects.iter().rev().filter(|object| object.apgcode.starts_with(class));
            let finds = rarest_first.clone().take(MOST_FINDS).map(|it| {
                found(&it.apgcode, label_of(&it.apgcode, it.name.as_deref()), &it.apgcode, &it.seen)
            });
            let mut finds: Vec<Find> = finds.collect();
            // In the order of discovery, they keep their places while the counts change.
            sorting::sort_by(&mut finds, |a, b| {
                (a.soup.len(), &a.soup, &a.id).cmp(&(b.soup.len(), &b.soup, &b.id))
            });
            FindGroup { title, left_out: rarest_first.count() - finds.len(), finds }
        }));
        let growths = record
            .growth
            .iter()
            .map(|it| found(&it.growth.summary, it.growth.name.clone(), &it.growth.summary, &it.seen));
        let unsettled = (record.unsettled.count > 0).then(|| {
            found(
                "unsettled",
                "unsettled".into(),
                "Was still changing when it was given up.",
                &record.unsettled,
            )
        });
        groups.insert(
            0,
            FindGroup {
                title: "Soups that never end",
                finds: growths.chain(unsettled).collect(),
                left_out: 0,
            },
        );
        let lives = record.longest_lived.iter().map(|life| Find {
            id: format!("lifespan {}", life.soup),
            label: format!("about {}", grouped(&life.steady_from)),
            detail: "The generations that it takes to settle.".into(),
            figure: "generations".into(),
            soup: life.soup.clone(),
            thumbnail: None,
        });
        groups.insert(
            3,
            FindGroup { title: "Longest-lived soups", finds: lives.take(6).collect(), left_out: 0 },
        );
        for find in groups.iter_mut().flat_map(|group| &mut group.finds) {
            if self.pictured.insert(find.id.clone()) {
                // What is no object is shown by its soup.
                let shown =
                    if find.id.starts_with('x') { find.id.clone() } else { self.plan.spell(&find.soup) };
                find.thumbnail = library::load(&shown).ok().map(|it| thumbnail(&it.document.moment));
            }
        }
        groups
    }
}
