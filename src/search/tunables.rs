//! Every number that the search leans on, declared once with its default and range.
//!
//! They are constants, unless the `tune` feature makes them settable. Margins are in the network's units,
//! exchange thresholds in centipawns, and reductions in 1024ths of a ply.

/// A number that can be tuned.
#[derive(Debug)]
pub struct Tunable {
    /// The name of its UCI option.
    pub name: &'static str,
    /// The value in an ordinary build.
    pub default: i32,
    /// The least value that makes sense.
    pub min: i32,
    /// The greatest.
    pub max: i32,
    #[cfg(feature = "tune")]
    current: &'static std::sync::atomic::AtomicI32,
}

impl Tunable {
    /// A step for SPSA.
    pub fn step(&self) -> f64 {
        (f64::from(self.max - self.min) / 20.0).max(0.5)
    }

    /// Sets the number for every search in the process.
    #[cfg(feature = "tune")]
    pub fn set(&self, value: i32) {
        self.current.store(value.clamp(self.min, self.max), std::sync::atomic::Ordering::Relaxed);
    }
}

macro_rules! tunables {
    ($($name:ident = $default:literal in $min:literal..=$max:literal;)+) => {
        #[cfg(feature = "tune")]
        #[allow(non_upper_case_globals)]
        mod current {
            use std::sync::atomic::AtomicI32;
            $(pub static $name: AtomicI32 = AtomicI32::new($default);)+
        }

        $(
            #[inline(always)]
            pub(super) fn $name() -> i32 {
                const { assert!($min <= $default && $default <= $max) };
                #[cfg(feature = "tune")]
                return current::$name.load(std::sync::atomic::Ordering::Relaxed);
                #[cfg(not(feature = "tune"))]
                $default
            }
        )+

        /// Every tunable number.
        pub static ALL: &[Tunable] = &[$(Tunable {
            name: stringify!($name),
            default: $default,
            min: $min,
            max: $max,
            #[cfg(feature = "tune")]
            current: &current::$name,
        }),+];
    };
}

tunables! {
    // Aspiration windows
    window_start = 16 in 4..=50;
    window_growth_percent = 40 in 10..=120;

    // Pruning a whole node
    hindsight_margin = 170 in 50..=400;
    razor_base = 400 in 100..=800;
    razor_per_depth_squared = 270 in 100..=500;
    reverse_futility_depth = 11 in 5..=16;
    reverse_futility_per_depth = 88 in 40..=160;
    reverse_futility_improving = 95 in 0..=200;
    reverse_futility_worsening = 18 in 0..=60;
    reverse_futility_least = 18 in 0..=60;
    null_move_base = 230 in 0..=500;
    null_move_per_depth = 20 in 0..=50;
    null_move_reduction = 4900 in 3000..=7000;
    null_move_reduction_per_depth = 340 in 150..=500;
    null_move_lead_per_ply = 230 in 100..=500;
    probcut_margin = 230 in 100..=400;
    probcut_improving = 60 in 0..=150;
    table_probcut_margin = 420 in 200..=700;

    // Pruning a move
    futility_base = 140 in 30..=350;
    futility_per_depth = 135 in 60..=250;
    capture_futility_base = 250 in 80..=450;
    capture_futility_per_depth = 230 in 100..=400;
    history_pruning_per_depth = 4000 in 1500..=9000;
    history_per_pruning_ply = 6000 in 2500..=14000;
    quiet_exchange_per_depth_squared = 16 in 5..=40;
    noisy_exchange_per_depth = 85 in 40..=150;
    quiescence_futility = 300 in 100..=500;
    quiescence_exchange = 30 in 0..=100;

    // Extensions
    singular_depth = 6 in 4..=9;
    singular_margin = 70 in 30..=160;
    singular_margin_former_pv = 64 in 0..=160;
    double_extension_margin = 16 in 0..=60;
    double_extension_pv = 260 in 100..=500;
    triple_extension_margin = 110 in 40..=250;

    // Late move reductions
    reduction_base = 900 in 200..=1600;
    reduction_slope = 400 in 250..=600;
    reduction_noisy = 900 in 0..=2000;
    reduction_pv = 800 in 0..=2000;
    reduction_former_pv = 900 in 0..=2000;
    reduction_deep_entry = 600 in 0..=1600;
    reduction_cut_node = 1750 in 600..=3000;
    reduction_noisy_table_move = 950 in 0..=2000;
    reduction_not_improving = 650 in 0..=1600;
    reduction_check = 900 in 0..=2000;
    reduction_many_cutoffs = 800 in 0..=1600;
    reduction_per_correction = 6 in 0..=16;
    reduction_quiet_history = 120 in 50..=250;
    reduction_noisy_history = 150 in 50..=300;
    deeper_margin = 48 in 15..=120;
    shallower_margin = 10 in 0..=40;

    // Move order and history
    escape_bonus = 12000 in 2000..=24000;
    check_bonus = 9000 in 0..=20000;
    bonus_per_depth = 220 in 100..=400;
    bonus_offset = 90 in 0..=200;
    bonus_limit = 2000 in 1000..=3500;
    malus_per_depth = 280 in 100..=600;
    malus_offset = 90 in 0..=200;
    malus_limit = 1600 in 800..=3500;
    eval_swing_weight = 7 in 0..=16;
    eval_swing_limit = 700 in 200..=1800;

    // Corrections to the evaluation
    correction_pawns = 90 in 30..=180;
    correction_pieces = 75 in 30..=180;
    correction_moves = 70 in 20..=180;

    // Time, in thousandths
    time_share = 44 in 20..=80;
    time_increment_share = 600 in 300..=1000;
    time_hard_multiple = 5000 in 2500..=8000;
    time_effort_base = 2300 in 1600..=3200;
    time_effort_slope = 1700 in 1000..=2400;
    time_unstable = 1350 in 1000..=1900;
    time_per_stable_iteration = 60 in 20..=110;
    time_per_value_lost = 6 in 0..=16;
}
