//! Options as values of their own types. They pass through the one table of options, which checks them.

use super::strength::Strength;
use super::{Engine, OptionError};

impl Engine {
    /// Sets how strongly the engine plays, in place of the options `Level`, `UCI_LimitStrength`, `UCI_Elo` and
    /// `EloScale`.
    ///
    /// ```
    /// use tabiya::{Engine, Strength};
    ///
    /// let mut engine = Engine::new();
    /// engine.set_strength(Strength::Elo(1200))?;
    /// assert!(engine.set_strength(Strength::Level(9)).is_err());
    /// assert_eq!(engine.strength(), Strength::Elo(1200));
    /// # Ok::<(), tabiya::OptionError>(())
    /// ```
    ///
    /// # Errors
    /// If the level or the rating is out of range. The strength then stays as it was.
    pub fn set_strength(&mut self, strength: Strength) -> Result<(), OptionError> {
        let (option, value, scale) = match strength {
            Strength::Full => ("Level", 0, None),
            Strength::Level(level) => ("Level", level.into(), None),
            Strength::Elo(elo) => ("UCI_Elo", elo, Some("Engine")),
            Strength::PeopleElo(elo) => ("UCI_Elo", elo, Some("People")),
        };
        self.set_option(option, &value.to_string())?;
        if let Some(scale) = scale {
            self.set_option("EloScale", scale)?;
        }
        self.set_option("UCI_LimitStrength", &scale.is_some().to_string())
    }
}
