//! Bounds the size of a brain while it is compiled.

use navd_api::Quantity;
use navgen::{Error, Result};

use super::expr::{Formula, Scope, Type};
use crate::validate;

/// The most nodes, terms, points and fuzzy sets together, which bounds the work of a turn.
const LARGEST_SIZE: usize = 16_384;

/// The size of what has been compiled so far.
pub(crate) struct Budget(pub usize);

impl Budget {
    pub fn spend(&mut self, size: usize) -> Result<()> {
        self.0 += size;
        if self.0 > LARGEST_SIZE {
            return Err(Error::limit("", "the brain up to here", "brain_size", LARGEST_SIZE));
        }
        Ok(())
    }

    pub fn formula(&mut self, scope: Scope, text: &str, wanted: Type) -> Result<Formula> {
        let formula = scope.parse(text, wanted)?;
        // Its bytes count too, or a long text could be copied by every `use` for nothing.
        self.spend(formula.size() + text.len() / 64).map(|()| formula)
    }

    pub fn quantity(&mut self, scope: Scope, quantity: &Quantity, wanted: Type) -> Result<Formula> {
        match quantity {
            Quantity::Formula(text) => self.formula(scope, text, wanted),
            Quantity::Number(_) if wanted == Type::Condition => {
                Err(Error::invalid("", "expected a condition, but found a number"))
            }
            Quantity::Number(number) => validate::number(*number, "").map(|()| Formula::Constant(number + 0.0)),
        }
    }
}
