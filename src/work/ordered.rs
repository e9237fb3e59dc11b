//! Work that is shared among threads, and whose results come back in order, so that they do not depend on the threads.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{iter, thread};

use super::control::Control;
use crate::{Error, Result};

const LONGEST_WAIT: Duration = Duration::from_millis(50);

/// Has several threads each take the `next` item and `work` on it, and hands the results to `receive` in the items'
/// order.
///
/// Each thread keeps a `State` from one item to the next. Only the calling thread asks `control` and calls `receive`,
/// which it does many times a second, if need be with no results. The threads get a control of their own, which stops
/// them once `control` says so or `receive` fails. After a stop, `receive` still gets what the items under way come to.
pub fn map<State: Default, Item, Output: Send, E: From<Error>>(
    threads: usize,
    control: &Control,
    mut next: impl FnMut(&Control) -> Option<Item> + Send,
    work: impl Fn(&mut State, Item, &Control) -> Output + Sync,
    mut receive: impl FnMut(Vec<Output>) -> Result<(), E>,
) -> Result<(), E> {
    // WebAssembly cannot start a thread.
    if cfg!(target_family = "wasm") {
        let mut state = State::default();
        return iter::from_fn(|| next(control)).try_for_each(|item| {
            receive(vec![work(&mut state, item, control)])?;
            Ok(control.check()?)
        });
    }
    let is_closed = Arc::new(AtomicBool::new(false));
    let threads_control = Control::stopping_when({
        let is_closed = Arc::clone(&is_closed);
        move || is_closed.load(Relaxed)
    });
    let supply = Mutex::new((0u64.., next));
    let claim = || {
        let (places, next) = &mut *supply.lock().ok().filter(|_| !threads_control.is_stopped())?;
        let item = next(&threads_control)?;
        Some((places.next()?, item))
    };
    let work_through = |results: mpsc::Sender<Result<(u64, Output)>>| {
        let mut state = State::default();
        let outputs =
            iter::from_fn(claim).map(|(place, item)| (place, work(&mut state, item, &threads_control)));
        // A thread that vanished with its item would hold up all the later ones for ever.
        if catch_unwind(AssertUnwindSafe(|| outputs.for_each(|output| _ = results.send(Ok(output))))).is_err()
        {
            _ = results.send(Err(Error::invalid("one of gol's threads failed")));
        }
    };
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        let mut outcome = vec![sender; threads.max(1)].into_iter().try_for_each(|sender| {
            let thread = thread::Builder::new().spawn_scoped(scope, move || work_through(sender));
            thread.map(drop).map_err(|cause| Error::io("cannot start a thread", &cause).into())
        });
        let (mut waiting, mut due, mut stop) = (BTreeMap::new(), 0, Ok(()));
        loop {
            stop = stop.and_then(|()| control.check());
            is_closed.store(outcome.is_err() || stop.is_err(), Relaxed);
            match results.recv_timeout(LONGEST_WAIT) {
                Ok(Ok((place, output))) => _ = waiting.insert(place, output),
                Ok(Err(failure)) => outcome = outcome.and(Err(failure.into())),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return outcome.and(stop.map_err(E::from)),
            }
            let ready = iter::from_fn(|| waiting.remove(&due).inspect(|_| due += 1));
            outcome = outcome.and_then(|()| receive(ready.collect()));
        }
    })
}

/// Does a [`map`] of a list, and gives all its results or the first failure. Progress is reported with the caption.
pub fn map_all<Item: Sync, Output: Send>(
    items: &[Item],
    threads: usize,
    control: &Control,
    caption: &str,
    work: impl Fn(&Item, &Control) -> Result<Output> + Sync,
) -> Result<Vec<Output>> {
    let (mut left, mut all) = (items.iter(), Vec::new());
    let receive = |outputs: Vec<Result<Output>>| {
        control.report(Some(all.len() as f64 / items.len() as f64), &|| caption.into());
        outputs.into_iter().try_for_each(|output| output.map(|output| all.push(output)))
    };
    map(
        threads.min(items.len()),
        control,
        |_| left.next(),
        |(), item, control| work(item, control),
        receive,
    )?;
    Ok(all)
}

/// Does some work on each item of a list, and waits for all of it. The work must be short, as nothing stops it.
pub fn for_each<Item: Send>(
    items: &mut [Item],
    threads: usize,
    work: impl Fn(&mut Item) + Sync,
) -> Result<()> {
    let threads = threads.min(items.len());
    let mut left = items.iter_mut();
    if threads <= 1 || cfg!(target_family = "wasm") {
        left.for_each(work);
        return Ok(());
    }
    map(threads, &Control::default(), |_| left.next(), |(), item, _| work(item), |_| Ok(()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ErrorKind;

    #[test]
    fn results_come_in_order_on_any_number_of_threads() {
        let items = Vec::from_iter(0..60u64);
        let slow_square = |&item: &u64, _: &Control| {
            thread::sleep(Duration::from_micros(item * 7 % 5 * 300));
            Ok(item * item)
        };
        for threads in [1, 2, 7, 100] {
            let squares = map_all(&items, threads, &Control::default(), "", slow_square);
            assert_eq!(squares, Ok(items.iter().map(|item| item * item).collect()));
        }
    }

    #[test]
    fn the_first_failure_in_order_is_the_one_given() {
        let fail_from_three = |&item: &u64, _: &Control| {
            thread::sleep(Duration::from_millis(if item == 3 { 20 } else { 0 }));
            if item < 3 { Ok(()) } else { Err(Error::invalid(item.to_string())) }
        };
        let outcome = map_all(&Vec::from_iter(0..9), 4, &Control::default(), "", fail_from_three);
        assert_eq!(outcome, Err(Error::invalid("3")));
    }

    #[test]
    fn a_stop_is_asked_about_on_the_calling_thread_and_ends_endless_work() {
        let (caller, has_begun) = (thread::current().id(), Arc::new(AtomicBool::new(false)));
        let seen = Arc::clone(&has_begun);
        let control = Control::stopping_when(move || {
            assert_eq!(thread::current().id(), caller);
            seen.load(Relaxed)
        });
        let endless = |_: &(), control: &Control| -> Result<()> {
            has_begun.store(true, Relaxed);
            loop {
                control.check()?;
                thread::yield_now();
            }
        };
        assert_eq!(map_all(&[(); 5], 2, &control, "", endless).unwrap_err().kind(), ErrorKind::Stopped);
    }

    #[test]
    fn a_panic_is_an_error_and_holds_nothing_up() {
        let outcome = map_all(&[1, 0, 1], 2, &Control::default(), "", |item, _| Ok(1 / item));
        assert!(outcome.unwrap_err().to_string().contains("threads failed"));
    }
}
