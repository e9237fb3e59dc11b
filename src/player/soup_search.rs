//! A soup search on the player's own thread, and its census for the page.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use hashbrown::HashSet;

use super::Player;
use super::opening::IncomingPattern;
use super::sketch::thumbnail;
use super::tasks::{SOUP_SEARCH, Task};
use super::wire::{CensusTable, Choice, Find, FindGroup, Message, Reply};
use crate::analysis::identify::label_of;
use crate::analysis::job::Job;
use crate::analysis::search::{SampledCount, SearchPlan, SearchRecord, SoupSearch, SoupSupply};
use crate::analysis::soup::{GrowthKind, SoupRunner};
use crate::base::sorting;
use crate::base::text::grouped;
use crate::library::{self, soup::SoupSymmetry};
use crate::shape::TwoStateRule;
use crate::universe::Settings;
use crate::work::clock::Clock;
use crate::work::shard::Shard;
use crate::{Error, Result};

const REPORT_INTERVAL: Duration = Duration::from_millis(250);
/// A large census stretches the interval to this many times the time that reporting it takes.
const WORK_PER_REPORT: u32 = 10;
/// The most finds in a group. Beyond that, the commonest are left out.
const MOST_FINDS: usize = 300;
/// The letters that an apgcode begins with, and the title of those objects.
const CLASSES: [(&str, &str); 3] = [("xq", "Spaceships"), ("xp", "Oscillators"), ("xs", "Still lifes")];

/// A soup search that the page has started or brought back. It runs while there is a task for it.
pub struct PlayerSearch {
    plan: SearchPlan,
    search: Arc<Mutex<SoupSearch>>,
    report_at: Duration,
    started_at: Duration,
    soups_at_start: u64,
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

fn locked(search: &Mutex<SoupSearch>) -> MutexGuard<'_, SoupSearch> {
    search.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Player {
    pub(super) fn search(&self) -> Result<&PlayerSearch> {
        self.search.as_ref().ok_or_else(|| Error::invalid("start a search first"))
    }

    /// Starts a search, or goes on with the present one if that has the same plan.
    pub(super) fn start_search(&mut self, rule: &str, symmetry: &str, prefix: String) -> Result<()> {
        let rule = TwoStateRule::of_rule(&rule.parse()?, "a search")?;
        let supply = SoupSupply::Named(symmetry.parse()?);
        let plan = SearchPlan { prefix, supply, rule, soups: SearchPlan::OPEN_ENDED, shard: Shard::WHOLE };
        let mut runner = SoupRunner::new(plan.rule, Settings { engine: None, ..self.bench.settings() })?;
        let present = match &mut self.search {
            Some(present) if present.plan == plan => present,
            other => other.insert(PlayerSearch::new(SoupSearch::new(plan.clone()))?),
        };
        let (search, mut place) = (Arc::clone(&present.search), locked(&present.search).done());
        (present.started_at, present.soups_at_start) = ((self.clock)(), place);
        // The job ends only with an error.
        let job = Job::new(async move |context| {
            loop {
                let soup = plan.soup_at(place);
                match async { runner.run(&context, &plan.cells_of(&soup)?).await }.await {
                    Ok(outcome) => locked(&search).note(&soup, &outcome),
                    Err(error) => return error,
                }
                place += 1;
            }
        });
        let task = Task::new(&SOUP_SEARCH, "", job, |player, error| {
            player.report_search();
            Err(error)
        });
        self.start_task(Task { after_slice: Self::report_search_if_due, ..task });
        self.report_search();
        Ok(())
    }

    /// Brings back a search from its saved result, paused.
    pub(super) fn restore_search(&mut self, result: &str) -> Result<()> {
        self.search = Some(PlayerSearch::new(SoupSearch::from_json(result.as_bytes())?)?);
        self.pause_search();
        Ok(())
    }

    pub(super) fn pause_search(&mut self) {
        self.tasks.remove_oldest(&SOUP_SEARCH);
        self.report_search();
    }

    fn report_search_if_due(&mut self) {
        if self.search.as_ref().is_some_and(|search| (self.clock)() >= search.report_at) {
            self.report_search();
        }
    }

    fn report_search(&mut self) {
        let is_running = self.tasks.has(&SOUP_SEARCH);
        self.outbox.extend(self.search.as_mut().map(|search| search.report(is_running, &self.clock)));
    }
}

impl PlayerSearch {
    fn new(search: SoupSearch) -> Result<Self> {
        let plan = SearchPlan { soups: SearchPlan::OPEN_ENDED, ..search.plan.clone() };
        if plan.supply == SoupSupply::Given || plan.shard != Shard::WHOLE {
            return Err(Error::unsupported("only a whole search of named soups can go on here"));
        }
        let search = Arc::new(Mutex::new(search.continued(&plan)?));
        let (report_at, started_at, soups_at_start, pictured) = Default::default();
        Ok(Self { plan, search, report_at, started_at, soups_at_start, pictured })
    }

