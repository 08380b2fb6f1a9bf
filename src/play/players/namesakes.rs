//! Public names: those that stand beside ratings, and that no two players share.
//!
//! No name is refused for being taken. Of those that look alike, the first stays bare and the others get a
//! number, as in "Ann #2".

use unicode_normalization::UnicodeNormalization;
use unicode_security::skeleton;

use super::sql;
use crate::play::hub::Context;
use crate::play::model::{Person, PlayerId, RATED_BOT_NAME};
use crate::play::store::{Database, Result};

/// What stands for a removed player in their opponents' games.
pub const REMOVED_NAME: &str = "Removed player";

/// The number sign, and those that pass for it although Unicode does not say so.
const NUMBER_SIGNS: [char; 6] = ['#', '♯', '⋕', '⌗', 'ⵌ', '井'];

/// A player under their public name, which they are given now if they have none.
pub fn go_public(cx: &mut Context, id: PlayerId) -> Result<Person> {
    let name = match public_name(&cx.store, Some(id))? {
        Some(name) => name,
        None => {
            let chosen = sql::profile(&cx.store, Some(id))?.name;
            assign(cx, id, chosen.as_deref().unwrap_or("Player"))?
        }
    };
    Ok(Person { id, name })
}

pub fn public_name(database: &Database, id: Option<PlayerId>) -> Result<Option<String>> {
    database.find("SELECT name FROM public_names WHERE player = ?1", [id], |row| row.get(0))
}

/// Keeps a player's public name, if they have one, in step with their new name.
pub fn follow_name(cx: &mut Context, id: PlayerId, name: &str) -> Result<()> {
    if public_name(&cx.store, Some(id))?.is_some() {
        assign(cx, id, name)?;
    }
    Ok(())
}

fn assign(cx: &mut Context, id: PlayerId, name: &str) -> Result<String> {
    let Likeness { letters, may_be_bare } = Likeness::of(name);
    let sql = "SELECT coalesce((SELECT number FROM public_names WHERE player = ?1 AND likeness = ?2 AND number >= ?3),
                               (SELECT max(number) + 1 FROM public_names WHERE likeness = ?2), ?3)";
    let number = cx.store.count(sql, (id, &letters, if may_be_bare { 1 } else { 2 }))?;
    let public = if number == 1 { name.into() } else { format!("{name} #{number}") };
    let sql = "REPLACE INTO public_names (player, name, likeness, number) VALUES (?1, ?2, ?3, ?4)";
    cx.store.write(sql, (id, &public, letters, number))?;
    Ok(public)
}

/// What a name looks like.
struct Likeness {
    letters: String,
    /// Not if it seems to have a number already, or to be one of the server's own.
    may_be_bare: bool,
}

impl Likeness {
    fn of(name: &str) -> Self {
        let shapes = shapes_of(name);
        let numbered = |(index, sign): (usize, &str)| {
            // A "1" has become an "l" by now, and a "0" an "o".
            let is_digit = |c: char| c.is_numeric() || matches!(c, 'l' | 'o');
            let rest = letters_of(&shapes[index + sign.len()..]);
            (sign == "#" || rest.starts_with(is_digit)).then_some(index)
        };
        let stem = shapes.match_indices(NUMBER_SIGNS).find_map(numbered).map(|end| &shapes[..end]);
        let letters = letters_of(stem.unwrap_or(&shapes));
        let is_ours =
            [RATED_BOT_NAME, REMOVED_NAME].iter().any(|ours| letters_of(&shapes_of(ours)) == letters);
        Self { may_be_bare: stem.is_none() && !is_ours, letters }
    }
}

/// The skeleton of Unicode's UTS #39, made blind to case. A capital may look like another letter than its
/// small form does, so the skeleton is taken on both sides of that step.
fn shapes_of(name: &str) -> String {
    let capitals_mapped: String = skeleton(&name.nfkc().collect::<String>()).collect();
    skeleton(&capitals_mapped.to_lowercase()).map(|c| if c == 'i' { 'l' } else { c }).collect()
}

/// Spaces, signs and accents are too slight to tell two players apart.
fn letters_of(shapes: &str) -> String {
    shapes.chars().filter(|c| c.is_alphanumeric()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_look_alike_have_one_likeness() {
        let families: [&[&str]; 7] = [
            &[
                "Anna",
                "ANNA",
                "Аnnа",
                "An na.",
                "Ａｎｎａ",
                "𝐀𝐧𝐧𝐚",
                "An\u{200D}na\u{3164}",
                "Anna #2",
                "Anna ♯12",
            ],
            &["Ian", "lan", "1an", "IAN", "ian", "Ιan"],
            &["Mo", "rno", "M0", "Мо"],
            &["Zoë", "Zoe\u{308}", "Zoe"],
            &["Anne"],
            &["井上"],
            &["井田"],
        ];
        let likenesses = families.map(|names| Likeness::of(names[0]).letters);
        for (names, likeness) in families.iter().zip(&likenesses) {
            names.iter().for_each(|name| assert_eq!(&Likeness::of(name).letters, likeness, "{name}"));
            assert_eq!(likenesses.iter().filter(|other| *other == likeness).count(), 1, "{names:?}");
        }
    }

    #[test]
    fn a_name_that_could_pass_for_a_numbered_one_or_for_ours_is_never_bare() {
        for name in ["Anna #2", "Anna＃２", "Anna ♯ 2", "tabiya computer", "Removed Player"] {
            assert!(!Likeness::of(name).may_be_bare, "{name}");
        }
        assert!(Likeness::of("Anna 2").may_be_bare && Likeness::of("井上").may_be_bare);
    }
}
