//! The progress bar of a long run, on standard error when that is a terminal.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::base::text::grouped;

/// Short runs end without a flicker.
const QUIET_TIME: Duration = Duration::from_millis(300);
/// Generations can outgrow any machine integer, so the bar counts shares of the whole.
const SHARES: u64 = 1_000_000_000;
const TEMPLATE: &str = "{wide_bar:.cyan/dim} {percent:>3}%  {msg}  {eta} left";

pub struct Progress {
    first: BigUint,
    total: BigUint,
    started: Instant,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn new(first: &BigUint, last: &BigUint) -> Self {
        Self {
            first: first.clone(),
            total: (last - first).max(1u8.into()),
            started: Instant::now(),
            bar: None,
        }
    }

    /// For work that is not counted in generations.
    pub fn of_shares() -> Self {
        Self::new(&BigUint::ZERO, &SHARES.into())
    }

    pub fn show(&mut self, generation: &BigUint) {
        let shares = ((generation - &self.first) * SHARES / &self.total).to_u64().unwrap_or(SHARES);
        self.show_share(shares as f64 / SHARES as f64, || format!("generation {}", grouped(generation)));
    }

    /// `share` runs from 0 to 1.
    pub fn show_share(&mut self, share: f64, message: impl FnOnce() -> String) {
        if let Some(bar) = self.bar(TEMPLATE) {
            bar.set_message(message());
            bar.set_position((share * SHARES as f64) as u64);
        }
    }

    /// For work whose end is not known.
    pub fn show_endless(&mut self, message: impl FnOnce() -> String) {
        self.bar("{msg}").inspect(|bar| bar.set_message(message()));
    }

    fn bar(&mut self, template: &str) -> Option<&ProgressBar> {
        if self.started.elapsed() < QUIET_TIME || !io::stderr().is_terminal() {
            return None;
        }
        Some(self.bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template(template).expect("the template is valid");
            ProgressBar::new(SHARES).with_style(style).with_finish(ProgressFinish::AndClear)
        }))
    }
}
