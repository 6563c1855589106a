//! Who is playing: people, teams and the program.

use crate::{Error, MAX_PLAYERS, position::refuse};

const MAX_NAME_LETTERS: usize = 60;
const MAX_MEMBERS: usize = 16;

/// One seat at the table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Side {
    name: String,
    pub(super) members: Vec<String>,
    is_program: bool,
}

impl Side {
    /// A person's seat.
    ///
    /// # Errors
    /// The name is empty, too long, or holds a control character.
    pub fn person(name: &str) -> Result<Self, Error> {
        Ok(Self { name: checked(name)?, members: Vec::new(), is_program: false })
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

    pub(super) fn names(&self) -> impl Iterator<Item = &String> {
        [&self.name].into_iter().chain(&self.members)
    }
}

fn checked(name: &str) -> Result<String, Error> {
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

fn same_name(a: &str, b: &str) -> bool {
    tidy(a).to_lowercase() == tidy(b).to_lowercase()
}

pub(super) fn check_table(sides: &[Side]) -> Result<(), Error> {
    if !(1..=MAX_PLAYERS).contains(&sides.len()) {
        return refuse(format!("a game has 1 to {MAX_PLAYERS} sides, not {}", sides.len()));
    }
    let names: Vec<&String> = sides.iter().flat_map(Side::names).collect();
    match (0..names.len()).find(|&at| names[..at].iter().any(|name| same_name(name, names[at]))) {
        Some(at) => refuse(format!("there are two called {}: names must differ", names[at])),
        None => Ok(()),
    }
}

/// The side with this name, or the side and the member.
pub(super) fn find(sides: &[Side], name: &str) -> Result<(usize, Option<usize>), Error> {
    let found = sides.iter().enumerate().find_map(|(index, side)| {
        let at = side.names().position(|known| same_name(known, name))?;
        Some((index, at.checked_sub(1)))
    });
    found.ok_or_else(|| {
        let names: Vec<&str> = sides.iter().flat_map(Side::names).map(String::as_str).collect();
        let name: String = name.chars().take(MAX_NAME_LETTERS).collect();
        Error::Position(format!("nobody is called {name:?}: expected one of {}", names.join(", ")))
    })
}
