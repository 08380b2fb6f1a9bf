//! Shows whoever is choosing a queue where others wait, so that the few people of a small server find each other.

use std::collections::HashMap;

use super::messages::{Message, QueueSize};
use super::pairing::QUEUES;
use crate::play::hub::{ClientId, Context, Topic};
use crate::play::model::ClockSetting;

/// The people in each of [`QUEUES`].
type Sizes = [u32; QUEUES.len()];

#[derive(Default)]
pub struct Lobby {
    /// What each connection that watches was last told.
    watchers: HashMap<ClientId, Sizes>,
}

impl Lobby {
    /// It hears of whoever waits with the next round.
    pub fn enter(&mut self, cx: &mut Context, client: ClientId) {
        cx.subscribe(client, Topic::Queues);
        self.watchers.insert(client, Sizes::default());
        cx.outbox.send(client, &message(Sizes::default()));
    }

    pub fn leave(&mut self, client: ClientId) {
        self.watchers.remove(&client);
    }

    /// Takes the queue and the connections of each who waits. Nobody is told of themselves.
    pub fn show<'a>(
        &mut self,
        cx: &mut Context,
        waiting: impl Iterator<Item = (ClockSetting, &'a [ClientId])>,
    ) {
        let (mut all, mut own_queue) = (Sizes::default(), HashMap::new());
        for (clock, pages) in waiting {
            let Some(queue) = QUEUES.iter().position(|&it| it == clock) else { continue };
            all[queue] += 1;
            own_queue.extend(pages.iter().map(|&page| (page, queue)));
        }
        for (client, told) in &mut self.watchers {
            let mut others = all;
            if let Some(&queue) = own_queue.get(client) {
                others[queue] -= 1;
            }
            if std::mem::replace(told, others) != others {
                cx.outbox.send(*client, &message(others));
            }
        }
    }
}

fn message(sizes: Sizes) -> Message {
    let queues = QUEUES.into_iter().zip(sizes).map(|(clock, others)| QueueSize { clock, others });
    Message::QueueSizes { queues: queues.collect() }
}
