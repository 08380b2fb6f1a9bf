//! How much search a position may get, and how that is shared among looks of growing length.

use std::time::Duration;

use crate::search::Limits;

/// About what a core searches in a millisecond. It only puts times and nodes on one footing.
const NODES_PER_MILLISECOND: u128 = 1000;
/// A shorter search misses too much to settle anything.
const SHORTEST_LOOK: u128 = 25_000;

/// The most that is spent on one position. A move whose mark is in no doubt takes less.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// A number of nodes. The result repeats exactly.
    Nodes(u64),
    /// A length of time.
    Time(Duration),
}

impl Effort {
    /// The nodes that make a 40-move game a matter of seconds.
    pub const DEFAULT_NODES: u64 = 800_000;

    /// The limits of each look, from the shortest. A look is two such searches, and all add up to the effort.
    pub(super) fn looks(self) -> Vec<Limits> {
        let shares_of_32: &[u32] = match self.in_nodes() / SHORTEST_LOOK {
            32.. => &[1, 3, 12],
            8.. => &[4, 12],
            _ => &[16],
        };
        let limits = |&share: &u32| match self {
            Self::Nodes(nodes) => {
                Limits { nodes: Some(nodes.saturating_mul(share.into()).div_ceil(32)), ..Limits::default() }
            }
            Self::Time(time) => Limits { move_time: Some(time / 32 * share), ..Limits::default() },
        };
        shares_of_32.iter().map(limits).collect()
    }

    /// The table is cleared for each move, so it should be no larger than the effort can fill.
    pub(super) fn hash_megabytes(self) -> usize {
        (self.in_nodes() / 250_000).clamp(1, 64) as usize
    }

    fn in_nodes(self) -> u128 {
        match self {
            Self::Nodes(nodes) => nodes.into(),
            Self::Time(time) => time.as_millis() * NODES_PER_MILLISECOND,
        }
    }
}

impl Default for Effort {
    fn default() -> Self {
        Self::Nodes(Self::DEFAULT_NODES)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_looks_add_up_to_the_effort_and_a_small_one_is_not_split() {
        let nodes = |effort| Vec::from_iter(Effort::Nodes(effort).looks().iter().flat_map(|look| look.nodes));
        assert_eq!(nodes(1), [1]);
        assert_eq!(nodes(100_000), [50_000]);
        assert_eq!(nodes(400_000), [50_000, 150_000]);
        assert_eq!(nodes(1_600_000), [50_000, 150_000, 600_000]);

        let second = Duration::from_secs(1);
        let times = Effort::Time(second).looks().into_iter().flat_map(|look| look.move_time);
        assert_eq!(2 * times.sum::<Duration>(), second);
    }
}