    pub fn file(&self) -> Message {
        let reply = Reply::File { name: "search.json".into(), media_type: "application/json".into() };
        Message::new(reply, locked(&self.search).record().to_json().into())
    }

    /// Returns the soup of this name, in the rule of the search.
    pub fn soup(&self, name: &str) -> Result<IncomingPattern> {
        let mut document = library::document(&self.plan.spell(name))?;
        document.moment.rule = self.plan.rule.to_rule();
        Ok(IncomingPattern::document(document, false))
    }

    fn report(&mut self, is_running: bool, clock: &Clock) -> Message {
        let (began, record) = (clock(), locked(&self.search).record());
        let seconds = began.saturating_sub(self.started_at).as_secs_f64();
        let census = CensusTable {
            rule: self.plan.rule.to_string(),
            symmetry: self.plan.supply.to_string(),
            prefix: self.plan.prefix.clone(),
            is_running,
            soups: record.soups_done.to_string(),
            rate: (is_running && seconds > 0.2)
                .then(|| (record.soups_done - self.soups_at_start) as f64 / seconds),
            objects: record.object_total().to_string(),
            kinds: record.objects.len(),
            groups: self.groups(&record),
        };
        let message = Message::new(Reply::Census(Box::new(census)), record.to_json().into());
        let now = clock();
        self.report_at = now + REPORT_INTERVAL.max((now - began) * WORK_PER_REPORT);
        message
    }

    fn groups(&mut self, record: &SearchRecord) -> Vec<FindGroup> {
        let found = |id: &str, label: String, detail: &str, seen: &SampledCount| Find {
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
            // The finds go in the order of discovery, so that they keep their places while the counts change.
            sorting::sort_by(&mut finds, |a, b| {
                (a.soup.len(), &a.soup, &a.id).cmp(&(b.soup.len(), &b.soup, &b.id))
            });
            FindGroup { title, left_out: rarest_first.count() - finds.len(), finds }
        }));
        let growths = record.growth.iter().map(|it| {
            let GrowthKind { name, summary, apgcode, .. } = &it.growth;
            found(apgcode.as_ref().unwrap_or(summary), name.clone(), summary, &it.seen)
        });
        let given_up = "Was still changing when it was given up.";
        let unsettled = Some(&record.unsettled).filter(|seen| seen.count > 0);
        let unsettled = unsettled.map(|seen| found("unsettled", "unsettled".into(), given_up, seen));
        let finds = growths.chain(unsettled).collect();
        groups.insert(0, FindGroup { title: "Soups that never end", finds, left_out: 0 });
        let lives = record.longest_lived.iter().map(|life| Find {
            id: format!("lifespan {}", life.soup),
            label: format!("about {}", grouped(&life.steady_from)),
            detail: "The generations that it takes to settle.".into(),
            figure: "generations".into(),
            soup: life.soup.clone(),
            thumbnail: None,
        });
        let finds = lives.take(6).collect();
        groups.insert(3, FindGroup { title: "Longest-lived soups", finds, left_out: 0 });
        for find in groups.iter_mut().flat_map(|group| &mut group.finds) {
            if self.pictured.insert(find.id.clone()) {
                // A find that is no object is shown by its soup.
                let shown =
                    if find.id.starts_with('x') { find.id.clone() } else { self.plan.spell(&find.soup) };
                find.thumbnail = library::load(&shown).ok().map(|it| thumbnail(&it.document.moment));
            }
        }
        groups
    }
}
