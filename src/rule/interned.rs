//! Rules too large to copy. Each is kept once, for as long as the program runs, which lets a `Rule` be `Copy`.

use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use hashbrown::HashMap;

use crate::limits::KEPT_RULE_BYTES;
use crate::text::memory_size;
use crate::{Error, Result};

static KEPT_BYTES: AtomicUsize = AtomicUsize::new(0);

/// Equal ones are the same one.
pub struct Interned<T: 'static>(&'static T);

impl<T> Interned<T> {
    pub fn get(self) -> &'static T {
        self.0
    }
}

impl<T> Clone for Interned<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Interned<T> {}

impl<T> PartialEq for Interned<T> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl<T> Eq for Interned<T> {}

impl<T> Hash for Interned<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

impl<T> Deref for Interned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0
    }
}

/// The rules of one kind, by the text that defines them.
pub struct Pool<T: 'static>(Mutex<Option<HashMap<String, Interned<T>>>>);

impl<T> Pool<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(None))
    }

    /// `make` is called for a new text only, and also gives the bytes that the rule holds.
    pub fn intern(&self, text: String, make: impl FnOnce(&str) -> Result<(T, usize)>) -> Result<Interned<T>> {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&known) = lock().get_or_insert_default().get(&text) {
            return Ok(known);
        }
        let (rule, bytes) = make(&text)?;
        let bytes = bytes + size_of::<T>() + text.len();
        let with_room = |kept: usize| Some(kept + bytes).filter(|&kept| kept <= KEPT_RULE_BYTES);
        KEPT_BYTES.fetch_update(Relaxed, Relaxed, with_room).map_err(|_| {
            let most = memory_size(KEPT_RULE_BYTES as u128);
            Error::limit(format!(
                "the rules opened so far fill the {most} that are kept for them; start gol again"
            ))
        })?;
        Ok(*lock().get_or_insert_default().entry(text).or_insert_with(|| Interned(Box::leak(Box::new(rule)))))
    }
}
