//! Numbers that a brain may work out as it goes.

use std::fmt;

use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;

/// A number, or a formula such as `2 * fuzzy.pace`. A text that holds only a number, such as `"2"`, is a formula too.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[serde(untagged)]
pub enum Quantity {
    /// Always the same.
    Number(f64),
    /// Worked out whenever it is needed.
    Formula(String),
}

impl Default for Quantity {
    fn default() -> Self {
        Self::Number(0.0)
    }
}

impl From<f64> for Quantity {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<&str> for Quantity {
    fn from(formula: &str) -> Self {
        Self::Formula(formula.to_owned())
    }
}

impl<'de> Deserialize<'de> for Quantity {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(QuantityVisitor)
    }
}

struct QuantityVisitor;

impl Visitor<'_> for QuantityVisitor {
    type Value = Quantity;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a number, or a formula as text")
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Quantity, E> {
        Ok(number.into())
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Quantity, E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Quantity, E> {
        self.visit_f64(number as f64)
    }

    fn visit_str<E: de::Error>(self, formula: &str) -> Result<Quantity, E> {
        Ok(formula.into())
    }

    fn visit_bool<E: de::Error>(self, flag: bool) -> Result<Quantity, E> {
        Ok(Quantity::Formula(flag.to_string()))
    }
}
