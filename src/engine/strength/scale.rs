//! The table between the two scales of rating.

use super::skill::interpolate;

/// A rating on the engine scale, and the one on people's scale that plays as strongly.
/// `tools/people/calibrate.py` rewrites the second column.
#[rustfmt::skip]
const SAME_STRENGTH: [(u32, u32); 9] = [
    ( 400,  900),
    (1000, 1290),
    (1400, 1700),
    (1600, 1970),
    (1800, 2320),
    (2000, 2660),
    (2200, 3160),
    (2600, 3440),
    (3000, 3880),
];

/// The rating on people's scale that plays as `elo` does on the engine scale.
pub fn peoples_rating(elo: u32) -> f64 {
    interpolate(&SAME_STRENGTH, |(engine, _)| engine.into(), elo.into())(|(_, people)| people.into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::strength::ELO_RANGE;
    use crate::engine::strength::skill::Skill;

    #[test]
    fn every_step_up_the_engine_scale_is_a_step_up_in_skill() {
        for elo in ELO_RANGE.skip(1) {
            let [low, high] = [elo - 1, elo].map(|elo| Skill::at(peoples_rating(elo)).rating);
            assert!(high > low, "{elo}");
        }
    }
}
