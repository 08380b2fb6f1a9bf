//! What every request can reach.

use std::sync::Arc;

use tokio::sync::Semaphore;

use super::public_url::PublicUrl;
use super::turnstile::Turnstile;
use crate::play::hub::Inbox;
use crate::play::model::{Clock, Limits};
use crate::play::store::Reader;

/// How many bodies of requests may be in memory at once.
const UPLOADS: usize = 16;

pub struct Site {
    pub inbox: Inbox,
    pub reader: Reader,
    pub clock: Arc<dyn Clock>,
    pub limits: Limits,
    pub public_url: Option<PublicUrl>,
    pub uploads: Arc<Semaphore>,
    pub turnstile: Turnstile,
}

impl Site {
    pub fn new(
        inbox: Inbox,
        reader: Reader,
        clock: Arc<dyn Clock>,
        limits: Limits,
        public_url: Option<PublicUrl>,
    ) -> Self {
        let (uploads, turnstile) = (Arc::new(Semaphore::new(UPLOADS)), Turnstile::default());
        Self { inbox, reader, clock, limits, public_url, uploads, turnstile }
    }
}
