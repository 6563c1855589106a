//! Declaring a game's settings, each once: its key, its type, and what the schema says of it.

use crate::{Dice, Error, RuleKey, RuleValue};

/// A type that a rule key can have.
pub(crate) trait Setting: Sized {
    fn from_value(value: RuleValue) -> Option<Self>;
    fn to_value(&self) -> RuleValue;
}

pub(crate) fn typed<T: Setting>(key: &RuleKey, value: RuleValue) -> Result<T, Error> {
    T::from_value(value)
        .ok_or(Error::Rule { key: key.name, problem: "is of the wrong kind".into() })
}

macro_rules! plain_settings {
    ($($type:ty: $variant:ident),*) => {$(
        impl Setting for $type {
            fn from_value(value: RuleValue) -> Option<Self> {
                if let RuleValue::$variant(inner) = value { Some(inner) } else { None }
            }

            fn to_value(&self) -> RuleValue {
                RuleValue::$variant(self.clone())
            }
        }
    )*};
}

plain_settings!(i32: Number, [i32; 6]: ByFace, bool: Switch);
plain_settings!(Vec<Dice>: Patterns, Vec<[i32; 2]>: Ranges, String: Text);
plain_settings!(Vec<(Dice, i32)>: Combinations);

/// Declares a setting that is one of a few words: each variant, its word and its label.
macro_rules! words {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $word:literal: $label:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum $name {
            $($variant,)*
        }

        impl $name {
            const KIND: $crate::KeyKind = $crate::KeyKind::Word(&[$($crate::Word::new($word, $label)),*]);
        }

        impl $crate::model::settings::Setting for $name {
            fn from_value(value: $crate::RuleValue) -> Option<Self> {
                match value {
                    $($crate::RuleValue::Word($word) => Some(Self::$variant),)*
                    _ => None,
                }
            }

            fn to_value(&self) -> $crate::RuleValue {
                $crate::RuleValue::Word(match self {
                    $(Self::$variant => $word,)*
                })
            }
        }
    };
}

/// Declares a game's `Settings`: for each key, its type, kind, group, label and sentence.
macro_rules! settings {
    ($($key:ident: $type:ty = $kind:expr, $group:ident, $label:literal, $sentence:literal;)*) => {
        /// The keys of a rule file, as given.
        #[derive(Clone, Debug)]
        pub(crate) struct Settings {
            $(pub $key: $type,)*
        }

        impl Settings {
            pub const KEYS: &[$crate::RuleKey] = &[$($crate::RuleKey::new(
                stringify!($key), $kind, $crate::KeyGroup::$group, $label, $sentence,
            )),*];

            pub fn read(keys: &$crate::model::keys::Keys) -> Result<Self, $crate::Error> {
                let [$($key),*] = std::array::from_fn(|at| &Self::KEYS[at]);
                Ok(Self { $($key: $crate::model::settings::typed($key, keys.value($key)?)?,)* })
            }

            pub fn entries(&self) -> Vec<$crate::model::keys::Entry> {
                let values = [$($crate::model::settings::Setting::to_value(&self.$key)),*];
                Self::KEYS.iter().zip(values).collect()
            }
        }
    };
}

pub(crate) use {settings, words};
