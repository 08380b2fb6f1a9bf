//! What is asked and said about the queues.

use serde::{Deserialize, Serialize};

use crate::play::model::ClockSetting;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Request {
    JoinQueue { clock: ClockSetting, name: Option<String> },
    LeaveQueue,
    AcceptComputer,
    WatchQueues,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Message {
    Queue { waiting: Option<Waiting> },
    QueueSizes { queues: Vec<QueueSize> },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct QueueSize {
    pub clock: ClockSetting,
    /// The people who could be paired now, not counting you.
    pub others: u32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Waiting {
    pub clock: ClockSetting,
    /// On the scale of `now_ms`.
    pub since: u128,
    /// From when the computer can be accepted, on the same scale.
    pub computer_at: u128,
    pub computer_rating: i32,
}
