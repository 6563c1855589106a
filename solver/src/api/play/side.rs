//! Who is playing: people, teams and the program.

use crate::{Error, MAX_PLAYERS, base::error::refuse};

const MAX_NAME_LETTERS: usize = 60;
pub(super) const MAX_MEMBERS: usize = 16;

/// One seat at the table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Side {
    name: String,
    pub(super) members: Vec<String>,
    is_program: bool,
    /// What each of its names is found by. A long record looks up a name on most of its lines.
    keys: Vec<String>,
}

impl Side {
    /// A person's seat.
    ///
    /// # Errors
    /// The name is empty, too long, or holds a control character.
    pub fn person(name: &str) -> Result<Self, Error> {
        let keys = vec![key(name)];
        Ok(Self { name: checked(name)?, members: Vec::new(), is_program: false, keys })
    }

    /// A seat that the program plays.
    ///
    /// # Errors
    /// As for [`Side::person`].
    pub fn program(name: &str) -> Result<Self, Error> {
        Ok(Self { is_program: true, ..Self::person(name)? })
    }

    /// Makes this a team, whose members take its turns in the order in which they are added.
    ///
    /// # Errors
    /// As for [`Side::person`], or the team is too large.
    pub fn with_member(mut self, name: &str) -> Result<Self, Error> {
        if self.members.len() == MAX_MEMBERS {
            return refuse(format!("the limit is {MAX_MEMBERS} members a team"));
        }
        self.members.push(checked(name)?);
        self.keys.push(key(name));
        Ok(self)
    }

    /// The name of the player or the team.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A team's members; none for a single player.
    pub fn members(&self) -> &[String] {
        &self.members
    }

    /// Whether the program plays this seat.
    pub fn is_program(&self) -> bool {
        self.is_program
    }

    /// Gives the side, or a member, a name that is [`checked`].
    pub(super) fn set_name(&mut self, member: Option<usize>, name: &str) {
        self.keys[member.map_or(0, |at| at + 1)] = key(name);
        *member.map_or(&mut self.name, |at| &mut self.members[at]) = name.to_owned();
    }

    /// Its own name, or that of a member.
    pub(super) fn name_of(&self, member: Option<usize>) -> Option<&str> {
        member.map_or(Some(&self.name), |at| self.members.get(at)).map(String::as_str)
    }

    /// The same side with only these of its members.
    pub(super) fn with_only(&self, members: &[u8]) -> Self {
        let mut side = self.clone();
        for gone in (0..self.members.len()).rev().filter(|&at| !members.contains(&(at as u8))) {
            side.members.remove(gone);
            side.keys.remove(gone + 1);
        }
        side
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &String> {
        [&self.name].into_iter().chain(&self.members)
    }
}

pub(super) fn checked(name: &str) -> Result<String, Error> {
    if name.trim().chars().any(char::is_control) {
        return refuse("a name cannot hold a control character");
    }
    match tidy(name) {
        name if name.is_empty() => refuse("a name cannot be empty"),
        name if name.chars().count() > MAX_NAME_LETTERS => {
            refuse(format!("the limit is {MAX_NAME_LETTERS} letters a name"))
        }
        name => Ok(name),
    }
}

fn tidy(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn key(name: &str) -> String {
    tidy(name).to_lowercase()
}

pub(super) fn check_table(sides: &[Side]) -> Result<(), Error> {
    if !(1..=MAX_PLAYERS).contains(&sides.len()) {
        return refuse(format!("a game has 1 to {MAX_PLAYERS} sides, not {}", sides.len()));
    }
    (0..sides.len()).try_for_each(|at| check_names(&sides[..at], &sides[at]))
}

/// Checks that the names of `side` differ from each other, and from those of `others`.
pub(super) fn check_names(others: &[Side], side: &Side) -> Result<(), Error> {
    for (at, (name, key)) in side.names().zip(&side.keys).enumerate() {
        if side.keys[..at].contains(key) || others.iter().any(|other| other.keys.contains(key)) {
            return refuse(format!("there are two called {name}: names must differ"));
        }
    }
    Ok(())
}

/// The side with this name, or the side and the member.
pub(super) fn find(sides: &[Side], name: &str) -> Result<(usize, Option<usize>), Error> {
    let wanted = key(name);
    let found = sides.iter().enumerate().find_map(|(index, side)| {
        let at = side.keys.iter().position(|known| *known == wanted)?;
        Some((index, at.checked_sub(1)))
    });
    found.ok_or_else(|| {
        let names: Vec<&str> = sides.iter().flat_map(Side::names).map(String::as_str).collect();
        let name: String = name.chars().take(MAX_NAME_LETTERS).collect();
        Error::Position(format!("nobody is called {name:?}: expected one of {}", names.join(", ")))
    })
}

/// The name of a side, or of its member.
pub(super) fn roller(sides: &[Side], (side, member): (u8, Option<u8>)) -> &str {
    sides[usize::from(side)].name_of(member.map(usize::from)).unwrap_or_default()
}
