//! What the hub asks of the features. It knows none of them by name.

use super::context::{Asker, Context};
use super::messages::RawRequest;
use super::news::News;
use super::outbox::Reply;
use crate::play::jobs::JobResult;
use crate::play::model::{Owner, Refusal};
use crate::play::store::StoreError;

pub enum Failure {
    /// The request is turned down. Check before writing: what was written stays.
    Refused(Refusal),
    /// If anything was written, the whole batch is undone.
    Store(StoreError),
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        Self::Store(error)
    }
}

pub type Outcome<T = ()> = Result<T, Failure>;

/// The calls that a feature may want, besides its requests.
pub trait Feature {
    /// The name in the `Owner` of its timers and jobs.
    fn name(&self) -> &'static str;

    fn hear(&mut self, _cx: &mut Context, _news: &News) -> Outcome {
        Ok(())
    }

    /// The timer of the owner with this id is due.
    fn wake(&mut self, _cx: &mut Context, _id: i64) -> Outcome {
        Ok(())
    }

    fn take_result(&mut self, _cx: &mut Context, _result: JobResult) -> Outcome {
        Ok(())
    }

    /// The batch is on the disk. Or it is not, and what it changed in memory must be put back.
    fn end_batch(&mut self, _cx: &mut Context, _saved: Result<(), &Refusal>) {}
}

/// All the features of a server.
pub trait Features {
    fn each(&mut self) -> impl IntoIterator<Item = &mut dyn Feature>;

    /// The feature that an owner belongs to.
    fn owning(&mut self, owner: Owner) -> Option<&mut dyn Feature> {
        self.each().into_iter().find(|feature| feature.name() == owner.feature)
    }

    /// Hands a timer that is due to its feature, with any other feature that it needs.
    fn wake(&mut self, cx: &mut Context, owner: Owner) -> Outcome;

    /// Says the first words on a new connection.
    fn greet(&mut self, cx: &mut Context, asker: Asker) -> Outcome;

    /// Hands a request to the feature that knows it.
    fn serve(&mut self, cx: &mut Context, asker: Asker, request: &RawRequest) -> Outcome<Reply>;
}
