//! Work on all cores, with results in a fixed order.

use crate::base::progress::Progress;
use anyhow::Result;
use judge::{Recall, Runner};
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Mutex, PoisonError};

pub struct Jobs {
    count: usize,
    /// A runner keeps its helper process, so it is worth reusing.
    idle: Mutex<Vec<Runner>>,
    recall: Recall,
}

impl Jobs {
    pub fn new(count: Option<NonZeroUsize>) -> Jobs {
        let count = count.or(std::thread::available_parallelism().ok()).map_or(1, usize::from);
        Jobs { count: count.min(256), idle: Mutex::default(), recall: Recall::default() }
    }

    /// For work that is given up when `recall` comes.
    pub fn until(recall: Recall, count: usize) -> Jobs {
        Jobs { count, idle: Mutex::default(), recall }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Does `work` on each item and returns the results in the order of the items.
    pub fn map<T: Sync, R: Send>(
        &self,
        label: &str,
        items: &[T],
        work: impl Fn(&mut Runner, &T) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let progress = Progress::new(label, Some(items.len() as u64));
        let step = |runner: &mut Runner, item| work(runner, item).inspect(|_| progress.advance());
        self.map_until(items.iter(), step, |_| false)
    }

    /// As `map`, up to and including the first error or result that `is_last`. That is the first
    /// in the order of the items, not in time, so the number of jobs makes no difference.
    pub fn map_until<T, R: Send>(
        &self,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(&mut Runner, T) -> Result<R> + Sync,
        is_last: impl Fn(&R) -> bool + Sync,
    ) -> Result<Vec<R>> {
        let threads = self.count.min(items.size_hint().1.unwrap_or(usize::MAX));
        let queue = Mutex::new(items.enumerate());
        let stop = AtomicBool::new(false);
        let ends = |result: &Result<R>| result.as_ref().map_or(true, &is_last);
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        let results = Mutex::new(Vec::new());
        let worker = || {
            while !stop.load(SeqCst) {
                let Some((index, item)) = next() else { break };
                let result = self.with_runner(|runner| work(runner, item));
                stop.fetch_or(ends(&result), SeqCst);
                results.lock().unwrap_or_else(PoisonError::into_inner).push((index, result));
            }
        };
        std::thread::scope(|scope| (0..threads).for_each(|_| drop(scope.spawn(worker))));
        let mut results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
        results.sort_by_key(|(index, _)| *index);
        if let Some(last) = results.iter().position(|(_, result)| ends(result)) {
            results.truncate(last + 1);
        }
        results.into_iter().map(|(_, result)| result).collect()
    }

    pub fn with_runner<R>(&self, work: impl FnOnce(&mut Runner) -> Result<R>) -> Result<R> {
        judge::check_interrupt()?;
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let reused = idle().pop();
        let mut runner = reused.map_or_else(|| Runner::until(self.recall.clone()), Ok)?;
        let result = work(&mut runner);
        idle().push(runner);
        result
    }
}
