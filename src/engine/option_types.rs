//! What an option is, and how its value is read.

/// An option that [`Engine::set_option`](super::Engine::set_option) takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OptionInfo {
    /// Its name, which matches in any case.
    pub name: &'static str,
    /// The values it takes.
    pub kind: OptionKind,
}

/// The values that an option takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OptionKind {
    /// `true` or `false`. The value is the default.
    Check(bool),
    /// A whole number.
    Spin {
        /// The value in a new engine.
        default: i64,
        /// The least value.
        min: i64,
        /// The greatest value.
        max: i64,
    },
    /// A path, empty by default.
    Path,
    /// An action, whose value is ignored.
    Button,
    /// One of a few words, in any case.
    Combo {
        /// The value in a new engine.
        default: &'static str,
        /// Every value.
        choices: &'static [&'static str],
    },
}

/// Why an option keeps its old value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OptionError {
    /// No option has this name.
    #[error("unknown option '{0}'")]
    Unknown(String),
    /// The value is of the wrong type or out of range.
    #[error("{name} takes {expected}, not '{value}'")]
    BadValue {
        /// The option.
        name: &'static str,
        /// What it takes, in words.
        expected: String,
        /// What it was given.
        value: String,
    },
    /// The value is well formed, but the memory, threads or file that it asks for cannot be had.
    #[error("{name} is unchanged: {cause}")]
    Failed {
        /// The option.
        name: &'static str,
        /// What went wrong.
        cause: String,
    },
}

pub(super) fn parse_switch(name: &'static str, value: &str) -> Result<bool, OptionError> {
    let bad_value = |_| OptionError::BadValue { name, expected: "true or false".into(), value: value.into() };
    value.to_ascii_lowercase().parse().map_err(bad_value)
}

/// The choice that `value` names, as the list spells it.
pub(super) fn parse_choice(
    name: &'static str,
    value: &str,
    choices: &[&'static str],
) -> Result<&'static str, OptionError> {
    let bad_value = || OptionError::BadValue { name, expected: choices.join(" or "), value: value.into() };
    choices.iter().copied().find(|choice| choice.eq_ignore_ascii_case(value)).ok_or_else(bad_value)
}

pub(super) fn parse_number<N>(name: &'static str, value: &str, min: N, max: N) -> Result<N, OptionError>
where
    N: std::str::FromStr + std::fmt::Display + PartialOrd + Copy,
{
    value.parse().ok().filter(|number| (min..=max).contains(number)).ok_or_else(|| OptionError::BadValue {
        name,
        expected: format!("a whole number from {min} to {max}"),
        value: value.into(),
    })
}
