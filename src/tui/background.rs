//! A thread that takes work from a queue. It starts with the first piece of work.

use std::{
    io,
    sync::mpsc::{self, Receiver, Sender},
    thread::{self, JoinHandle},
};

/// Dropping it waits for the queue to be worked off.
pub struct Background<T> {
    queue: Option<Sender<T>>,
    unstarted: Option<Box<dyn FnOnce() + Send>>,
    thread: Option<JoinHandle<()>>,
}

impl<T: Send + 'static> Background<T> {
    pub fn new(work: impl FnOnce(Receiver<T>) + Send + 'static) -> Self {
        let (queue, receiver) = mpsc::channel();
        Self { queue: Some(queue), unstarted: Some(Box::new(move || work(receiver))), thread: None }
    }

    pub fn send(&mut self, item: T) -> io::Result<()> {
        if let Some(queue) = &self.queue {
            // A thread that has gone has panicked, and the loop hears of that.
            _ = queue.send(item);
        }
        if let Some(work) = self.unstarted.take() {
            self.thread = Some(thread::Builder::new().spawn(work)?);
        }
        Ok(())
    }
}

impl<T> Drop for Background<T> {
    fn drop(&mut self) {
        self.queue = None;
        if let Some(thread) = self.thread.take() {
            _ = thread.join();
        }
    }
}
