//! Sharing work among threads, where the build has them.

/// Has the workers do all the jobs, side by side if there are several workers.
///
/// Each worker takes its own share of the jobs, so that it meets the same memory from one call to the next. When that
/// share is done, it helps the others from the far ends of theirs.
pub fn run_all<W: Send, T: Send>(
    workers: &mut [W],
    mut jobs: impl ExactSizeIterator<Item = T>,
    work: impl Fn(&mut W, T) + Sync,
) {
    #[cfg(feature = "threads")]
    if let count @ 2.. = workers.len() {
        use std::collections::VecDeque;
        use std::sync::Mutex;

        /// One worker's share of the jobs, on cache lines of its own.
        #[repr(align(128))]
        struct JobQueue<T>(Mutex<VecDeque<T>>);

        let each = jobs.len().div_ceil(count);
        let queues: Vec<_> =
            (0..count).map(|_| JobQueue(Mutex::new(jobs.by_ref().take(each).collect()))).collect();
        let work_through = |own: usize, worker: &mut W| {
            for index in (own..count).chain(0..own) {
                let take = if index == own { VecDeque::pop_front } else { VecDeque::pop_back };
                let next = || take(&mut *queues[index].0.lock().ok()?);
                std::iter::from_fn(next).for_each(|job| work(worker, job));
            }
        };
        let ((first, others), caller) = (workers.split_at_mut(1), rayon::current_thread_index());
        return rayon::in_place_scope(|scope| {
            for (index, worker) in (1..).zip(others) {
                scope.spawn(move |_| {
                    work_through(index, worker);
                    if rayon::current_thread_index() != caller {
                        stay_awake();
                    }
                });
            }
            work_through(0, &mut first[0]);
        });
    }
    for job in jobs.by_ref() {
        work(&mut workers[0], job);
    }
}

/// Runs `work`, which calls [`run_all`] over and over, on a thread of the pool. The pool's threads wait for each other
/// by spinning, where an outside thread would sleep and be woken every time.
pub fn in_pool<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    match threads {
        #[cfg(feature = "threads")]
        2.. => rayon::scope(|_| {
            let result = work();
            stay_awake();
            result
        }),
        _ => work(),
    }
}

/// Has this thread of the pool look for work a little longer, once it has none. When woken from sleep, it may be put on
/// the core of the thread that woke it, and wait there for milliseconds.
#[cfg(feature = "threads")]
fn stay_awake() {
    use std::cell::Cell;
    use std::time::{Duration, Instant};

    const LOOKING_TIME: Duration = Duration::from_micros(1000);
    thread_local!(static IS_LOOKING: Cell<bool> = const { Cell::new(false) });

    let thread = rayon::current_thread_index();
    if IS_LOOKING.get() {
        return;
    }
    rayon::spawn(move || {
        // Another thread may have taken this job while it waits for work of its own to end.
        if rayon::current_thread_index() != thread || IS_LOOKING.replace(true) {
            return;
        }
        let mut busy_at = Instant::now();
        while busy_at.elapsed() < LOOKING_TIME {
            match rayon::yield_now() {
                Some(rayon::Yield::Executed) => busy_at = Instant::now(),
                _ => std::thread::yield_now(),
            }
        }
        IS_LOOKING.set(false);
    });
}
