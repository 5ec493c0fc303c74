//! One spelling for each name, in text and in JSON.

/// Gives enums the `Display` and `FromStr` of their serde names. Each comes with what it is called.
macro_rules! named {
    ($($kind:ty: $what:literal),*) => {$(
        impl std::fmt::Display for $kind {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                serde::Serialize::serialize(self, f)
            }
        }

        impl std::str::FromStr for $kind {
            type Err = crate::Error;

            fn from_str(name: &str) -> crate::Result<Self> {
                use serde::de::value::{Error, StringDeserializer};
                let name = StringDeserializer::<Error>::new(name.to_ascii_lowercase());
                serde::Deserialize::deserialize(name).map_err(|error| {
                    crate::Error::Invalid(error.to_string().replacen("variant", $what, 1))
                })
            }
        }
    )*};
}

/// The other way round: gives types the serde of their text, as a string or as a number.
macro_rules! spelt {
    ($($kind:ty: $json:ty),*) => {$(
        impl serde::Serialize for $kind {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                self.to_string().parse::<$json>().map_err(serde::ser::Error::custom)?.serialize(to)
            }
        }

        impl<'de> serde::Deserialize<'de> for $kind {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                <$json>::deserialize(from)?.to_string().parse().map_err(serde::de::Error::custom)
            }
        }
    )*};
}

pub(crate) use {named, spelt};
