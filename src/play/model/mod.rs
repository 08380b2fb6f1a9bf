//! The values that several features speak of. Nothing here does I/O.

mod arrow;
mod ending;
mod letters;
mod limits;
mod owner;
mod player;
mod position;
mod refusal;
mod seat;
mod terms;
mod time;

pub use arrow::ArrowView;
pub use ending::{Ending, Finish, ResultView};
pub use letters::random_letters;
pub use limits::{Bucket, Limits, Meter, Rate, household};
pub use owner::Owner;
pub use player::{BrowserId, Person, PersonView, PlayerId, Token};
pub use position::{MoveView, PlayedMove, PositionView, read_fen, read_move, role_name};
pub use refusal::{Code, Refusal, require};
pub use seat::{GameId, Mode, RATED_BOT_NAME, Seat};
pub use terms::{ClockSetting, ColorChoice, Side};
pub use time::{Clock, Moment, SystemClock};
