//! The frame around every request and answer, and the few requests that belong to no feature.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::play::model::{Code, Refusal};

/// A number of the client's choosing, which comes back with the answer.
pub type RequestId = u64;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Request {
    Ping { sent: Option<f64> },
    Subscribe { topic: TopicName },
    Close,
}

/// The topics that are asked for by name. Rooms and games are followed by opening them.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename = "Topic", rename_all = "snake_case")]
pub enum TopicName {
    Player,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Message {
    Done { id: RequestId },
    Refused { id: Option<RequestId>, code: Code, message: String },
    Pong { sent: f64, now_ms: u128 },
}

impl Message {
    pub fn refused(id: Option<RequestId>, Refusal { code, message }: Refusal) -> Self {
        Self::Refused { id, code, message }
    }
}

pub fn to_json(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("every key of a message is a string")
}

/// A request that is JSON, and that no feature has looked at yet.
pub struct RawRequest(Value);

impl RawRequest {
    pub fn parse(text: &str) -> Result<Self, Refusal> {
        serde_json::from_str(text).map(Self).map_err(unreadable)
    }

    /// It is found even when the rest is wrong, so that the refusal can name it.
    pub fn id(&self) -> Option<RequestId> {
        self.0["id"].as_u64()
    }

    /// Whether everyone may send it at the same moment, and nobody minds a short wait.
    pub fn comes_in_crowds(&self) -> bool {
        self.0["type"] == "join_queue"
    }

    /// Reads it as one feature's enum of requests. `None` when that has no such `type`.
    pub fn read<T: DeserializeOwned>(&self) -> Result<Option<T>, Refusal> {
        let is_foreign = || {
            let type_alone = T::deserialize(json!({"type": self.0["type"]}));
            type_alone.is_err_and(|error| error.to_string().starts_with("unknown variant"))
        };
        match T::deserialize(&self.0) {
            Ok(request) => Ok(Some(request)),
            Err(_) if is_foreign() => Ok(None),
            Err(error) => Err(unreadable(error)),
        }
    }

    /// The answer when no feature knows it.
    pub fn unknown(&self) -> Refusal {
        Code::BadRequest.because(format!("There is no request of the type {}.", self.0["type"]))
    }
}

fn unreadable(error: serde_json::Error) -> Refusal {
    Code::BadRequest.because(format!("The message cannot be read: {error}."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_foreign_request_is_passed_on_and_a_faulty_one_is_refused() {
        let read = |text| RawRequest::parse(text).unwrap().read::<Request>().map(|request| request.is_some());
        assert!(read(r#"{"type": "ping", "id": 3}"#).unwrap());
        assert!(!read(r#"{"type": "move"}"#).unwrap());
        assert!(read(r#"{"type": "subscribe"}"#).unwrap_err().message.contains("missing field `topic`"));
        assert!(read(r#"{"type": "subscribe", "topic": "x"}"#).unwrap_err().message.contains("`player`"));
        assert!(read("{}").unwrap_err().message.contains("missing field `type`"));
    }
}
