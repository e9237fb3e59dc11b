//! Sharing work among threads, where the build has them.

/// Runs `work` on every job, side by side if there are several.
#[cfg(feature = "threads")]
pub fn run_all<T: Send>(jobs: impl IntoIterator<Item = T>, work: impl Fn(T) + Sync) {
    let mut jobs = jobs.into_iter().peekable();
    let Some(own) = jobs.next() else { return };
    if jobs.peek().is_none() {
        return work(own);
    }
    let work = &work;
    rayon::in_place_scope(|scope| {
        for job in jobs {
            scope.spawn(move |_| work(job));
        }
        work(own);
    });
}

#[cfg(not(feature = "threads"))]
pub fn run_all<T>(jobs: impl IntoIterator<Item = T>, work: impl Fn(T)) {
    jobs.into_iter().for_each(work);
}

/// Runs `work`, which calls [`run_all`] over and over, on a thread of the pool. Those wait for each other by
/// spinning, where an outside thread would sleep and be woken every time.
pub fn among<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    match threads {
        #[cfg(feature = "threads")]
        2.. => rayon::scope(|_| work()),
        _ => work(),
    }
}
