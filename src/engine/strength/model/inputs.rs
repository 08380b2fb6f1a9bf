//! What a stage of the model is given. Fitting and play both take it from here, so they see the same numbers.

/// A dense feature of 1 is stored as this.
pub const ONE: f32 = 64.0;

/// Whose move is to be predicted.
#[derive(Clone, Copy, Debug)]
pub struct Mover {
    /// On Lichess's scale.
    pub rating: f32,
    /// Bullet games help to fit the model, but it always plays as in a slower one.
    pub plays_bullet: bool,
}

impl Mover {
    /// The rating from -1 to 1.25, over the range that the games cover.
    pub(super) fn standing(self) -> f32 {
        (self.rating.clamp(800.0, 2600.0) - 1600.0) / 800.0
    }
}

/// The features of a position or of a move.
#[derive(Clone, Debug, Default)]
pub struct Features {
    /// Numbers from -2 to 2, in units of [`ONE`].
    pub dense: Vec<i8>,
    /// Which of many features that are 0 or 1 are 1, such as a piece on a square.
    pub sparse: Vec<u16>,
}

impl Features {
    pub(super) fn numbers<const N: usize>(&mut self, numbers: [f32; N]) {
        self.dense.extend(numbers.map(|number| (number * ONE + 0.5f32.copysign(number)) as i8));
    }

    pub(super) fn flags<const N: usize>(&mut self, flags: [bool; N]) {
        self.dense.extend(flags.map(|flag| i8::from(flag) * ONE as i8));
    }
}

/// One choice among moves.
#[derive(Clone, Debug)]
pub struct Inputs {
    /// The mover's rating, from about -1 to 1.
    pub standing: f32,
    /// What all the moves share.
    pub position: Features,
    /// For each move, the logarithm of its probability before this stage, and its features.
    pub moves: Vec<(f32, Features)>,
}

/// Squeezes any number between -1 and 1, with `half` at one half.
pub(super) fn squash(number: i32, half: i32) -> f32 {
    number as f32 / (number.abs() + half) as f32
}
