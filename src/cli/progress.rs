//! The progress bar of long work, on standard error when that is a terminal.

use std::io::{self, IsTerminal};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::work::control::Control;

/// The bar waits this long, so that short work ends without a flicker.
pub const QUIET_TIME: Duration = Duration::from_millis(300);
const STEPS: u64 = 1_000_000_000;
const TEMPLATE: &str = "{wide_bar:.cyan/dim} {percent:>3}%  {msg}  {eta} left";

/// Gives a control that also shows its progress in a bar. The bar is cleared when that control is dropped.
pub fn with_bar(control: &Control) -> Control {
    let (started, bar) = (Instant::now(), OnceLock::new());
    control.with_progress(move |share, caption| {
        if started.elapsed() < QUIET_TIME || !io::stderr().is_terminal() {
            return;
        }
        let position = (share.unwrap_or(0.0) * STEPS as f64) as u64;
        let bar = bar.get_or_init(|| {
            let template = if share.is_some() { TEMPLATE } else { "{msg}" };
            let style = ProgressStyle::with_template(template).expect("the template is valid");
            let bar = ProgressBar::new(STEPS).with_style(style).with_finish(ProgressFinish::AndClear);
            // Resumed work begins part of the way along, which says nothing of its speed.
            bar.update(|state| state.set_pos(position));
            bar.reset_eta();
            bar
        });
        bar.set_message(caption());
        bar.set_position(position);
    })
}
